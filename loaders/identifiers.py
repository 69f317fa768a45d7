"""One spelling for each identifier, so that two sources can be compared."""

import re
from functools import lru_cache
from urllib.parse import unquote
from zlib import crc32

from loaders.files.text import fold, words

SURNAME_LETTERS = 4

_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S+")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dXx])(?!\d)", re.ASCII)
_INITIALS = re.compile(r"(?: [A-Z]{1,3}|(?:[ -]?[A-Z]\.)+[A-Z]?|(?: [A-Z]){2,})$")
_LAST_NAME = re.compile(r"(?:\b(?:van|von|de[lnr]?|d[aiou]s?|la|le) )*\S+$", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;:.?!\"()\[\]]")
_NO_LETTER = re.compile(r"[^a-z0-9,]+")
_SHORTEST_CLAUSE, _SHORTEST_BARE_TITLE = 12, 25  # letters
_NUMBER = re.compile(r"0*([a-z0-9]+)")


def clean_doi(text: str) -> str:
    """The DOI in `text`, in lower case and without its URL prefix, or "" if there is none."""
    found = _DOI.search(unquote(text) if "%" in text else text)
    return found[0].rstrip(".,;").lower() if found else ""


def clean_orcid(text: str) -> str:
    """The 16 characters of the ORCID in `text`, or "" if there is none."""
    found = _ORCID.search(text)
    orcid = "".join(found.groups()).upper() if found else ""
    return orcid if orcid.strip("0") else ""


@lru_cache(maxsize=1 << 16)
def surname_stem(name: str) -> str:
    """The first letters of the surname in "Bar-Yosef, Ofer" or "BARYOSEF O".

    Reference lists join, split and shorten compound surnames, but agree on how they begin.
    """
    surname = name.partition(",")[0] if "," in name else _INITIALS.sub("", name[:60].strip())
    return "".join(words(surname))[:SURNAME_LETTERS]


def citation_key(first_author: str, year: int | str | None, volume: str, page: str) -> str:
    """What a paper and a free-text reference to it have in common, or "" if a part is missing."""
    stem = _cited_stem(first_author)
    first_volume, first_page = _NUMBER.search(volume.lower()), _NUMBER.search(page.lower())
    if not (stem and year and first_volume and first_page):
        return ""
    return f"{stem} {year} {first_volume[1]} {first_page[1]}"


def title_hints(text: str, first_author: str, year: int | None) -> list[str]:
    """What a title and a reference that quotes it have in common.

    A reference does not mark where its title ends, so each long clause stands with the author and the year.
    Text without those can only be a whole title.
    """
    clauses = _clauses(text)
    if year and (stem := _cited_stem(first_author)):
        return [
            f"{stem} {year} {crc32(each.encode()):x}" for each in clauses if len(each) >= _SHORTEST_CLAUSE
        ]
    return [whole] if len(whole := "".join(clauses)) >= _SHORTEST_BARE_TITLE else []


def longest_clauses(title: str) -> set[str]:
    """One for each language, since Scopus adds the original title after a semicolon or in brackets."""
    longest = [max(_clauses(part), key=len) for part in re.split(r"; | \[", title)]
    return {max(longest, key=len), *(each for each in longest if len(each) >= _SHORTEST_BARE_TITLE)}


def _clauses(text: str) -> list[str]:
    return _NO_LETTER.sub("", _CLAUSE_END.sub(",", fold(text))).split(",")


def _cited_stem(author: str) -> str:
    given_first = "," not in author and not _INITIALS.search(author[-60:].rstrip())
    surname = _LAST_NAME.search(author[-60:].rstrip()) if given_first else None
    return surname_stem(surname[0] + "," if surname else author)
