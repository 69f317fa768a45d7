"""OpenAlex works: API pages, single works and snapshot lines."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from loaders.addresses import parse_address, parse_addresses
from loaders.countries import country_code
from loaders.errors import InputError
from loaders.files.text import plain
from loaders.formats.bylines import byline
from loaders.formats.fields import catalogue_ids, date_in, inverted_text, person_name, publication_year
from loaders.formats.funding import funding
from loaders.formats.kinds import JsonFormat
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Affiliation, Funding, Mention, Record
from loaders.work_types import work_type

LISTED_AUTHORS = 100  # lists of works stop here, and do not always say so

_STRAY_SHARE = 0.03  # new keywords that are all proper names look like old ones
_WORK_ID = re.compile(r"(?:https?://openalex\.org/)?([Ww]\d+)")
_NOBODY = ("A9999999999", "A5317838346")  # "unresolved" and "deleted"


class _Named(Struct):
    id: str | None = None
    display_name: str | None = None
    orcid: str | None = None
    ror: str | None = None
    country_code: str | None = None
    score: float | None = None


class _Address(Struct):
    raw_affiliation_string: str | None = None
    institution_ids: list[str | None] | None = None


class _Authorship(Struct):
    author: _Named | None = None
    raw_author_name: str | None = None
    institutions: list[_Named] | None = None
    affiliations: list[_Address] | None = None
    raw_affiliation_strings: list[str] | None = None


class _Location(Struct):
    source: _Named | None = None


class _Biblio(Struct):
    volume: str | None = None
    first_page: str | None = None


class _Ids(Struct):
    pmid: str | None = None


class _Award(Struct):
    funder_display_name: str | None = None
    funder_award_id: str | None = None
    award_id: str | None = None  # its name under `grants`


class _Work(Struct):
    id: str
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    publication_year: int | None = None
    publication_date: str | None = None
    ids: _Ids | None = None
    primary_location: _Location | None = None
    biblio: _Biblio | None = None
    authorships: list[_Authorship] | None = None
    is_authors_truncated: bool | None = None
    keywords: list[_Named] | None = None
    topics: list[_Named] | None = None
    concepts: list[_Named] | None = None
    referenced_works: list[str] | None = None
    type: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    funders: list[_Named] | None = None
    awards: list[_Award] | None = None
    grants: list[_Award] | None = None


# Files saved earlier hold these, but the API has removed or deprecated them.
_FORMER_FIELDS = ("is_authors_truncated", "concepts", "grants")
WORK_FIELDS = tuple(field for field in _Work.__struct_fields__ if field not in _FORMER_FIELDS)

_decode = msgspec.json.Decoder(_Work, strict=False).decode


def work_id(text: str) -> str:
    found = _WORK_ID.fullmatch(text.strip())
    if not found:
        raise InputError(f"{text!r:.60} is not the id of an OpenAlex work. Export works, not other entities.")
    return f"openalex:{found[1].upper()}"


def mention(author_id: str, name: str, printed_name: str, orcid: str) -> Mention:
    """An entry that OpenAlex could not tie to a person keeps its printed name, and no id."""
    author_id = author_id.rpartition("/")[2]
    name, printed_name = person_name(name), person_name(printed_name)
    if author_id in _NOBODY:
        return Mention(printed_name)
    return Mention(
        name or printed_name,
        orcid=clean_orcid(orcid),
        source_ids=(f"openalex:{author_id}",) if author_id else (),
        aliases=(printed_name,) if name and printed_name not in ("", name) else (),
    )


def institution(name: str, ror: str, country: str, address: str = "") -> Affiliation:
    """City and state are only in the printed address."""
    place, country = parse_address(address) or Affiliation(), country_code(country)
    if country and place.country != country:
        place = Affiliation(country=country)
    source_id = f"ror:{ror.rpartition('/')[2]}" if ror else ""
    return Affiliation(plain(name), place.city, place.state, place.country, source_id)


def mixed_vocabularies(records: Iterable[Record]) -> list[str]:
    """A warning if the records hold keywords from before and after OpenAlex replaced them all.

    No field says which. The old ones begin with a capital, as "Salt marsh", and the new ones do not.
    """
    old = new = 0
    for keywords in (
        record.keywords for record in records if record.source == "openalex" and record.keywords
    ):
        lower = sum(keyword[:1].islower() for keyword in keywords)
        new += 2 * lower > len(keywords)
        # Topics, which stand in for missing keywords, have capitals throughout.
        old += not lower and any(keyword[1:].islower() for keyword in keywords)
    if min(old, new) <= _STRAY_SHARE * (old + new):
        return []
    return [
        f"OpenAlex replaced its keywords on 2026-09-29, and the data now mixes the old ones ({old:,} records) with "
        f"the new ({new:,}), so people on one subject may seem to share none. Fetch the older works again, and "
        "remove their earlier import."
    ]


def _recognises(item: dict[str, Any]) -> bool:
    is_work = str(item.get("id")).startswith("https://openalex.org/W")
    return "authorships" in item or (is_work and "authors" not in item)


def _record(text: str) -> Record:
    work = _decode(text)
    year = publication_year(work.publication_year)
    authorships = work.authorships or []
    authors, cut = byline(map(_author, authorships))
    truncated = work.is_authors_truncated
    source = work.primary_location.source if work.primary_location else None
    biblio = work.biblio or _Biblio()
    subjects = work.keywords or work.topics or [each for each in work.concepts or () if each.score != 0]
    return Record(
        id=work_id(work.id),
        source="openalex",
        year=year,
        date=date_in(work.publication_date or "", year),
        title=plain(work.title or work.display_name or ""),
        doi=clean_doi(work.doi or ""),
        venue=plain(source.display_name or "") if source else "",
        volume=biblio.volume or "",
        page=biblio.first_page or "",
        source_ids=catalogue_ids(work.ids.pmid or "") if work.ids else (),
        authors=authors,
        byline_cut=cut or (len(authorships) == LISTED_AUTHORS if truncated is None else truncated),
        keywords=tuple(each.display_name for each in subjects if each.display_name),
        references=tuple(map(work_id, work.referenced_works or ())),
        abstract=inverted_text(work.abstract_inverted_index),
        type=work_type(work.type or ""),
        funding=_funding(work),
    )


def _funding(work: _Work) -> tuple[Funding, ...]:
    awards = work.awards or work.grants or []
    numbered = [
        (each.funder_display_name or "", each.funder_award_id or each.award_id or "") for each in awards
    ]
    return funding(numbered + [(each.display_name or "", "") for each in work.funders or ()])


def _author(entry: _Authorship) -> Mention:
    author = entry.author or _Named()
    found = mention(
        author.id or "", author.display_name or "", entry.raw_author_name or "", author.orcid or ""
    )
    printed = entry.raw_affiliation_strings or []
    addresses = {
        institution_id: address.raw_affiliation_string or ""
        for address in entry.affiliations or ()
        for institution_id in address.institution_ids or ()
    }
    only_address = printed[0] if len(printed) == 1 else ""
    known = [
        institution(
            each.display_name, each.ror or "", each.country_code or "", addresses.get(each.id, only_address)
        )
        for each in entry.institutions or ()
        if each.display_name
    ]
    found.affiliations = tuple(dict.fromkeys(known)) or parse_addresses(printed)
    return found


FORMAT = JsonFormat("OpenAlex JSON", _recognises, _record, _Work)
