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
