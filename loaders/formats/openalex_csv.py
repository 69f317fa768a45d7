"""The CSV that the OpenAlex web site exports. Its institutions do not line up with its authors."""

import re
from itertools import zip_longest

from loaders.addresses import parse_addresses
from loaders.files.tables import Row, Table
from loaders.files.text import plain, split_list
from loaders.formats.fields import byline, catalogue_ids, date_in, from_serial, place_addresses, year_in
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.openalex_json import LISTED_AUTHORS, institution, mention, work_id
from loaders.identifiers import clean_doi
from loaders.records import Affiliation, Record

# The wide export writes each institution as a Python dictionary.
_ENTRY = re.compile(r"""'(display_name|ror|country_code)': (?:'([^']*+)'|"([^"]*+)")""")


def _recognises(columns: set[str]) -> bool:
    return "id" in columns and bool(
        {"authorships author display name", "authorships raw author name"} & columns
    )


def _slots(row: Row, column: str) -> list[str]:
    return ["" if each == "None" else each for each in row[column].split("|")] if column in row else []


def _aligned(row: Row, *columns: str) -> list[tuple[str, ...]]:
    """The columns' lists side by side. One of another length cannot be matched up, and is left blank."""
    lists = [_slots(row, column) for column in columns]
    length = max(map(len, lists))
    return list(zip_longest(*(each if len(each) == length else () for each in lists), fillvalue=""))


def _record(row: Row) -> Record:
    get = row.get
    when = from_serial(get("publication date", ""))
    year = year_in(get("publication year") or when)
    columns = ("author id", "author display name", "raw author name", "author orcid")
    entries = _aligned(row, *(f"authorships {column}" for column in columns))
    authors, cut = byline(mention(*entry) for entry in entries)
    subjects = get("keywords display name") or get("topics display name") or get("concepts display name", "")
    record = Record(
        id=work_id(get("id", "")),
        source="openalex",
        year=year,
        date=date_in(when, year),
        title=plain(get("title") or get("display name", "")),
        doi=clean_doi(get("doi", "")),
        venue=plain(get("primary location source display name", "")),
        volume=get("biblio volume", ""),
        page=get("biblio first page", ""),
        source_ids=catalogue_ids(get("ids pmid", "")),
        authors=authors,
        byline_cut=cut or len(entries) == LISTED_AUTHORS,
        keywords=split_list(subjects, "|"),
        references=tuple(map(work_id, split_list(get("referenced works", ""), "|"))),
    )
    return place_addresses(record, _institutions(row))


def _institutions(row: Row) -> tuple[Affiliation, ...]:
    fields = ("display_name", "ror", "country_code")
    found = _aligned(row, *(f"authorships institutions {field.replace('_', ' ')}" for field in fields))
    for text in row.get("authorships institutions", "").split("{"):
        values = {field: single or double for field, single, double in _ENTRY.findall(text)}
        found.append(tuple(values.get(field, "") for field in fields))
    named = tuple(dict.fromkeys(institution(*each) for each in found if each[0]))
    return named or parse_addresses(_slots(row, "authorships raw affiliation strings"))


def _read(table: Table) -> Outcomes:
    return convert_each(table.rows(), _record)


FORMAT = TableFormat("OpenAlex CSV", _recognises, _read)
