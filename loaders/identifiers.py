"""One spelling for each identifier, so that two sources can be compared."""

import re
from functools import lru_cache
from urllib.parse import unquote

from loaders.files.text import words

SURNAME_LETTERS = 4

_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S+")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dXx])(?!\d)", re.ASCII)
_INITIALS = re.compile(r"(?: [A-Z]{1,3}|(?:[ -]?[A-Z]\.)+[A-Z]?|(?: [A-Z]){2,})$")
_LAST_NAME = re.compile(r"(?:\b(?:van|von|de[lnr]?|d[aiou]s?|la|le) )*\S+$", re.IGNORECASE)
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
    given_first = "," not in first_author and not _INITIALS.search(first_author[-60:].rstrip())
    surname = _LAST_NAME.search(first_author[-60:].rstrip()) if given_first else None
    stem = surname_stem(surname[0] + "," if surname else first_author)
    first_volume, first_page = _NUMBER.search(volume.lower()), _NUMBER.search(page.lower())
    if not (stem and year and first_volume and first_page):
        return ""
    return f"{stem} {year} {first_volume[1]} {first_page[1]}"
