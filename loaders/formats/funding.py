"""Funders and grant numbers, as the sources list them."""

import re
from collections.abc import Iterable

from loaders.files.text import plain, split_list
from loaders.records import Funding

_ITEM = re.compile(r"(?:[^;|\[(]|\[[^\]]*+\]?|\([^)]*+\)?)++")
# As Web of Science, IEEE, and Scopus new and old write an item's grants.
_GRANTS = re.compile(r"\[([^\]]*+)\]?$|\(grant numbers?:(.*)\)$|, \((.*)\)$|: ([^:]*\d[^:]*)$")
_SEAM = re.compile(r"(?:(?<=[a-z]{2}|.[).])|(?<=[A-Z][A-Zq])(?=[A-Z][a-z]{3}))(?=[A-Z])")
_LONGEST_ITEM = 2000
_STATEMENT = re.compile(r"\b(?:supported|funded|financed|sponsored|received?|acknowledges?|thanks?)\b")
# A run of capitalised words, and any grant numbers in the bracket after it.
_PROPER_NAME = re.compile(
    r"\b((?!The |This )[A-ZÀ-Þ][\w’'&-]*+(?:(?: (?:of|for|in|on|de|do|da|du|des|für|à)(?: the| la)?| and| &| e| y)?"
    r" [A-ZÀ-Þ][\w’'&-]*+)*+)(?: \([A-Za-z]+\))?(?: [(\[]([^()\[\]]*+)[)\]])?"
)
_FUNDING_BODY = re.compile(
    r"\b(?:Foundation|Funda[cç]|Fond[aosz]|Funds?\b|Council|Conse[ijl]|Minist|Agen[cz]|Trust\b|Institut"
    r"|Universi|Academy|Society|Commission|Union\b|Department of)|(?:stiftung|gemeinschaft)\b"
)
_GRANT_NUMBER = re.compile(r"[\w&/.-]*\d{3}[\w&/.-]*")
_BRACKETED_GRANT = re.compile(r"([^;]+?) \(([^()]*\d[^()]*)\)[^();]*")


def funding(grants: Iterable[tuple[str, str]]) -> tuple[Funding, ...]:
    """Each (funder, grant) once. A funder that has a numbered grant is not listed again without one."""
    pairs = dict.fromkeys((plain(funder), plain(grant)) for funder, grant in grants)
    numbered = {funder for funder, grant in pairs if grant} | {""}
    return tuple([Funding(funder, grant) for funder, grant in pairs if grant or funder not in numbered])


def listed_funding(text: str) -> tuple[Funding, ...]:
    """From "European Union [773830, 101]; Ministry of Health", and the like."""
    if text in ("", "None"):
        return ()
    return funding(
        pair for item in _ITEM.findall(plain(text)) for pair in _grants(item.strip()[:_LONGEST_ITEM])
    )


def is_statement(text: str) -> bool:
    return _STATEMENT.search(text) is not None


def stated_funding(text: str) -> tuple[Funding, ...]:
    """From "This work was supported by the Marsh Fund (M-101)". A name must show that it is a body's."""
    return funding(
        (name, grant)
        for name, bracket in _PROPER_NAME.findall(plain(text[:_LONGEST_ITEM]))
        if " " in name and _FUNDING_BODY.search(name)
        for grant in ([] if "://" in bracket else _GRANT_NUMBER.findall(bracket[:200])) or [""]
    )


def bracketed_funding(text: str) -> tuple[Funding, ...]:
    """From Lens's "Marsh Fund (M-1) United States; Tide Trust"."""
    items = [item[:_LONGEST_ITEM] for item in split_list(text)]
    return funding(
        (found[1], found[2]) if (found := _BRACKETED_GRANT.fullmatch(item)) else (item, "") for item in items
    )


def unglued(grants: tuple[Funding, ...]) -> tuple[Funding, ...]:
    """Web of Science once put its own names for a funder straight after the printed one: "EUEuropean Commission".

    The first of those is kept too. Later ones are wider bodies, and often wrong.
    """
    return funding((name, each.grant) for each in grants for name in _first_two_names(each.funder))


def _first_two_names(text: str) -> list[str]:
    names: list[str] = []
    for piece in _SEAM.split(text):
        # A piece of one word is part of a name such as "AstraZeneca".
        if names and " " not in piece and not names[0].startswith(piece):
            names[-1] += piece
        else:
            names.append(piece)
    return names[:2]


def _grants(item: str) -> list[tuple[str, str]]:
    item = item.partition("Funding Source: ")[0].strip()
    found = _GRANTS.search(item)
    if not found:
        return [(item, "")]
    numbers = found[found.lastindex or 0]
    separator = "," if found[2] else ", "
    return [(item[: found.start()].strip(" ,"), grant) for grant in split_list(numbers, separator) or ("",)]
