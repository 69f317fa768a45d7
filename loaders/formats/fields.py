"""Values that many formats write alike: dates, pages, names, and the id of a record that has none."""

import hashlib
import re
import unicodedata
from calendar import monthrange
from collections.abc import Mapping
from datetime import date, timedelta

import msgspec

from loaders.errors import InputError
from loaders.files.text import plain, split_list, without_emails
from loaders.records import Affiliation, Record

FIRST_YEAR = 1500
YEARS_AHEAD = 5  # how far ahead of today a paper may be dated

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|2[01])\d\d(?!\d)|^(?:19|20)\d\d(?=[01]\d[0-3]\d$)", re.ASCII)
_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)", re.ASCII)
_YEAR_LAST = re.compile(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d{4}", re.ASCII)
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:[,.' ]\d{3})+", re.ASCII)
_DECIMAL_NUMBER = re.compile(r"\d{1,9}[.,]\d{1,15}(?:[eE]\+?0?\d)?", re.ASCII)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = re.compile(rf"\b(?:(\d\d?)\.?[ -])?({'|'.join(_MONTHS)})[a-z]*\.?(?: (\d\d?)\b)?", re.ASCII)
_PAGE = re.compile(r"\w+")
_INITIALS_LAST = re.compile(
    r"(.*[^\s.]) ((?:(?![a-z]|[JS]r)[^\W\d_]{1,2}\.[ -]{0,2})+|[A-Z]{1,3})(?: (Jr|Sr|II|III)\.?)?"
)
_CATALOGUE_IDS = (
    ("WOS", re.compile(r"\b(?:WOS|ISI):(\w{15})\b")),
    ("scopus", re.compile(r"\b(2-s2\.0-\d+)")),
    ("PMID", re.compile(r"(?:PMID: ?|pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/)(\d+)")),
)
# Left out of a made-up id, so that a file loaded before these were kept gives the same ids again.
_NOT_IN_ID: dict[str, object] = {"abstract": "", "type": "", "accepted": False} | dict.fromkeys(
    ("funding", "organisations", "cited_titles"), ()
)
_IN_PRESS = re.compile(r"\b(?:in.?press|accepted|forthcoming|to appear|no prelo)\b", re.IGNORECASE)


def whole_number(text: str) -> str:
    """Undo a spreadsheet's formatting: "2,004", "2004.0" and "2.004E+03" are "2004". Other text stays."""
    text = unicodedata.normalize("NFKC", text.strip())
    if _GROUPED_NUMBER.fullmatch(text):
        return re.sub(r"\D", "", text)
    if _DECIMAL_NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def year_in(text: str) -> int | None:
    found = _YEAR.search(text) or _YEAR.search(whole_number(text))
    return int(found[0]) if found else None


def publication_year(value: str | float | None) -> int | None:
    """Refuses an impossible year. Words such as "n.d.", and the 0 or -1 of some sources, mean unknown."""
    text = "" if value is None else str(value).strip()
    year, latest = year_in(text), date.today().year + YEARS_AHEAD
    if year is None and (text == "-1" or not any(letter.isdigit() and letter != "0" for letter in text)):
        return None
    if year is None or year > latest:
        raise InputError(
            f"{text!r:.40} is not a possible year. Write one from {FIRST_YEAR} to {latest} with four digits, "
            "or leave it empty."
        )
    return year


def is_in_press(*texts: str) -> bool:
    return any(map(_IN_PRESS.search, texts))


def date_in(text: str, year: int | None) -> str:
    """ "2004-03" or "2004-03-17" from "2004/3/17" or "MAR 17". Never a guess at "03/04/2004"."""
    if not year or not text or year_in(text) not in (year, None):
        return ""
    if numeric := _YEAR_FIRST.match(text):
        month, day = int(numeric[2]), int(numeric[3] or 0)
    elif named := _MONTH_NAME.search(text.lower()):
        month, day = _MONTHS.index(named[2]) + 1, int(named[1] or named[3] or 0)
    elif numeric := _YEAR_LAST.match(text):
        month, day = sorted(map(int, numeric.groups()))
        if month != day and day <= 12:
            return ""
    else:
        return ""
    if not 1 <= month <= 12:
        return ""
    return (
        f"{year}-{month:02}-{day:02}" if day and day <= monthrange(year, month)[1] else f"{year}-{month:02}"
    )


def from_serial(cell: str) -> str:
    """A spreadsheet's date that lost its format is a count of days. "20244" is likelier a mistyped year."""
    is_serial = re.fullmatch(r"(?!19|20)[1-6][0-9]{4}", cell)
    return (date(1899, 12, 30) + timedelta(int(cell))).isoformat() if is_serial else cell


def inverted_text(positions: Mapping[str, list[int]] | None) -> str:
    """The text of an abstract that is given as the positions of each word."""
    placed = sorted((position, word) for word, places in (positions or {}).items() for position in places)
    return plain(" ".join([word for _, word in placed]))


def first_page(pages: str) -> str:
    found = _PAGE.search(whole_number(pages))
    return found[0] if found else ""


def person_name(surname: str, given: str = "") -> str:
    return without_emails(", ".join(filter(None, (plain(surname), plain(given)))))


def surname_first(name: str) -> str:
    """ "Phillips J.C." and "Phillips JC" as "Phillips, J.C.". Any other name stays as it is."""
    name = person_name(name)
    found = None if "," in name or len(name) > 200 else _INITIALS_LAST.fullmatch(name)
    if not found or (name.isupper() and len(found[2]) == 3 and "." not in found[2]):  # "ANN LEE"
        return name
    return f"{found[1]}, {found[2]}"


def place_addresses(record: Record, addresses: tuple[Affiliation, ...]) -> Record:
    """Add addresses that the source ties to nobody: to the authors if that is certain, else to the paper."""
    if not addresses:
        return record
    if len(record.authors) == 1 and not record.byline_cut:
        author = record.authors[0]
        author.affiliations = tuple(dict.fromkeys(author.affiliations + addresses))
    elif len(addresses) == 1 and record.authors and not any(each.affiliations for each in record.authors):
        for author in record.authors:
            author.affiliations = addresses
    else:
        record.affiliations = addresses
    return record


def identified(record: Record) -> Record:
    """Give a record without an id one made from its content, the same in whichever file it comes."""
    if not (record.title or record.doi or record.authors or (record.id and record.year)):
        raise InputError("The record has no title, DOI or author. Complete it or remove it.")
    if not record.id:
        core = msgspec.structs.replace(record, **_NOT_IN_ID)
        digest = hashlib.blake2b(msgspec.json.encode(core), digest_size=10).hexdigest()
        record.id = f"{record.source}:{digest}"
    return record


def catalogue_ids(text: str) -> tuple[str, ...]:
    """The Web of Science, Scopus and PubMed ids that a reference manager kept in a link or a note."""
    return tuple(
        f"{prefix}:{found[1]}" for prefix, pattern in _CATALOGUE_IDS if (found := pattern.search(text))
    )


def split_keywords(*lists: str) -> tuple[str, ...]:
    """Commas separate keywords only in a list that has no stronger separator."""
    separated = (re.sub(r"[|\n]", ";", text) for text in lists)
    return split_list(";".join(text if ";" in text else text.replace(",", ";") for text in separated))
