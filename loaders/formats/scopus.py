"""Scopus CSV: the old layout with commas between names, and those since 2023 with semicolons."""

import re
from functools import partial

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.tables import Row, Table
from loaders.files.text import one_line, plain, split_list
from loaders.formats.bylines import byline
from loaders.formats.fields import identified, is_in_press, place_addresses, publication_year, surname_first
from loaders.formats.funding import listed_funding
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.written_references import add_references, scopus_references
from loaders.identifiers import clean_doi
from loaders.records import Mention, Record
from loaders.work_types import work_type

_NAME_AND_ID = re.compile(r"(.*?) ?\((\d+)\)")
# After a comma in the old layout, these go on with the name: "Roe, A.B., Poe C., Jr.".
_REST_OF_NAME = re.compile(r"(?:[^\W\d_]{1,2}\.[ -]{0,2})+|[A-Z]{1,3}|(?:Jr|Sr|II|III|IV|2nd|3rd)\.?")
_MOST_ADDRESSES = 300
_USED = (
    *(
        "eid",
        "doi",
        "pubmed id",
        "year",
        "title",
        "source title",
        "volume",
        "page start",
        "art no",
        "references",
    ),
    *("authors", "author full names", "author s id", "affiliations", "authors with affiliations"),
    *(
        "author keywords",
        "index keywords",
        "abstract",
        "document type",
        "publication stage",
        "funding details",
    ),
)


def _recognises(columns: set[str]) -> bool:
    marks = {"eid", "author s id", "authors with affiliations"}
    return (
        bool(marks & columns)
        and not {"scopus source title", "scopus author ids"} & columns
        and bool({"authors", "author full names"} & columns)
    )


def _realign(header: list[str], cells: list[str]) -> list[str]:
    """The old layout gives a row as many "Funding Text" cells as it needs, whatever the header says."""
    funding = [position for position, column in enumerate(header) if column.startswith("funding")]
    if not funding or len(cells) == len(header) or not cells[-1].startswith("2-s2.0-"):
        return cells
    after = len(header) - funding[-1] - 1
    return cells[: funding[0]] + [""] * len(funding) + cells[len(cells) - after :]


def _record(row: Row) -> Record:
    get = row.get
    authors, cut = byline(_authors(row))
    pubmed_id = get("pubmed id", "")
    record = Record(
        id=f"scopus:{row['eid']}" if "eid" in row else "",
        source="scopus",
        year=publication_year(get("year")),
        title=plain(get("title", "")),
        doi=clean_doi(get("doi", "")),
        venue=plain(get("source title", "")),
        volume=get("volume", ""),
        page=get("page start") or get("art no", ""),
        source_ids=(f"PMID:{pubmed_id}",) if pubmed_id.isdecimal() else (),
        authors=authors,
        byline_cut=cut,
        keywords=split_list(f"{get('author keywords', '')};{get('index keywords', '')}"),
        abstract=plain(get("abstract", "")),
        type=work_type(get("document type", "")),
        accepted=is_in_press(get("publication stage", ""), get("document type", "")),
        funding=listed_funding(get("funding details", "")),
    )
    add_references(record, scopus_references(get("references", "")))
    addresses = list(split_list(get("affiliations", "")))
    entries = one_line(get("authors with affiliations", "")).split("; ")
    if len(entries) == len(authors) and len(addresses) <= _MOST_ADDRESSES:
        # One author's addresses are joined by commas alone, so they are found by their text.
        for author, entry in zip(authors, entries, strict=True):
            held = [address for address in addresses if f", {address}, " in f"{entry}, "]
            own = [address for address in held if not any(other.endswith(f", {address}") for other in held)]
            author.affiliations = parse_addresses(sorted(own, key=entry.find) or _after_name(entry))
    if not any(author.affiliations for author in authors):
        place_addresses(record, parse_addresses(addresses))
    return identified(record)


def _after_name(entry: str) -> list[str]:
    _, *parts = entry.split(", ")
    return [", ".join(part for part in parts if not _REST_OF_NAME.fullmatch(part))]


def _authors(row: Row) -> list[Mention]:
    ids = [each.strip() for each in row.get("author s id", "").split(";") if each.strip()]
    short = [surname_first(name) for name in _names(row.get("authors", ""), len(ids))]
    full = [one_line(name) for name in row.get("author full names", "").split(";") if name.strip()]
    if full:
        aliases = short if len(short) == len(full) else [""] * len(full)
        return [_fully_named(entry, alias) for entry, alias in zip(full, aliases, strict=True)]
    if any(len(name) == 1 and name.isascii() for name in short):
        raise InputError(
            "An author's name is a single letter, so the names were split wrongly. Export it again."
        )
    # Ids that do not line up with the names would be given to the wrong people.
    ids = ids if len(ids) == len(short) else [""] * len(short)
    return [Mention(name, source_ids=_source_ids(each)) for name, each in zip(short, ids, strict=True)]


def _fully_named(entry: str, alias: str) -> Mention:
    found = _NAME_AND_ID.fullmatch(entry)
    name = surname_first(found[1] if found else entry)
    aliases = (alias,) if alias not in ("", name) else ()
    return Mention(name, source_ids=_source_ids(found[2] if found else ""), aliases=aliases)


def _source_ids(number: str) -> tuple[str, ...]:
    return (f"scopus:{number}",) if number.isdecimal() else ()


def _names(text: str, id_count: int) -> list[str]:
    if not text or text.startswith("[No author"):
        return []
    if ";" in text or (id_count == 1 and text.count(",") == 1 and ".," not in text):
        return [name.strip() for name in text.split(";") if name.strip()]
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if names and _REST_OF_NAME.fullmatch(part) and len(names[-1]) < 200:
            names[-1] = f"{surname_first(names[-1])}, {part}"
        else:
            names.append(part)
    return names


def _read(table: Table) -> Outcomes:
    table.reads(_USED)
    return convert_each(table.rows(partial(_realign, table.header)), _record)


FORMAT = TableFormat("Scopus CSV", _recognises, _read)
