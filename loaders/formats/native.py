"""Collabcast's own JSON Lines, as `export` writes them. Its ids are kept as they are."""

from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from loaders.countries import clean_state, country_code
from loaders.errors import InputError
from loaders.files.text import without_emails
from loaders.formats.bylines import byline
from loaders.formats.fields import date_in, publication_year
from loaders.formats.funding import funding
from loaders.formats.kinds import JsonFormat
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import UNNAMED_AUTHOR, Affiliation, Mention, Record
from loaders.work_types import work_type

MOST_AUTHORS = 10_000

_Int64 = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class _Affiliation(Struct, frozen=True, gc=False):
    name: str | None = None
    city: str | None = None
    state: str | None = None
    country: str | None = None
    source_id: str | None = None
    parent_id: str | None = None
    parent_name: str | None = None


class _Author(Struct, gc=False):
    name: str
    id: str | int | float | None = None
    orcid: str | None = None
    source_ids: tuple[str, ...] | None = None
    aliases: tuple[str, ...] | None = None
    affiliations: list[_Affiliation | str] | None = None
    hidden: bool | None = None


class _Funding(Struct, gc=False):
    funder: str | None = None
    grant: str | int | None = None


class _Paper(Struct, gc=False):
    id: str | int | float
    year: int | float | str | None = None
    date: str | None = None
    title: str | None = None
    doi: str | None = None
    venue: str | None = None
    volume: str | int | None = None
    page: str | int | None = None
    source_ids: tuple[str, ...] | None = None
    authors: list[_Author | str] | None = None
    author_count: Annotated[int, msgspec.Meta(le=MOST_AUTHORS)] | None = None
    byline_cut: bool | None = None
    affiliations: list[_Affiliation | str] | None = None
    keywords: tuple[str, ...] | None = None
    references: list[str | int | float] | None = None
    reference_hashes: tuple[_Int64, ...] | None = None
    abstract: str | None = None
    type: str | None = None
    accepted: bool | None = None
    funding: list[_Funding] | None = None
    organisations: tuple[str, ...] | None = None


_decode = msgspec.json.Decoder(_Paper).decode


def _recognises(item: dict[str, Any]) -> bool:
    return "authors" in item or ("id" in item and bool({"year", "title", "references"} & item.keys()))


def _record(text: str) -> Record:
    paper = _decode(text)
    if not str(paper.id).strip():
        raise InputError('The "id" is empty. Give each paper an id of its own.')
    year = _year(paper.year) or publication_year(paper.date)
    references = tuple(map(_id, paper.references or ()))
    authors, cut = byline(map(_mention, paper.authors or ()))
    erased = range(len(authors), paper.author_count or 0)
    return Record(
        id=_id(paper.id),
        source="native",
        year=year,
        date=date_in(paper.date or "", year),
        title=paper.title or "",
        doi=clean_doi(paper.doi) if paper.doi else _doi_used_as(str(paper.id)),
        venue=paper.venue or "",
        volume=str(paper.volume or ""),
        page=str(paper.page or ""),
        source_ids=paper.source_ids or (),
        authors=(*authors, *(Mention(UNNAMED_AUTHOR) for _ in erased)),
        byline_cut=cut or bool(paper.byline_cut),
        affiliations=tuple(map(_affiliation, paper.affiliations or ())),
        keywords=paper.keywords or (),
        references=references,
        reference_hashes=paper.reference_hashes or (),
        abstract=paper.abstract or "",
        type=work_type(paper.type or ""),
        accepted=bool(paper.accepted),
        funding=funding((each.funder or "", str(each.grant or "")) for each in paper.funding or ()),
        organisations=paper.organisations or (),
    )


def _id(value: str | int | float) -> str:
    """Data frames write the id 7 as 7.0 in a column that has gaps."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _doi_used_as(paper_id: str) -> str:
    return clean_doi(paper_id) if paper_id.startswith(("10.", "https://doi.org/")) else ""


def _year(value: int | float | str | None) -> int | None:
    if value and not _id(value).strip().isdecimal():
        raise InputError(
            f'The "year" {value!r:.40} is not a year. Write four digits, or null if it is unknown.'
        )
    return publication_year(value)


def _mention(author: _Author | str) -> Mention:
    if isinstance(author, str):
        author = _Author(author)
    name = without_emails(author.name.strip())
    if not name:
        raise InputError('An author\'s "name" is empty. Name the author or remove the entry.')
    return Mention(
        name,
        "" if author.id is None else _id(author.id),
        clean_orcid(author.orcid) if author.orcid else "",
        author.source_ids or (),
        author.aliases or (),
        tuple(map(_affiliation, author.affiliations)) if author.affiliations else (),
        bool(author.hidden),
    )


@lru_cache(maxsize=1 << 16)
def _affiliation(given: _Affiliation | str) -> Affiliation:
    if isinstance(given, str):
        given = _Affiliation(given)
    country = country_code(given.country) if given.country else ""
    state = clean_state(country, given.state) if given.state else ""
    return Affiliation(
        without_emails(given.name or ""),
        given.city or "",
        state,
        country,
        given.source_id or "",
        given.parent_id or "",
        given.parent_name or "",
    )


FORMAT = JsonFormat("native JSON Lines", _recognises, _record, _Paper)
