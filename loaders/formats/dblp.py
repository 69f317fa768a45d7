"""DBLP XML: a person's page, a search result, single records or the dump."""

import re

from loaders.files.documents import Document
from loaders.files.text import plain
from loaders.files.xml_items import Element, holds_element, xml_items
from loaders.formats.bylines import byline
from loaders.formats.fields import date_in, first_page, identified, publication_year
from loaders.formats.kinds import Outcomes, TextFormat, convert_each, numbered
from loaders.formats.tagged import Tagged
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Mention, Record
from loaders.report import FileReport
from loaders.work_types import work_type

_WORKS = (
    "article",
    "inproceedings",
    "proceedings",
    "book",
    "incollection",
    "phdthesis",
    "mastersthesis",
    "data",
)
_HIT, _HOME_PAGE = "info", "www"
_NAMESAKE_NUMBER = re.compile(r" \d{4}$")


def _recognises(head: str) -> bool:
    is_search = holds_element(head, "hits") and "dblp.org" in head
    return is_search or holds_element(head, "dblp", "dblpperson")


def _record(report: FileReport, work: Element) -> Record:
    fields = Tagged([(child.tag, "".join(child.itertext())) for child in work.iterchildren("*")], report)
    first = fields.first
    role = "editor" if work.tag in ("book", "proceedings") and not fields.peek("author") else "author"
    fields.all(role, "authors")
    key = work.get("key") or first("key")
    kind = first("type") if work.tag == _HIT else work.tag
    authors, cut = byline(map(_mention, work.iter(role)))
    if authors and role == "editor":
        kind = "edited book"
    year = publication_year(first("year"))
    is_informal = work.get("publtype") == "informal" or kind.startswith("Informal")
    return identified(
        Record(
            id=f"dblp:{key}" if key else "",
            source="dblp",
            year=year,
            date=date_in(first("month"), year),
            title=first("title").removesuffix("."),
            doi=clean_doi(first("doi") or next((url for url in fields.all("ee") if "doi.org/" in url), "")),
            venue=first("journal", "booktitle", "venue", "school"),
            volume=first("volume"),
            page=first_page(first("pages")),
            authors=authors,
            byline_cut=cut,
            references=tuple(f"dblp:{each}" for each in fields.all("cite") if each != "..."),
            type="preprint" if is_informal else work_type(kind),
        )
    )


def _mention(author: Element) -> Mention:
    """DBLP tells namesakes apart by a number after the name. The dump has no other ids."""
    written = plain("".join(author.itertext()))
    name = _NAMESAKE_NUMBER.sub("", written)
    if person := author.get("pid"):
        ids: tuple[str, ...] = (f"dblp:{person}",)
    else:
        ids = (f"dblp-name:{written}",) if name != written else ()
    return Mention(name, orcid=clean_orcid(author.get("orcid", "")), source_ids=ids)


def _read(document: Document) -> Outcomes:
    items = xml_items(document, *_WORKS, _HIT, _HOME_PAGE, dtd="dblp")
    works = (each for each in items if each.tag != _HOME_PAGE)
    return convert_each(numbered(document, works), lambda work: _record(document.report, work))


FORMAT = TextFormat("DBLP XML", _recognises, _read)
