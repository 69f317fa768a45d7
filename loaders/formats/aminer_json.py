"""AMiner's citation network in its JSON releases, from v10 on."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from loaders.addresses import parse_addresses
from loaders.files.text import plain
from loaders.formats.bylines import byline
from loaders.formats.fields import identified, inverted_text, person_name, publication_year
from loaders.formats.kinds import JsonFormat
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Mention, Record
from loaders.work_types import work_type


class _Author(Struct):
    name: str | None = None
    id: str | int | None = None
    mongo_id: str | None = field(name="_id", default=None)
    orcid: str | None = None
    org: str | None = None
    orgs: list[str] | None = None


class _Named(Struct):
    raw: str | None = None
    name: str | None = None
    name_d: str | None = None


class _Indexed(Struct):
    words: dict[str, list[int]] | None = field(name="InvertedIndex", default=None)


class _Paper(Struct):
    id: str | int | None = None
    mongo_id: str | None = field(name="_id", default=None)
    title: str | None = None
    year: Annotated[float, Meta(multiple_of=1)] | str | None = None
    doi: str | None = None
    venue: _Named | str | None = None
    volume: str | int | None = None
    page_start: str | int | None = None
    authors: list[_Author | str] | None = None
    keywords: list[str] | None = None
    fos: list[_Named | str] | None = None
    references: list[str | int] | None = None
    abstract: str | None = None
    indexed_abstract: _Indexed | str | None = None
    doc_type: str | None = None


_decode = msgspec.json.Decoder(_Paper).decode


def _recognises(item: dict[str, Any]) -> bool:
    authors = item.get("authors")
    first_author = authors[0] if isinstance(authors, list) and authors else None
    return (
        bool({"n_citation", "fos", "indexed_abstract", "v12_id"} & item.keys())
        or ("_id" in item and "id" not in item and "title" in item)
        or isinstance(item.get("venue"), dict)
        or (isinstance(first_author, dict) and "org" in first_author)
    )


def _record(text: str) -> Record:
    paper = _decode(text)
    paper_id = paper.id or paper.mongo_id
    authors, cut = byline(map(_mention, paper.authors or ()))
    indexed = paper.indexed_abstract
    subjects = paper.keywords or map(_name, paper.fos or ())
    return identified(
        Record(
            id=f"aminer:{paper_id}" if paper_id else "",
            source="aminer",
            year=publication_year(paper.year if isinstance(paper.year, str) else int(paper.year or 0)),
            title=plain(paper.title or ""),
            doi=clean_doi(paper.doi or ""),
            venue=_name(paper.venue or ""),
            volume=str(paper.volume or ""),
            page=str(paper.page_start or ""),
            authors=authors,
            byline_cut=cut,
            keywords=tuple(filter(None, subjects)),
            references=tuple(f"aminer:{each}" for each in paper.references or ()),
            abstract=plain(paper.abstract or "")
            or inverted_text(indexed.words if isinstance(indexed, _Indexed) else None),
            type="article" if paper.doc_type == "Journal" else work_type(paper.doc_type or ""),
        )
    )


def _name(value: _Named | str) -> str:
    return plain(value if isinstance(value, str) else value.raw or value.name or value.name_d or "")


def _mention(author: _Author | str) -> Mention:
    if isinstance(author, str):
        return Mention(person_name(author))
    author_id = author.id or author.mongo_id
    return Mention(
        person_name(author.name or ""),
        orcid=clean_orcid(author.orcid or ""),
        source_ids=(f"aminer:{author_id}",) if author_id else (),
        affiliations=parse_addresses(author.orgs or [(author.org or "").replace("#TAB#", "")]),
    )


FORMAT = JsonFormat("AMiner JSON", _recognises, _record, _Paper)
