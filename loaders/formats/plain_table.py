"""Any CSV or workbook with one paper a row: under usual headings, those that the user names, or a layout's."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.tables import NO_VALUE, Row, Table, column_key
from loaders.files.text import plain
from loaders.formats.bylines import byline, names_in_cell, writes_surname_first
from loaders.formats.fields import (
    catalogue_ids,
    date_in,
    first_page,
    from_serial,
    identified,
    is_in_press,
    place_addresses,
    publication_year,
    split_keywords,
    whole_number,
)
from loaders.formats.funding import is_statement, listed_funding, stated_funding
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.written_references import add_references
from loaders.identifiers import clean_doi, clean_orcid, surname_stem
from loaders.records import Mention, Record, Rejection
from loaders.work_types import work_type

# For each field, the headings that are recognised, the preferred one first.
HEADINGS = {
    "title": "title|paper title|article title|document title|item title|publication title|paper"
    "|titulo|titre|titel",
    "authors": "deduped author names|authornames deduped|author full names|authors|author names|authornames"
    "|author s|author|author list|creators|autores|autor|auteurs|autoren|autori",
    "year": "year|publication year|pubyear|pub year|year published|year of publication|ano|annee|jahr|anno",
    "date": "date|publication date|date published|date of publication|published|data|fecha|datum",
    "doi": "doi|paper doi|article doi|item doi|doi link",
    "venue": "venue|journal|source title|journal title|journal name|journal book|conference|publication title"
    "|booktitle|publication|periodico|revista|source",
    "volume": "volume|vol|journal volume",
    "page": "first page|firstpage|start page|startpage|page start|pages|page|pagination",
    "keywords": "keywords|author keywords|authorkeywords|key words|keyword|tags|manual tags|palavras chave"
    "|palabras clave|mots cles|index keywords|mesh terms",
    "id": "id|paper id|key",
    "pmid": "pmid|pubmed id|medline pmid",
    "references": "references|cited references|internalreferences|cited dois|cites|referencias",
    "affiliations": "affiliations|author affiliations|authoraffiliation|affiliation|institutions|institution"
    "|instituicao",
    "addresses": "addresses",
    "first_author_affiliation": "first author affiliation",
    "author_ids": "author ids|author id",
    "orcids": "orcids|orcid",
    "author_count": "author count|authorcount|number of authors",
    "abstract": "abstract|abstract note|resumo|resumen",
    "type": "type|document type|publication type|item type|content type|tipo",
    "funding": "funders|funder|funding|funding information|financiamento",
}

_SUMMARY = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|count)\b(?:[\W\d]|papers|records|authors)*$", re.IGNORECASE
)
_LIST = re.compile(r"[;|\n]")
_SHORTEST_WRITTEN_REFERENCE = 3  # words


def _own_author_id(number: str, name: str) -> str:
    """With the surname in it, two tables that both count from 1 do not share people."""
    return f"table:{number}:{surname_stem(name)}"


@dataclass(frozen=True)
class Layout:
    """How a database's table differs from a plain one."""

    name: str
    marks: str = ""  # columns that it always has, as "a&b|c&d"
    source: str = "table"
    headings: Mapping[str, str] = field(default_factory=dict)  # in place of the usual ones; "" for none
    paper_id: re.Pattern[str] | None = None  # the source's id, in the `id` and `references` columns
    author_id: Callable[[str, str], str] = _own_author_id
    glued_names: bool = False
    finish: Callable[[Record, Row], None] = lambda record, row: None  # reads the fields that are its own


PLAIN = Layout("plain table")


def table_format(layout: Layout, columns: Mapping[str, str]) -> TableFormat:
    """`columns` gives the heading of a field, where it is not a usual one."""
    named = {column_key(name).replace(" ", "_"): heading for name, heading in columns.items()}
    if unknown := sorted(named.keys() - HEADINGS.keys()):
        raise InputError(f"A column cannot be read as {unknown[0]!r}. The fields are: {', '.join(HEADINGS)}.")

    def recognises(header: set[str]) -> bool:
        if layout.marks and not any(header.issuperset(marks.split("&")) for marks in layout.marks.split("|")):
            return False
        found = _columns(header, layout, named).keys()
        return "authors" in found and bool({"title", "doi", "year"} & found)

    return TableFormat(layout.name, recognises, partial(_read, layout, named))


def _columns(header: set[str], layout: Layout, named: Mapping[str, str]) -> dict[str, list[str]]:
    """The column of each field that the table has. Keywords come from all of theirs."""
    found = {name: [column_key(heading)] for name, heading in named.items() if column_key(heading) in header}
    for name, headings in {**HEADINGS, **layout.headings}.items():
        free = header.difference(*found.values(), [""])
        if name not in found and (usual := [each for each in headings.split("|") if each in free]):
            found[name] = usual if name == "keywords" else usual[:1]
    return found


def _read(layout: Layout, named: Mapping[str, str], table: Table) -> Outcomes:
    missing = [heading for heading in named.values() if column_key(heading) not in table.header]
    if missing and layout is PLAIN:
        raise InputError(
            f"The table has no column {missing[0]!r}. Its columns are: {', '.join(table.header):.400}."
        )
    columns = _columns(set(table.header), layout, named)
    table.reads({column for each in columns.values() for column in each})
    rows = [
        item if isinstance(item, Rejection) else (item[0], _fields(item[1], columns)) for item in table.rows()
    ]
    # A database's copyright fills one cell below its rows.
    rows = [item for item in rows if isinstance(item, Rejection) or not _is_copyright(item[1])]
    cells = [item[1] for item in rows if not isinstance(item, Rejection)]
    convert = partial(row_record, layout, writes_surname_first(row.get("authors", "") for row in cells))
    outcomes = list(convert_each(rows, convert))
    read = [
        (item[1], outcome)
        for item, outcome in zip(rows, outcomes, strict=True)
        if isinstance(outcome, Record) and not isinstance(item, Rejection)
    ]
    # A table's own ids are often row numbers, so they mean nothing outside it.
    record_ids = {row["id"]: record.id for row, record in read if "id" in row}
    for row, record in read:
        _add_references(record, row.get("references", ""), layout, record_ids)
    return iter(outcomes)


def _is_copyright(row: Row) -> bool:
    return len(row) < 2 and any(text.startswith(("©", "Copyright")) for text in row.values())


def _fields(row: Row, columns: Mapping[str, list[str]]) -> Row:
    cells = {name: [row[column] for column in held if column in row] for name, held in columns.items()}
    return {
        name: ";".join((*split_keywords(*texts), "")) if name == "keywords" else texts[0]
        for name, texts in cells.items()
        if texts
    }


def _add_references(record: Record, cell: str, layout: Layout, record_ids: Mapping[str, str]) -> None:
    if layout.paper_id:
        record.references = tuple(
            f"{layout.source}:{each}" for each in dict.fromkeys(layout.paper_id.findall(cell))
        )
        return
    # A DOI may hold a semicolon or a comma, but not before a space or another DOI.
    items = re.split(r"[|\n]|;(?=\s|10\.\d{4}|https?:)" if clean_doi(cell) else r"[;|\n]", cell)
    targets, written = [], []
    for item in filter(None, map(str.strip, items)):
        pieces = (
            [item]
            if item in record_ids
            else re.split(r",(?=\s|10\.\d{4}|https?:)" if clean_doi(item) else ",", item)
        )
        if all(piece.strip() in record_ids for piece in pieces) or all(
            len(piece.split()) < _SHORTEST_WRITTEN_REFERENCE for piece in pieces
        ):
            targets += [record_ids.get(piece.strip()) or clean_doi(piece) for piece in pieces]
        else:
            written.append(item)
    record.references = tuple(dict.fromkeys(filter(None, targets)))
    add_references(record, written)


def row_record(layout: Layout, surname_comes_first: bool | None, row: Row) -> Record:
    get = row.get
    is_summary = "doi" not in row and (
        _SUMMARY.match(get("authors", ""))
        or (_SUMMARY.match(get("title", "total")) and not get("authors", "0")[0].isalpha())
    )
    if len(row) < 2 or is_summary:
        raise InputError(
            "The row has too little to be a paper. Give it a title, authors and a year, or remove it."
        )
    when = from_serial(get("date", ""))
    year = publication_year(get("year") or when)
    listed = [
        Mention(name) for name in names_in_cell(get("authors", ""), surname_comes_first, layout.glued_names)
    ]
    tied = _describe_authors(listed, row, layout)
    authors, cut = byline(listed)
    own_id = layout.paper_id.search(get("id", "")) if layout.paper_id else None
    count, funders = whole_number(get("author_count", "")), get("funding", "")
    record = Record(
        id=f"{layout.source}:{own_id[0]}" if own_id else "",
        source=layout.source,
        year=year,
        date=date_in(when or get("year", ""), year),
        title=plain(get("title", "")),
        doi=clean_doi(get("doi", "")),
        venue=plain(get("venue", "")),
        volume=whole_number(get("volume", "")),
        page=first_page(get("page", "")),
        source_ids=catalogue_ids(f"{'' if own_id else get('id', '')} PMID:{whole_number(get('pmid', ''))}"),
        authors=authors,
        byline_cut=cut or (count.isdecimal() and int(count[:9]) > len(authors)),
        keywords=split_keywords(get("keywords", "")),
        abstract=plain(get("abstract", "")),
        type=work_type(get("type", "")),
        accepted=is_in_press(get("year") or when, get("type", "")),
        funding=(stated_funding if is_statement(funders) else listed_funding)(funders),
    )
    untied = _LIST.split(f"{'' if tied else get('affiliations', '')};{get('addresses', '')}")
    place_addresses(record, parse_addresses([each for each in untied if each.strip() not in NO_VALUE]))
    layout.finish(record, row)
    return identified(record)


def _describe_authors(authors: list[Mention], row: Row, layout: Layout) -> bool:
    """Give each author what the columns beside theirs say. True if that included the affiliations."""
    for author, orcid in _beside(authors, row.get("orcids", "")):
        author.orcid = clean_orcid(orcid)
    ids = row.get("author_ids", "")
    for author, number in _beside(authors, ids if _LIST.search(ids) else ids.replace(", ", ";")):
        author.source_ids = (layout.author_id(number, author.name),)
    addresses = _beside(authors, row.get("affiliations", ""))
    for author, address in addresses:
        author.affiliations = parse_addresses([address])
    if authors and (address := _LIST.split(row.get("first_author_affiliation", ""))[0]):
        authors[0].affiliations = parse_addresses([address])
    return bool(addresses)


def _beside(authors: list[Mention], cell: str) -> list[tuple[Mention, str]]:
    """Each author with their item of the cell's list, provided that it has one slot an author."""
    items = [item.strip() for item in _LIST.split(cell)]
    if len(items) != len(authors):
        return []
    return [(author, item) for author, item in zip(authors, items, strict=True) if item not in NO_VALUE]
