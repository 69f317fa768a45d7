"""Funders and grant numbers, as the sources list them."""

import re
from collections.abc import Iterable

from loaders.files.text import plain, split_list
from loaders.records import Funding

_FUNDER_AND_GRANTS = re.compile(r"([^;\[]*+)(?:\[([^\]]*+)\]?)?")


def funding(grants: Iterable[tuple[str, str]]) -> tuple[Funding, ...]:
    """Each (funder, grant) once. A funder that has a numbered grant is not listed again without one."""
    pairs = dict.fromkeys((plain(funder), plain(grant)) for funder, grant in grants)
    numbered = {funder for funder, grant in pairs if grant} | {""}
    return tuple([Funding(funder, grant) for funder, grant in pairs if grant or funder not in numbered])


def bracketed_funding(text: str) -> tuple[Funding, ...]:
    """From "European Union [773830, 101]; Ministry of Health"."""
    if not text:
        return ()
    return funding(
        (funder.strip(" ,]"), grant)
        for funder, grants in _FUNDER_AND_GRANTS.findall(plain(text))
        for grant in split_list(grants, ", ") or ("",)
    )
