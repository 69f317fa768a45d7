"""Web of Science as a table: tab-delimited under its tags, or a spreadsheet under full headings."""

import re

from loaders.files.tables import Row, Table
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.wos_record import USED_TAGS, wos_record
from loaders.records import Record

_TAGS = {
    "authors": "AU",
    "author full names": "AF",
    "group authors": "CA",
    "book group authors": "GP",
    "article title": "TI",
    "source title": "SO",
    "author keywords": "DE",
    "keywords plus": "ID",
    "addresses": "C1",
    "reprint addresses": "RP",
    "researcher ids": "RI",
    "orcids": "OI",
    "cited references": "CR",
    "publication date": "PD",
    "publication year": "PY",
    "early access date": "EA",
    "abstract": "AB",
    "document type": "DT",
    "funding orgs": "FU",
    "affiliations": "C3",
    "date of export": "DA",
    "volume": "VL",
    "start page": "BP",
    "article number": "AR",
    "doi": "DI",
    "pubmed id": "PM",
    "ut unique wos id": "UT",
    "ut unique id": "UT",
}
_ADDRESS = re.compile(r"(?:\[[^\[\]]*+\])?[^;]++")


def _recognises(columns: set[str]) -> bool:
    return len({"au", "af", "ti", "ut"} & columns) > 1 or bool({"ut unique wos id", "ut unique id"} & columns)


def _record(row: Row) -> Record:
    fields = {_TAGS.get(column) or column.upper(): cell for column, cell in row.items()}
    for tag in ("AU", "AF"):
        fields[tag] = fields.get(tag, "").replace("\xa0", " ").replace(";", "\n")
    # A DOI may hold a semicolon, but never one with a space after it.
    fields["CR"] = fields.get("CR", "").replace("; ", "\n")
    fields["C1"] = "\n".join(_ADDRESS.findall(fields.get("C1", "").replace("; [", ";[")))
    return wos_record(fields)


def _read(table: Table) -> Outcomes:
    table.reads({*_TAGS, *map(str.lower, USED_TAGS)})
    return convert_each(table.rows(), _record)


FORMAT = TableFormat("Web of Science table", _recognises, _read)
