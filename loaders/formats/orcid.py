"""ORCID records and works, in JSON or XML. A record is read as a CV: its owner, posts and works."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from loaders.countries import clean_state, country_code
from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.text import plain, without_emails
from loaders.files.xml_items import Element, xml_items
from loaders.formats.bibtex import cited_byline
from loaders.formats.bylines import byline, without_titles
from loaders.formats.fields import date_in, person_name, publication_year, year_in
from loaders.formats.kinds import (
    Converted,
    JsonFormat,
    Outcomes,
    TextFormat,
    convert_each,
    numbered,
    with_works,
)
from loaders.identifiers import clean_doi, clean_orcid
from loaders.identity.labels import hyphenated
from loaders.records import Affiliation, Curriculum, Mention, Post, Record
from loaders.work_types import work_type

_XML_START = re.compile(r"\s*<.*?xmlns(?::\w+)?=.http://www\.orcid\.org/ns/", re.DOTALL)
_XML_WORKS = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:\w+:)?works\s")
_BOOKKEEPING = ("path", "last-modified-date")
_NOT_AUTHORS = ("editor", "chair-or-translator", "support-staff")
_PAPER_IDS = {"pmid": "PMID:", "eid": "scopus:", "wosuid": "WOS:"}


def _at(node: Any, path: str) -> Iterator[Any]:
    """The values at a path of keys. Lists are entered, and a key that ends in "?" may be absent."""
    if isinstance(node, list):
        for item in node:
            yield from _at(item, path)
    elif not path:
        yield from () if node is None else (node,)
    elif isinstance(node, dict):
        key, _, rest = path.partition("/")
        yield from _at(node.get(key.rstrip("?"), node if key.endswith("?") else None), rest)


def _text(node: Any, path: str) -> str:
    """JSON wraps most values as {"value": ...}, and XML does not."""
    found = next(_at(node, path), "")
    value = found.get("value") if isinstance(found, dict) else found
    return without_emails(plain(str(value or "")))


def _entry(item: dict[str, Any]) -> Converted:
    if "orcid-identifier" in item:
        return _curriculum(item)
    if "group" in item:
        return _listed_works(item)
    work = item.get("work", item)
    listed = [
        Mention(
            person_name(_text(each, "credit-name")), orcid=clean_orcid(_text(each, "contributor-orcid/path"))
        )
        for each in _at(work, "contributors/contributor")
        if _text(each, "contributor-attributes/contributor-role").lower().replace("_", "-")
        not in _NOT_AUTHORS
    ]
    # Many works name their authors only in a BibTeX citation.
    citation = str(next(_at(work, "citation/citation-value"), ""))
    return _work(work, "orcid:work", *(byline(listed) if listed else cited_byline(citation)))


def _preferred(works: Any) -> Iterator[Any]:
    """A group holds the copies of one work from several sources, the preferred one first."""
    return (next(_at(group, "work-summary"), None) for group in _at(works, "group"))


def _listed_works(works: dict[str, Any]) -> Converted:
    """A list of works names its owner only as the source of those that they added."""
    orcid = clean_orcid(_text(works, "path"))
    names = (
        _text(source, f"{role}-name")
        for source in _at(works, "group/work-summary/source")
        for role in ("source", "assertion-origin")
        if clean_orcid(_text(source, f"{role}-orcid/path")) == orcid
    )
    if not (name := orcid and without_titles(next(filter(None, names), ""))):
        raise InputError("This list of works names no one. Save the whole ORCID record instead.")
    ids = (f"orcid:{hyphenated(orcid)}",)
    numbered_works = ((f"work {number}", work) for number, work in enumerate(_preferred(works), 1))
    return list(
        convert_each(
            numbered_works,
            lambda work: _work(work, "orcid:summary", (Mention(name, orcid=orcid, source_ids=ids),), True),
        )
    )


def _curriculum(record: dict[str, Any]) -> Converted:
    orcid = clean_orcid(_text(record, "orcid-identifier/path"))
    name = person_name(_text(record, "person/name/family-name"), _text(record, "person/name/given-names"))
    if not (orcid and name):
        raise InputError("The record lacks its ORCID or a public name. Download it again, whole.")
    ids = (f"orcid:{hyphenated(orcid)}",)
    updated = _updated(
        _text(record, "history/last-modified-date") or _text(record, "person/last-modified-date")
    )
    works = _preferred(list(_at(record, "activities-summary/works")))
    aliases = tuple(filter(None, [without_titles(_text(record, "person/name/credit-name"))]))
    cv = Curriculum(
        id=ids[0],
        updated=updated,
        owner=Mention(name, orcid=orcid, source_ids=ids, aliases=aliases),
        posts=tuple(_posts(record, int(updated[:4]))),
    )
    # A record lists no co-authors, so each byline is cut.
    return with_works(
        cv, works, lambda work: _work(work, cv.id, (Mention(name, orcid=orcid, source_ids=ids),), True)
    )


def _updated(stamp: str) -> str:
    """XML gives a date, and JSON milliseconds."""
    try:
        when = (
            datetime.fromtimestamp(int(stamp) / 1000, UTC)
            if stamp.isdecimal()
            else datetime.fromisoformat(stamp)
        )
    except (ValueError, OverflowError, OSError) as error:
        raise InputError("The record has no date of last change. Download it again, whole.") from error
    return when.date().isoformat()


def _posts(record: dict[str, Any], this_year: int) -> Iterator[Post]:
    for job in _at(record, "activities-summary/employments/affiliation-group?/summaries?/employment-summary"):
        country = country_code(_text(job, "organization/address/country"))
        registered = _text(
            job, "organization/disambiguated-organization/disambiguated-organization-identifier"
        )
        place = Affiliation(
            _text(job, "organization/name"),
            _text(job, "organization/address/city"),
            clean_state(country, _text(job, "organization/address/region")),
            country,
            f"ror:{registered.rpartition('/')[2]}" if "ror.org/" in registered else "",
        )
        last = year_in(_text(job, "end-date/year")) or this_year
        first = year_in(_text(job, "start-date/year")) or last
        if place.name:
            yield Post(place, first, max(first, last))


def _work(work: Any, prefix: str, authors: tuple[Mention, ...], cut: bool) -> Record:
    # A chapter also lists its book's ids, as "part-of".
    ids = {
        _text(each, "external-id-type").lower(): _text(each, "external-id-value")
        for each in _at(work, "external-ids/external-id")
        if _text(each, "external-id-relationship").lower() in ("self", "")
    }
    number, title = _text(work, "put-code"), _text(work, "title/title")
    if not (number and title):
        raise InputError("A work lacks its title or its put-code. Download it again, whole.")
    when = "-".join(_text(work, f"publication-date/{part}") for part in ("year", "month", "day"))
    year = publication_year(when.strip("-"))
    return Record(
        id=f"{prefix}:{number}",
        source="orcid",
        year=year,
        date=date_in(when, year),
        title=title,
        doi=clean_doi(ids.get("doi", "")),
        venue=_text(work, "journal-title"),
        source_ids=tuple(
            mark + ids[kind].removeprefix(mark) for kind, mark in _PAPER_IDS.items() if ids.get(kind)
        ),
        authors=authors,
        byline_cut=cut,
        abstract=_text(work, "short-description"),
        type=work_type(_text(work, "type")),
    )


def _as_json(element: Element) -> Any:
    tree: dict[str, list[Any]] = {name: [value] for name, value in element.items()}
    for child in element.iterchildren("*"):
        tree.setdefault(child.tag.rpartition("}")[2], []).append(_as_json(child))
    return tree if len(element) else element.text


def _read_xml(document: Document) -> Outcomes:
    tags = ["{*}works"] if _XML_WORKS.match(document.head) else ["{*}record", "{*}work"]

    def convert(item: dict[str, Any]) -> Converted:
        document.report.fields.update(_unread(item))
        return _entry(item)

    items = (_as_json(element) for element in xml_items(document, *tags) if len(element))
    return convert_each(numbered(document, items), convert)


def _unread(record: dict[str, Any]) -> Iterator[str]:
    """The sections of a record that hold something and are not read."""
    for part in ("person", "activities-summary"):
        for name in next(_at(record, part), {}):
            sections = (each for each in _at(record, f"{part}/{name}") if isinstance(each, dict))
            is_filled = any(
                value and key not in _BOOKKEEPING for each in sections for key, value in each.items()
            )
            if is_filled and name not in ("name", "employments", "works", *_BOOKKEEPING):
                yield name


def _recognises(item: dict[str, Any]) -> bool:
    return (
        bool({"orcid-identifier", "put-code"} & item.keys())
        or item.keys() == {"work"}
        or {"group", "path"} <= item.keys()
    )


JSON = JsonFormat(
    "ORCID JSON", _recognises, lambda text: _entry(msgspec.json.decode(text, type=dict)), unread=_unread
)
XML = TextFormat("ORCID XML", _XML_START.match, _read_xml)
