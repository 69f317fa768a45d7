"""Funders and grant numbers, as the sources list them."""

import re
from collections.abc import Iterable

from loaders.files.text import plain, split_list
from loaders.records import Funding

_ITEM = re.compile(r"(?:[^;|\[(]|\[[^\]]*+\]?|\([^)]*+\)?)++")
# As Web of Science, IEEE, and Scopus new and old write an item's grants.
_GRANTS = re.compile(r"\[([^\]]*+)\]?$|\(grant numbers?:(.*)\)$|, \((.*)\)$|: ([^:]*\d[^:]*)$")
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


def _grants(item: str) -> list[tuple[str, str]]:
    item = item.partition(" Funding Source: ")[0]
    found = _GRANTS.search(item)
    if not found:
        return [(item, "")]
    numbers = found[found.lastindex or 0]
    separator = "," if found[2] else ", "
    return [(item[: found.start()].strip(" ,"), grant) for grant in split_list(numbers, separator) or ("",)]
