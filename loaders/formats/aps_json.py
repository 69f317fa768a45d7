"""American Physical Society articles: the data set's files and the API's pages."""

from typing import Any

import msgspec
from msgspec import Struct

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.text import plain, words
from loaders.formats.bylines import byline
from loaders.formats.fields import date_in, person_name, publication_year
from loaders.formats.funding import funding
from loaders.formats.kinds import JsonFormat
from loaders.identifiers import clean_doi
from loaders.records import Mention, Record
from loaders.work_types import work_type


class _Part(Struct):
    """Any of the small objects: a title has a value, a journal a name, a subject a label."""

    id: str | None = None
    name: str | None = None
    value: str | None = None
    label: str | None = None
    number: str | int | None = None


class _Author(Struct, rename="camel"):
    type: str = "Person"
    name: str | None = None
    firstname: str | None = None
    surname: str | None = None
    affiliation_ids: list[str] | None = None


class _Physh(Struct):
    concepts: list[_Part | str] | None = None


class _Schemes(Struct, rename="camel"):
    subject_areas: list[_Part] | None = None
    physh: _Physh | None = None


class _Funder(Struct, rename="camel"):
    funder_name: str | None = None
    awards: list[str] | None = None


class _Article(Struct, rename="camel"):
    id: str
    date: str | None = None
    title: _Part | None = None
    journal: _Part | None = None
    volume: _Part | None = None
    page_start: str | int | None = None
    authors: list[_Author] | None = None
    affiliations: list[_Part] | None = None
    classification_schemes: _Schemes | None = None
    abstract: _Part | None = None
    article_type: str | None = None
    fundings: list[_Funder] | None = None


_decode = msgspec.json.Decoder(_Article).decode


def _recognises(item: dict[str, Any]) -> bool:
    return "articleType" in item or (isinstance(item.get("title"), dict) and "journal" in item)


def _record(text: str) -> Record:
    article = _decode(text)
    doi = clean_doi(article.id)
    if not doi:
        raise InputError('The article\'s "id" is not a DOI. Download it again from the APS.')
    year = publication_year(article.date)
    addresses = {each.id: each.name for each in article.affiliations or () if each.name}
    authors, cut = byline((_mention(author, addresses) for author in article.authors or ()), split=False)
    return Record(
        id=f"aps:{doi}",
        source="aps",
        year=year,
        date=date_in(article.date or "", year),
        title=plain((article.title or _Part()).value or ""),
        doi=doi,
        venue=plain((article.journal or _Part()).name or ""),
        volume=str((article.volume or _Part()).number or ""),
        page=str(article.page_start or ""),
        authors=authors,
        byline_cut=cut,
        keywords=_subjects(article.classification_schemes or _Schemes()),
        abstract=plain((article.abstract or _Part()).value or ""),
        type=work_type(article.article_type or ""),
        funding=funding(
            (each.funder_name or "", grant)
            for each in article.fundings or ()
            for grant in each.awards or [""]
        ),
    )


def _mention(author: _Author, addresses: dict[str | None, str]) -> Mention:
    if words(author.type) != ("person",):
        return Mention("")
    name = (
        person_name(author.surname, author.firstname or "")
        if author.surname
        else person_name(author.name or "")
    )
    own = [addresses[each] for each in author.affiliation_ids or () if each in addresses]
    return Mention(name, affiliations=parse_addresses(own))


def _subjects(schemes: _Schemes) -> tuple[str, ...]:
    """The API gives PhySH concepts by id alone. Such an id still shows which papers share a subject."""
    concepts = (schemes.physh or _Physh()).concepts or []
    parts = [_Part(id=each) if isinstance(each, str) else each for each in concepts] + (
        schemes.subject_areas or []
    )
    labels = (plain(each.label or "") or (f"physh {each.id}" if each.id else "") for each in parts)
    return tuple(dict.fromkeys(filter(None, labels)))


FORMAT = JsonFormat("APS article JSON", _recognises, _record, _Article)
