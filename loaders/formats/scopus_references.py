"""Scopus's free-text references, in the old layout and the newer ones.

Roe, A., Poe, B., Title (2010) Journal, 12 (3), pp. 45-67. , https://doi.org/10.5555/x
Roe A., Poe B., Title, Journal, 12, 3, pp. 45-67, (2010)
Roe A; Poe B, Title, Journal, 12, 3, pp. 45-67, (2010)
"""

import re

from loaders.formats.fields import surname_first
from loaders.identifiers import citation_key, clean_doi

_YEAR = re.compile(r"\((\d{4})\)")
_VOLUME_AND_PAGE = re.compile(r", (\d\w{0,9})(?: \([^()]{0,30}\)|, [\w -]{1,15})?, pp?\. (\w+)")
_LONE_NAME = re.compile(r"[^\d,]{1,60}")


def cited_works(references: str) -> tuple[tuple[str, str], ...]:
    """The (citation key, DOI) of each reference that has either."""
    works = []
    first_author = ""
    for piece in references.split("; "):
        if _LONE_NAME.fullmatch(piece):
            first_author = first_author or piece
            continue
        name = surname_first(first_author or piece.partition(",")[0]).partition(",")[0]
        year, pages = _YEAR.search(piece), _VOLUME_AND_PAGE.search(piece)
        key = citation_key(f"{name},", year[1], pages[1], pages[2]) if year and pages else ""
        if (doi := clean_doi(piece)) or key:
            works.append((key, doi))
        first_author = ""
    return tuple(works)
