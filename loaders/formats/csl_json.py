"""CSL-JSON, as Zotero and pandoc write it, and Crossref's works, which extend it."""

from itertools import takewhile
from typing import Any

import msgspec
from msgspec import Struct, field

from loaders.addresses import parse_addresses
from loaders.files.text import plain
from loaders.formats.bylines import byline
from loaders.formats.fields import (
    catalogue_ids,
    date_in,
    first_page,
    identified,
    is_in_press,
    person_name,
    publication_year,
    split_keywords,
    whole_number,
    year_in,
)
from loaders.formats.funding import funding
from loaders.formats.kinds import JsonFormat
from loaders.formats.written_references import add_references
from loaders.identifiers import citation_key, clean_doi, clean_orcid, title_hints
from loaders.records import Mention, Record
from loaders.work_types import WHOLE_VOLUMES, work_type

_Texts = str | list[str] | None  # Crossref gives a list where CSL gives one text


class _Part(Struct):
    """An affiliation, a funder, or the notice that a work is of another."""

    name: str | None = None
    award: list[str] | None = None
    type: str | None = None
    doi: str | None = field(name="DOI", default=None)


class _Name(Struct, rename="kebab"):
    family: str | None = None
    given: str | None = None
    non_dropping_particle: str | None = None
    dropping_particle: str | None = None
    suffix: str | None = None
    literal: str | None = None
    orcid: str | None = field(name="ORCID", default=None)
    affiliation: list[_Part] | str | None = None


class _Date(Struct, rename="kebab"):
    date_parts: list[list[int | float | str | None]] | None = None
    raw: str | None = None
    literal: str | None = None


class _Reference(Struct, rename="kebab"):
    doi: str | None = field(name="DOI", default=None)
    author: str | None = None
    year: str | int | None = None
    volume: str | int | None = None
    first_page: str | int | None = None
    article_title: str | None = None
    unstructured: str | None = None


class _Work(Struct, rename="kebab"):
    type: str | None = None
    title: _Texts = None
    subtitle: _Texts = None
    container_title: _Texts = None
    author: list[_Name] | None = None
    editor: list[_Name] | None = None
    issued: _Date | str | int | None = None
    published: _Date | None = None
    status: str | None = None
    doi: str | None = field(name="DOI", default=None)
    pubmed_id: str | int | None = field(name="PMID", default=None)
    url: str | None = field(name="URL", default=None)
    note: str | None = None
    member: str | int | None = None  # the Crossref member that deposited it
    volume: str | int | None = None
    page: str | int | None = None
    article_number: str | int | None = None
    abstract: str | None = None
    keyword: _Texts = None
    funder: list[_Part] | None = None
    reference: list[_Reference] | None = None
    update_to: list[_Part] | None = None


_decode = msgspec.json.Decoder(_Work).decode


def _recognises(item: dict[str, Any]) -> bool:
    marks = {"issued", "container-title", "DOI"} & item.keys() or isinstance(item.get("author"), list)
    return bool(marks) and "authors" not in item


def _record(text: str) -> Record:
    work = _decode(text)
    when = _date(work.issued) or _date(work.published)
    year = publication_year(when)
    doi = clean_doi(work.doi or "") or clean_doi(
        work.url if "doi.org/" in (work.url or "") and work.url else ""
    )
    is_edited = bool(work.editor) and not work.author and work_type(work.type or "") in WHOLE_VOLUMES
    authors, cut = byline(map(_mention, (work.editor if is_edited else work.author) or ()))
    # A retracted article may be listed as an update of itself.
    notices = [each.type or "" for each in work.update_to or () if clean_doi(each.doi or "") != doi]
    record = Record(
        id=f"crossref:{doi}" if doi and work.member else "",
        source="crossref" if work.member else "csl",
        year=year,
        date=date_in(when, year),
        title=": ".join(filter(None, (_first(work.title), _first(work.subtitle)))),
        doi=doi,
        venue=_first(work.container_title),
        volume=str(work.volume or ""),
        page=first_page(str(work.page or work.article_number or "")),
        source_ids=catalogue_ids(f"PMID:{work.pubmed_id} {work.url} {work.note}"),
        authors=authors,
        byline_cut=cut,
        keywords=split_keywords(
            ";".join(work.keyword) if isinstance(work.keyword, list) else work.keyword or ""
        ),
        abstract=plain(work.abstract or ""),
        type="edited-book" if is_edited else work_type(";".join([work.type or "", *notices])),
        accepted=is_in_press(work.status or "", when),
        funding=funding(
            (each.name or "", grant) for each in work.funder or () for grant in each.award or [""]
        ),
    )
    return identified(_with_references(record, work.reference or []))


def _first(texts: _Texts) -> str:
    return plain(next(iter(texts), "") if isinstance(texts, list) else texts or "")


def _date(date: _Date | str | int | None) -> str:
    if not isinstance(date, _Date):
        return str(date or "")
    parts = next(iter(date.date_parts or ()), [])
    return (
        "-".join(whole_number(str(part)) for part in takewhile(bool, parts)) or date.raw or date.literal or ""
    )


def _mention(name: _Name) -> Mention:
    """Crossref gives a group a `name` and no `family`, so it comes out nameless."""
    surname = " ".join(filter(None, (name.dropping_particle, name.non_dropping_particle, name.family)))
    given = " ".join(filter(None, (name.given, name.suffix)))
    places = name.affiliation or []
    return Mention(
        person_name(surname or name.literal or "", given),
        orcid=clean_orcid(name.orcid or ""),
        affiliations=parse_addresses(
            [places] if isinstance(places, str) else [each.name or "" for each in places]
        ),
    )


def _with_references(record: Record, references: list[_Reference]) -> Record:
    works, hints = [], []
    for each in references:
        year, author = year_in(str(each.year or "")), each.author or ""
        key = citation_key(author, year, str(each.volume or ""), str(each.first_page or ""))
        if (doi := clean_doi(each.doi or "")) or key:
            works.append((key, doi))
        hints += title_hints(each.article_title or "", author, year)
    record.cited_works, record.cited_titles = tuple(works), tuple(hints)
    return add_references(
        record, (each.unstructured for each in references if each.unstructured and not each.doi)
    )


FORMAT = JsonFormat("CSL-JSON or Crossref JSON", _recognises, _record, _Work)
