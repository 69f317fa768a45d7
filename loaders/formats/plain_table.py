"""Any CSV or workbook with one paper a row, under usual headings or those that the user names."""

import re
from collections.abc import Mapping
from functools import partial

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.tables import Row, Table, column_key
from loaders.files.text import plain
from loaders.formats.fields import (
    byline,
    catalogue_ids,
    date_in,
    first_page,
    from_serial,
    identified,
    place_addresses,
    split_keywords,
    whole_number,
    year_in,
)
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.name_cells import split_names, writes_surname_first
from loaders.identifiers import clean_doi, clean_orcid, surname_stem
from loaders.records import Mention, Record, Rejection

# For each field, the headings that are recognised, the preferred one first.
HEADINGS = {
    "title": "title|paper title|article title|document title|item title|publication title|paper"
    "|titulo|titre|titel",
    "authors": "deduped author names|authornames deduped|author full names|authors|author names|authornames"
    "|author s|author|author list|creators|autores|autor|auteurs|autoren|autori",
    "year": "year|publication year|pubyear|pub year|year published|year of publication|ano|annee|jahr|anno",
    "date": "date|publication date|date published|published|data|fecha|datum",
    "doi": "doi|paper doi|article doi|item doi|doi link",
    "venue": "venue|journal|source title|journal title|journal name|journal book|conference|publication title"
    "|booktitle|publication|periodico|revista|source",
    "volume": "volume|vol|journal volume",
    "page": "first page|firstpage|start page|page start|pages|page",
    "keywords": "keywords|author keywords|authorkeywords|key words|keyword|tags|manual tags|palavras chave"
    "|palabras clave|mots cles",
    "id": "id|paper id|key",
    "references": "references|internalreferences|cited dois|cites|referencias",
    "affiliations": "affiliations|author affiliations|authoraffiliation|affiliation|institutions|institution"
    "|instituicao",
    "first_author_affiliation": "first author affiliation",
    "author_ids": "author ids|author id",
    "orcids": "orcids|orcid",
}

_SUMMARY = re.compile(r"(?:grand |sub)?totals?\b[\W\d]*$", re.IGNORECASE)
_LIST = re.compile(r"[;|\n]")


def plain_table(columns: Mapping[str, str]) -> TableFormat:
    """`columns` gives the heading of a field, where it is not a usual one."""
    named = {column_key(field).replace(" ", "_"): heading for field, heading in columns.items()}
    if unknown := sorted(named.keys() - HEADINGS.keys()):
        raise InputError(f"A column cannot be read as {unknown[0]!r}. The fields are: {', '.join(HEADINGS)}.")

    def recognises(header: set[str]) -> bool:
        found = _columns(header, named).keys()
        return "authors" in found and bool({"title", "doi", "year"} & found)

    return TableFormat("plain table", recognises, partial(_read, named))


def _columns(header: set[str], named: Mapping[str, str]) -> dict[str, str]:
    """The column of each field that the table has."""
    found = {field: column_key(heading) for field, heading in named.items() if column_key(heading) in header}
    for field, headings in HEADINGS.items():
        usual = [each for each in headings.split("|") if each in header and each not in found.values()]
        if usual and field not in found:
            found[field] = usual[0]
    return found


def _read(named: Mapping[str, str], table: Table) -> Outcomes:
    if missing := [heading for heading in named.values() if column_key(heading) not in table.header]:
        raise InputError(
            f"The table has no column {missing[0]!r}. Its columns are: {', '.join(table.header):.400}."
        )
    columns = _columns(set(table.header), named)
    rows = [
        item
        if isinstance(item, Rejection)
        else (item[0], {field: item[1][column] for field, column in columns.items() if column in item[1]})
        for item in table.rows()
    ]
    cells = [item[1] for item in rows if not isinstance(item, Rejection)]
    convert = partial(_record, writes_surname_first(row.get("authors", "") for row in cells))
    outcomes = list(convert_each(rows, convert))
    read = [
        (item[1], outcome)
        for item, outcome in zip(rows, outcomes, strict=True)
        if isinstance(outcome, Record) and not isinstance(item, Rejection)
    ]
    # A table's own ids are often row numbers, so they mean nothing outside it.
    record_ids = {row["id"]: record.id for row, record in read if "id" in row}
    for row, record in read:
        record.references = _references(row.get("references", ""), record_ids)
    return iter(outcomes)


def _references(cell: str, record_ids: Mapping[str, str]) -> tuple[str, ...]:
    # A DOI may hold a semicolon or a comma, but not before a space or another DOI.
    pieces = re.split(r"[|\n]|[;,](?=\s|10\.\d{4}|https?:)" if clean_doi(cell) else r"[;,|\n]", cell)
    targets = (record_ids.get(piece.strip()) or clean_doi(piece) for piece in pieces)
    return tuple(dict.fromkeys(filter(None, targets)))


def _record(surname_comes_first: bool, row: Row) -> Record:
    get = row.get
    if len(row) < 2 or (not {"authors", "doi"} & row.keys() and _SUMMARY.match(get("title", "total"))):
        raise InputError(
            "The row has too little to be a paper. Give it a title, authors and a year, or remove it."
        )
    when = from_serial(get("date", ""))
    year = _year(get("year") or when)
    listed = [Mention(name) for name in split_names(get("authors", ""), surname_comes_first)]
    for author, orcid in _beside(listed, get("orcids", "")):
        author.orcid = clean_orcid(orcid)
    for author, number in _beside(listed, get("author_ids", "")):
        # With the surname in it, two tables that both count from 1 do not share people.
        author.source_ids = (f"table:{number}:{surname_stem(author.name)}",)
    for author, address in _beside(listed, get("affiliations", "")):
        author.affiliations = parse_addresses([address])
    if listed and (address := _LIST.split(get("first_author_affiliation", ""))[0]):
        listed[0].affiliations = parse_addresses([address])
    authors, cut = byline(listed)
    record = Record(
        id="",
        source="table",
        year=year,
        date=date_in(when or get("year", ""), year),
        title=plain(get("title", "")),
        doi=clean_doi(get("doi", "")),
        venue=plain(get("venue", "")),
        volume=whole_number(get("volume", "")),
        page=first_page(get("page", "")),
        source_ids=catalogue_ids(get("id", "")),
        authors=authors,
        byline_cut=cut,
        keywords=split_keywords(get("keywords", "")),
    )
    if not _beside(listed, get("affiliations", "")):
        place_addresses(record, parse_addresses(_LIST.split(get("affiliations", ""))))
    return identified(record)


def _beside(authors: list[Mention], cell: str) -> list[tuple[Mention, str]]:
    """Each author with their item of the cell's list, provided that it has one slot an author."""
    items = [item.strip() for item in _LIST.split(cell)]
    if len(items) != len(authors):
        return []
    return [(author, item) for author, item in zip(authors, items, strict=True) if item]


def _year(cell: str) -> int | None:
    year = year_in(cell)
    if year is None and any(map(str.isdigit, cell)):
        raise InputError(f"{cell!r:.40} does not show a year. Write the year with four digits.")
    return year
