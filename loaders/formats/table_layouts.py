"""The tables that databases export, each as its differences from a plain table."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from loaders.addresses import names_institution, parse_address, parse_addresses
from loaders.countries import country_code
from loaders.files.tables import Row
from loaders.files.text import plain, split_list, words
from loaders.formats.byline_index import BylineIndex
from loaders.formats.fields import place_addresses
from loaders.formats.funding import bracketed_funding, stated_funding
from loaders.formats.plain_table import Layout
from loaders.records import Affiliation, Record

SCIVAL_LISTED_AUTHORS = 500

_RESEARCH_GROUP = re.compile(r"\b\d{4} ([^;]+)")  # two digits mark a whole division, such as Engineering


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


def _dimensions(record: Record, row: Row) -> None:
    """The free export has no keywords but PubMed's, and funders only in the paper's own words."""
    record.keywords = record.keywords or tuple(_RESEARCH_GROUP.findall(row.get("research_fields", "")))
    record.funding = record.funding or stated_funding(row.get("statement", ""))
    _dimensions_addresses(record, row)


def _located(name: str, printed: list[str], country: str) -> Affiliation:
    """A standard name with the place of the printed address that holds it, or the country of them all."""
    if name in printed and "," in name:  # Dimensions did not recognise it
        return parse_address(name) or Affiliation(name)
    places = [(text, place) for text in printed if (place := parse_address(text)) and place.country]
    wanted = set(words(name))
    holding = {place for text, place in places if wanted <= set(words(text))}
    fitting = {replace(place, name=name) for place in holding or [place for _, place in places]}
    if len(fitting) == 1 and (holding or len(printed) == 1):
        return fitting.pop()
    countries = {place.country for place in fitting}
    return Affiliation(name, country=country or (countries.pop() if len(countries) == 1 else ""))


def _dimensions_addresses(record: Record, row: Row) -> None:
    """An author's institutions are in brackets, by their standard names and as the paper printed them."""
    places = _institutions(
        _slots(row.get("organisations", ""), ";"), _slots(row.get("countries", ""), ";"), True
    )
    known = {place.name: place.country for place in places}
    index = BylineIndex(record.authors)
    printed = {name: list(split_list(text)) for name, text in _named_groups(row.get("printed", ""))}
    standard = {name: split_list(text) for name, text in _named_groups(row.get("standard", ""))}
    for name in printed | standard:
        if found := index.find(name):
            texts, names = printed.get(name, []), standard.get(name, ())
            own = [
                # With more institutions than addresses, no address is sure to be this one's.
                Affiliation(each, country=known[each])
                if known.get(each) and len(names) > len(texts)
                else _located(each, texts, known.get(each, ""))
                for each in names
            ]
            record.authors[found[0]].affiliations = tuple(dict.fromkeys(own)) or parse_addresses(texts)
    if not any(author.affiliations for author in record.authors):
        place_addresses(record, places)


def _lens(record: Record, row: Row) -> None:
    record.funding = bracketed_funding(row.get("funding", ""))
    headings = [heading.partition("/")[0] for heading in split_list(row.get("mesh", ""))]
    record.keywords = tuple(dict.fromkeys((*record.keywords, *headings)))


def _scival(record: Record, row: Row) -> None:
    """Both lists are of distinct values, in no author's order. Before 2023 commas parted them."""
    record.byline_cut |= len(record.authors) == SCIVAL_LISTED_AUTHORS
    names, countries = row.get("organisations", ""), row.get("countries", "")
    separator = "|" if "|" in row.get("authors", "") + names + countries else ";"
    if separator not in names and all(map(names_institution, names.split(","))):
        separator = ","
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
            "funding": "funder",
            "statement": "funding",
            "research_fields": "fields of research anzsrc 2020|for anzsrc categories",
            "standard": "authors affiliations",
            "printed": "authors raw affiliation",
            "organisations": "research organizations standardized|authors affiliations name of research organization",
            "countries": "country of standardized research organization|country of research organization"
            "|authors affiliations country of research organization",
        },
        finish=_dimensions,
    ),
    Layout(
        "Lens",
        marks="lens id",
        source="lens",
        paper_id=re.compile(r"\d{3}-\d{3}-\d{3}-\d{3}-\d\d[\dX]"),
        headings={"id": "lens id", "keywords": "keywords|fields of study", "mesh": "mesh terms"},
        finish=_lens,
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
        finish=_scival,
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
