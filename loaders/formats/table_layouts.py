"""The tables that databases export, each as its differences from a plain table."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from loaders.addresses import parse_addresses
from loaders.countries import country_code
from loaders.files.tables import Row
from loaders.files.text import plain, split_list
from loaders.formats.byline_index import BylineIndex
from loaders.formats.fields import place_addresses
from loaders.formats.plain_table import Layout
from loaders.records import Affiliation, Record


def _named_groups(cell: str) -> Iterator[tuple[str, str]]:
    """Each name with its bracket, from "Roe, Ann (Univ Norte (UN); Marsh Institute); Li, Bo ()"."""
    depth, start, opened = 0, 0, 0
    for mark in re.finditer(r"[();]", cell):
        if mark[0] == "(":
            depth, opened = depth + 1, opened if depth else mark.start()
        elif mark[0] == ")" and depth:
            depth -= 1
            if not depth:
                yield cell[start:opened].strip(), cell[opened + 1 : mark.start()]
        elif not depth:
            start = mark.end()


def _institutions(names: list[str], countries: list[str], paired: bool = False) -> tuple[Affiliation, ...]:
    """The countries belong to the names if they are `paired` with them, or are all one."""
    codes = [country_code(each) for each in countries]
    if not paired or len(codes) != len(names):
        codes = [codes[0] if len(set(codes)) == 1 else ""] * len(names)
    return tuple(
        dict.fromkeys(
            Affiliation(plain(name), country=code) for name, code in zip(names, codes, strict=True) if name
        )
    )


def _slots(cell: str, separator: str) -> list[str]:
    return [each.strip() for each in cell.split(separator)]


def _dimensions_addresses(record: Record, row: Row) -> None:
    """An author's institutions are in brackets, by their standard names and as the paper printed them."""
    places = _institutions(
        _slots(row.get("organisations", ""), ";"), _slots(row.get("countries", ""), ";"), True
    )
    known = {place.name: place for place in places}
    index = BylineIndex(record.authors)
    printed = {name: parse_addresses(text.split(";")) for name, text in _named_groups(row.get("printed", ""))}
    standard = {name: split_list(text) for name, text in _named_groups(row.get("standard", ""))}
    for name in printed | standard:
        if found := index.find(name):
            addresses = printed.get(name, ())
            own = [known.get(each, Affiliation(each)) for each in standard.get(name, ())]
            if len(own) == 1 == len(addresses) and addresses[0].country:
                own = [replace(addresses[0], name=own[0].name)]
            record.authors[found[0]].affiliations = tuple(own) or addresses
    if not any(author.affiliations for author in record.authors):
        place_addresses(record, places)


def _scival_addresses(record: Record, row: Row) -> None:
    """Both lists are of distinct values, in no author's order. Before 2023 commas parted them."""
    names, countries = row.get("organisations", ""), row.get("countries", "")
    separator = "|" if "|" in row.get("authors", "") + names + countries else ";"
    place_addresses(record, _institutions(_slots(names, separator), re.split(r"[|,]", countries)))


LAYOUTS = (
    Layout(
        "Dimensions",
        marks="publication id&pubyear|publication id&dimensions url|publication id&authors affiliations",
        source="dimensions",
        paper_id=re.compile(r"pub\.\d+"),
        headings={
            "id": "publication id",
            "venue": "source title|source title anthology title|anthology title",
            "references": "cited references|reference ids",
            "standard": "authors affiliations",
            "printed": "authors raw affiliation",
            "organisations": "research organizations standardized|authors affiliations name of research organization",
            "countries": "country of standardized research organization|country of research organization"
            "|authors affiliations country of research organization",
        },
        finish=_dimensions_addresses,
    ),
    Layout(
        "Lens",
        marks="lens id",
        source="lens",
        paper_id=re.compile(r"\d{3}-\d{3}-\d{3}-\d{3}-\d\d[\dX]"),
        headings={"id": "lens id", "keywords": "keywords|mesh terms|fields of study"},
    ),
    Layout(
        "SciVal",
        marks="scopus source title|scopus author ids",
        source="scopus",
        paper_id=re.compile(r"2-s2\.0-\d+"),
        author_id=lambda number, _: f"scopus:{number}",
        headings={
            "id": "eid",
            "venue": "scopus source title|source title",
            "date": "full date",
            "page": "pages|article number",
            "author_ids": "scopus author ids",
            "keywords": "topic name",
            "affiliations": "",
            "organisations": "scopus affiliation names|institutions",
            "countries": "country region|country",
        },
        finish=_scival_addresses,
    ),
    Layout("SpringerLink", marks="item title&item doi", glued_names=True),
    Layout(
        "IEEE Xplore",
        marks="document title&ieee terms|document title&document identifier",
        headings={
            "keywords": "author keywords|ieee terms|inspec controlled terms|mesh terms",
            "type": "document identifier",
        },
    ),
    # Its "Cites" is a count, where a plain table's may list references.
    Layout(
        "Publish or Perish",
        marks="cites&gsrank|cites&citesperyear|cites&source&authors",
        headings={"references": ""},
    ),
)
