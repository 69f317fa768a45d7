"""The CSV that the OpenAlex web site exports: under dotted paths, or since May 2026 under plain headings."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import zip_longest

from loaders.addresses import parse_addresses
from loaders.countries import country_code
from loaders.files.tables import Row, Table
from loaders.files.text import plain, split_list
from loaders.formats.bylines import byline
from loaders.formats.fields import (
    catalogue_ids,
    date_in,
    from_serial,
    identified,
    place_addresses,
    publication_year,
)
from loaders.formats.funding import funding
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.openalex_json import LISTED_AUTHORS, institution, mention, work_id
from loaders.identifiers import clean_doi
from loaders.records import Affiliation, Mention, Record
from loaders.work_types import work_type

# For each field, its columns, the preferred one first.
_COLUMNS = {
    "id": "id|work id|openalex id",
    "title": "title|display name",
    "year": "publication year|year",
    "date": "publication date|date",
    "doi": "doi",
    "pmid": "ids pmid|pmid|pubmed id",
    "venue": "primary location source display name|source",
    "volume": "biblio volume|volume",
    "page": "biblio first page|first page",
    "type": "type",
    "abstract": "abstract",
    "subjects": "keywords display name|keyword|topics display name|primary topic display name|topic"
    "|concepts display name|concept",
    "references": "referenced works|references|cites ids",
    "funders": "funders display name|grants funder display name|funder",
    "grants": "grants award id",
    "names": "authorships author display name|author",
    "printed names": "authorships raw author name",
    "author ids": "authorships author id|author ids",
    "orcids": "authorships author orcid|orcid",
    "countries": "authorships countries|country",
    "institutions": "authorships institutions display name",
    "rors": "authorships institutions ror",
    "institution countries": "authorships institutions country code",
    "distinct institutions": "institution",
    "institution objects": "authorships institutions",
    "addresses": "authorships raw affiliation strings",
}
# The wide export writes each institution as a Python dictionary.
_ENTRY = re.compile(r"""'(display_name|ror|country_code)': (?:'([^']*+)'|"([^"]*+)")""")
_WORK = re.compile(r"\bW\d+")


def _recognises(columns: set[str]) -> bool:
    dotted = {"authorships author display name", "authorships raw author name"}
    plain_marks = ({"work id", "author"}, {"title", "author", "citation count", "open access"})
    return ("id" in columns and bool(dotted & columns)) or any(marks <= columns for marks in plain_marks)


def _slots(row: Row, field: str) -> list[str]:
    return ["" if each == "None" else each.strip() for each in row[field].split("|")] if field in row else []


def _aligned(row: Row, *fields: str) -> list[tuple[str, ...]]:
    """The fields' lists side by side. One of another length than the first cannot be matched up, and is blank."""
    lists = [_slots(row, field) for field in fields]
    length = next(filter(None, map(len, lists)), 0)
    return list(zip_longest(*(each if len(each) == length else () for each in lists), fillvalue=""))


def _record(has_ids: bool, cells: Mapping[str, str]) -> Record:
    """The site leaves the work's id out unless it is ticked."""
    row = {
        field: cell
        for field, columns in _COLUMNS.items()
        if (cell := next(filter(None, map(cells.get, columns.split("|"))), ""))
    }
    get = row.get
    when = from_serial(get("date", ""))
    year = publication_year(get("year") or when)
    entries = _aligned(row, "names", "printed names", "author ids", "orcids")
    listed = [mention(author_id, name, printed, orcid) for name, printed, author_id, orcid in entries]
    untied = _tie_institutions(listed, row)
    authors, cut = byline(listed)
    record = Record(
        id=work_id(get("id", "")) if has_ids else "",
        source="openalex" if has_ids else "openalex-table",
        year=year,
        date=date_in(when, year),
        title=plain(get("title", "")),
        doi=clean_doi(get("doi", "")),
        venue=plain(get("venue", "")),
        volume=get("volume", ""),
        page=get("page", ""),
        source_ids=catalogue_ids(f"PMID:{get('pmid', '')}"),
        authors=authors,
        byline_cut=cut or len(entries) == LISTED_AUTHORS,
        keywords=split_list(get("subjects", ""), "|"),
        references=tuple(map(work_id, dict.fromkeys(_WORK.findall(get("references", ""))))),
        abstract=plain(get("abstract", "")),
        type=work_type(get("type", "")),
        funding=funding((funder, grant) for funder, grant in _aligned(row, "funders", "grants")),
    )
    place_addresses(record, untied)
    if len(countries := _slots(row, "countries")) == len(listed):
        for author, country in zip(listed, map(country_code, countries), strict=True):
            if country and not author.affiliations:
                author.affiliations = (Affiliation(country=country),)
    return record if has_ids else identified(record)


def _tie_institutions(authors: list[Mention], row: Row) -> tuple[Affiliation, ...]:
    """Give authors their institutions where that is certain, and return those of the paper otherwise.

    The dotted column has at least one slot an author, so as many slots as authors means one each.
    """
    countries = _slots(row, "countries")
    only_country = countries[0] if len(set(countries)) == 1 else ""
    found = _aligned(row, "institutions", "rors", "institution countries")
    if found and len(found) == len(authors):
        own = countries if len(countries) == len(authors) else [only_country] * len(authors)
        for author, (name, ror, country), authors_country in zip(authors, found, own, strict=True):
            author.affiliations = (institution(name, ror, country or authors_country),) if name else ()
        return ()
    found += [(name, "", "") for name in _slots(row, "distinct institutions")]
    for text in row.get("institution objects", "").split("{"):
        values = {field: single or double for field, single, double in _ENTRY.findall(text)}
        found.append(tuple(values.get(field, "") for field in ("display_name", "ror", "country_code")))
    named = dict.fromkeys(
        institution(name, ror, country or only_country) for name, ror, country in found if name
    )
    return tuple(named) or parse_addresses(_slots(row, "addresses"))


def _read(table: Table) -> Outcomes:
    table.reads({column for columns in _COLUMNS.values() for column in columns.split("|")})
    has_ids = not {"work id", "openalex id"}.isdisjoint(table.header) or (
        "id" in table.header and "author" not in table.header
    )
    return convert_each(table.rows(), partial(_record, has_ids))


FORMAT = TableFormat("OpenAlex CSV", _recognises, _read)
