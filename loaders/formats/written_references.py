"""References written as text, as by Scopus in its three layouts or in a usual citation style.

Roe, A., Poe, B., Title (2010) Journal, 12 (3), pp. 45-67. , https://doi.org/10.5555/x
Roe A., Poe B., Title, Journal, 12, 3, pp. 45-67, (2010)
Roe A; Poe B, Title, Journal, 12, 3, pp. 45-67, (2010)
Roe, A., & Poe, B. (2010). Title. Journal, 12(3), 45-67.
"""

import re
from collections.abc import Iterable, Iterator

from loaders.formats.fields import surname_first, year_in
from loaders.identifiers import citation_key, clean_doi, title_hints
from loaders.records import Record

_YEAR = re.compile(r"\((\d{4})[a-z]?\)")
_VOLUME_AND_PAGE = re.compile(r", (\d\w{0,9})(?: \([^()]{0,30}\)|, [\w -]{1,15})?, pp?\. (\w+)")
_LONE_NAME = re.compile(r"[^\d,]{1,60}|[^\d,]{1,40}, [^\d,]{1,30}")
_LONGEST = 2000


def scopus_references(cell: str) -> Iterator[str]:
    """Semicolons part the references and, since 2025, the authors of one reference too."""
    first_author = ""
    for piece in cell.split("; "):
        if _LONE_NAME.fullmatch(piece):
            first_author = first_author or piece
        else:
            yield f"{first_author}, {piece}" if first_author else piece
            first_author = ""


def add_references(record: Record, references: Iterable[str]) -> Record:
    """Add what may match each reference to a paper: its DOI, its citation key and its title."""
    works, hints = [], []
    for whole in references:
        text = whole[:_LONGEST]
        name = surname_first(text.partition(",")[0].partition(".")[0]).partition(",")[0] + ","
        bracketed, pages = _YEAR.findall(text), _VOLUME_AND_PAGE.search(text)
        year = int(bracketed[-1]) if bracketed else year_in(text)
        key = citation_key(name, year, pages[1], pages[2]) if pages else ""
        if (doi := clean_doi(text)) or key:
            works.append((key, doi))
        hints += title_hints(text, name, year)
    record.cited_works += tuple(works)
    record.cited_titles += tuple(dict.fromkeys(hints))
    return record
