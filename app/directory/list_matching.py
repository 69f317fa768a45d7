"""Whom one mention in a list means, by its id, name, institution and country."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from app.contracts.lists import Candidate
from app.core.layers.corpus import UNKNOWN
from app.directory.institutions import institutions_of
from app.directory.name_fit import NAMES_CACHED, Fit
from app.directory.search import directory_of
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.addresses import names_institution
from loaders.countries import country_name, country_named
from loaders.files.text import fold
from loaders.identifiers import clean_orcid
from loaders.identity.institutions.names import read_name
from loaders.identity.likeness import without_titles
from loaders.identity.name_lists import COMMON_SURNAMES
from loaders.identity.names import parse_name, rotated

CANDIDATES_NAMED = 5
_LATTES_ID = re.compile(r"(?:\S*lattes\.cnpq\.br/)?(\d{16})")


@dataclass
class Mention:
    """One person, as a list gives them."""

    text: str
    name: str = ""
    id: str = ""
    institution: str = ""
    country: str = ""  # an ISO 3166 code
    is_own_place: bool = True  # False where the place is the row's, and may be only its first person's
    label: str = ""
    capacity: str = ""
    row: int = 0
    column: int = 0

    @property
    def key(self) -> str:
        return " | ".join(filter(None, [self.name or self.text, self.institution]))


class Listed(NamedTuple):
    text: str  # as it was given
    name: str  # empty where only an id was given
    candidates: list[int]  # the one who is meant, or those who may be
    is_sure: bool = True  # False where even a sole candidate is in doubt
    doubt: str = ""  # why there is no author
    others: tuple[int, ...] = ()  # those whom the name fits less well
    label: str = ""
    institution: str = ""
    country: str = ""
    is_own_place: bool = True
    orcid: str = ""
    capacity: str = ""
    row: int = 0
    key: str = ""

    @property
    def author(self) -> int | None:
        return self.candidates[0] if self.is_sure and len(self.candidates) == 1 else None


class Places(NamedTuple):
    institutions: set[int]  # wholes
    countries: set[str]


class Knowledge:
    """What the loaded data says of the texts in lists."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.directory, self._institutions = directory_of(snapshot), institutions_of(snapshot)
        self.is_surname = self.directory.names.is_surname
        self.fit = lru_cache(NAMES_CACHED)(self._fit)
        self.wholes = lru_cache(NAMES_CACHED)(self._wholes)
        self.resembled = lru_cache(NAMES_CACHED)(self._resembled)

    def ids(self, text: str) -> list[int]:
        """Those whose id, former id, ORCID or Lattes number this is."""
        if (holders := self.holders(text)) or len(text) < 16:
            return holders
        lattes = _LATTES_ID.fullmatch(text)
        return (self.holders(f"lattes:{lattes[1]}") if lattes else []) or self.holders(clean_orcid(text))

    def holders(self, key: str) -> list[int]:
        """Those who have or had exactly this id. Every cell is looked up, so it is by hash."""
        hashes, authors, is_current = self._id_hashes
        start, stop = hashes.searchsorted(hash(key)), hashes.searchsorted(hash(key), "right")
        return sorted(
            set(authors[start : start + 1 if start < stop and is_current[start] else stop].tolist())
        )

    def is_person(self, text: str) -> bool:
        return bool(self.ids(text)) or self.fit(text) >= Fit.WEAK

    def goes_by(self, author_id: str, name: str) -> bool:
        return not set(self.ids(author_id)).isdisjoint(self.directory.fits(name))

    def is_institution(self, text: str) -> bool:
        return names_institution(text) or (" " in text and bool(self.wholes(text)))

    def is_vague(self, text: str) -> bool:
        """Whether any institution could have a part of this name, as with "Department of Biology"."""
        return not self.wholes(text) and all(read_name(part).is_generic for part in re.split(r"[;,]", text))

    def is_place(self, text: str) -> bool:
        return fold(text) in self._cities or bool(country_named(text))

    def candidates(self, authors: Collection[int]) -> list[Candidate]:
        return [Candidate(**self.directory.table.row(author, named=True)) for author in authors]

    def places_of(self, author: int) -> Places:
        """Everywhere that the records ever put them."""
        authors, wholes, countries = self._addresses
        start, stop = np.searchsorted(authors, np.array([author, author + 1], authors.dtype))
        return Places(set(wholes[start:stop].tolist()) - {UNKNOWN}, set(countries[start:stop]) - {None})

    def orcid_of(self, author: int) -> str:
        return clean_orcid(self._snapshot.authors["orcid"][author] or "")

    def _fit(self, text: str) -> Fit:
        return max(self.directory.names.fits(text).values(), default=Fit.NONE)

    def _wholes(self, text: str) -> set[int]:
        return {whole for part in [text, *institutions_in(text)] for whole in self._institutions.named(part)}

    def _resembled(self, text: str) -> set[int]:
        """The wholes so named, or else those whose names hold the words."""
        return self.wholes(text) or set(self._institutions.whole[self._institutions.matching(text)].tolist())

    @cached_property
    def _id_hashes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        ids, aliases = self._snapshot.authors["id"], self.directory.tables["aliases"]
        hashes = np.fromiter(map(hash, [*ids.to_list(), *aliases["key"].to_list()]), np.int64)
        order = np.argsort(hashes, kind="stable")
        return (
            hashes[order],
            np.concatenate([np.arange(len(ids)), aliases["author"]])[order],
            order < len(ids),
        )

    @cached_property
    def _cities(self) -> set[str]:
        return set(map(fold, self._snapshot.institutions["city"].drop_nulls().unique()))

    @cached_property
    def _addresses(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        snapshot = self._snapshot
        numbers = snapshot.institutions.select(cv_institution="id").with_row_index("target")
        on_cvs = snapshot.authors.with_row_index("source").join(numbers, "cv_institution")
        dated = snapshot.tables["AFFILIATED_WITH"].select("source", "target", "country")
        both = pl.concat([dated, on_cvs.select("source", "target", country="cv_country").cast(dated.schema)])
        sources, targets, countries = (column.to_numpy() for column in both.unique().sort("source"))
        return sources, self._institutions.whole[targets], countries


@per_version
def knowledge_of(snapshot: Snapshot) -> Knowledge:
    return Knowledge(snapshot)


def institutions_in(text: str) -> list[str]:
    return [part.strip() for part in re.split(r";|\s/\s", text) if part.strip()]


def identify(known: Knowledge, mention: Mention, meant: str | None = None) -> Listed:
    """`meant` is the id that the user gave for this mention, or "" for someone who is not loaded."""
    entry = Listed(
        mention.text,
        without_titles(mention.name),
        [],
        label=mention.label,
        institution=mention.institution,
        country=mention.country,
        is_own_place=mention.is_own_place,
        orcid=clean_orcid(mention.id),
        capacity=mention.capacity,
        row=mention.row,
        key=mention.key,
    )
    if meant == "":
        return entry._replace(doubt="Said to be no one in the loaded data.")
    if holders := known.ids(meant or mention.id):
        fits = known.directory.fits(mention.name) if mention.name and not meant else dict.fromkeys(holders)
        if named := [author for author in holders if author in fits]:
            return _as_one_of(known, entry, named)
        best = [author for author, fit in fits.items() if fit and fit == known.fit(mention.name)]
        return _doubted(known, entry, [*holders, *best], "The id and the name are of different people.")
    if meant:
        return entry._replace(doubt=f"No one has the id {meant}, which was said to be meant.")
    if fits := known.directory.fits(mention.name):
        return _by_name(known, entry, fits)
    return entry._replace(doubt="Matches no one.")


def _by_name(known: Knowledge, entry: Listed, fits: dict[int, Fit]) -> Listed:
    places = {author: known.places_of(author) for author in fits if entry.institution or entry.country}
    objections = {author: _objection(known, entry, author, places.get(author)) for author in fits}
    open_ones = [author for author in fits if not objections[author]]
    wanted = known.resembled(entry.institution) if entry.institution else set()
    at_institution = [one for one in open_ones if wanted and wanted & places[one].institutions]
    in_country = [one for one in open_ones if entry.country and entry.country in places[one].countries]
    if not (entry.is_own_place or parse_name(entry.name).is_full):
        at_institution = in_country = []  # "M. Rossi" beside the host of someone else's proposal
    backed = [one for one in at_institution if fits[one] >= Fit.WEAK] or [
        one for one in in_country if fits[one] >= Fit.INITIALS
    ]
    without_orcid = [
        one for one in fits if entry.orcid and fits[one] >= Fit.CLOSE and not known.orcid_of(one)
    ]
    pool = backed or without_orcid or list(fits)
    best = max(fits[author] for author in pool)
    chosen = known.directory.by_papers(author for author in pool if fits[author] == best)
    chosen = [one for one in chosen if not _is_turned_copy(known, one, chosen[0])]
    floor = Fit.WEAK if best >= Fit.CLOSE else min(best, Fit.MISPRINT)
    others = [one for one in (open_ones if backed else fits) if fits[one] >= floor and one not in chosen]
    entry = entry._replace(others=tuple(sorted(others, key=lambda author: (-fits[author], author))))
    if len(chosen) > 1:
        return _as_one_of(known, entry, chosen)
    [author] = chosen
    if objections[author]:
        return _doubted(known, entry, chosen, objections[author])
    name = parse_name(known.directory.table["name"][author])
    is_rare = not COMMON_SURNAMES.issuperset(name.surname)
    is_enough = (best == Fit.WEAK and not name.is_crowded) or (best > Fit.PART and is_rare)
    if best >= Fit.INITIALS or (author in at_institution and is_enough):
        return entry._replace(candidates=chosen)
    return _doubted(known, entry, chosen, _WHY_UNSURE[best])


def _is_turned_copy(known: Knowledge, author: int, main: int) -> bool:
    """A journal that took a given name for the surname makes no namesake. The copy is still screened."""
    names = (parse_name(known.directory.table["name"][one]) for one in (author, main))
    return rotated(*names) and bool(known.places_of(author).institutions & known.places_of(main).institutions)


_WHY_UNSURE = {
    Fit.PART: "Only a part of a name is given.",
    Fit.MISPRINT: "No one is spelled so.",
    Fit.LOOSE: "No one has just these given names.",
    Fit.WEAK: "The name agrees only in part.",
}


def _objection(known: Knowledge, entry: Listed, author: int, places: Places | None) -> str:
    """What in the row speaks against this author."""
    if entry.orcid and known.orcid_of(author):
        return "The record of that name has another ORCID."
    if places is None or not entry.is_own_place:
        return ""
    if entry.institution and places.institutions and not known.is_vague(entry.institution):
        if known.resembled(entry.institution) & places.institutions:
            return ""
        return f"No record of that name has an address at {entry.institution}."
    if entry.country and places.countries and entry.country not in places.countries:
        return f"No record of that name has an address in {country_name(entry.country)}."
    return ""


def _as_one_of(known: Knowledge, entry: Listed, authors: list[int]) -> Listed:
    doubt = f"Could be {len(authors):,} people: {_lines(known, authors)}." if len(authors) > 1 else ""
    return entry._replace(candidates=authors, doubt=doubt)


def _doubted(known: Knowledge, entry: Listed, authors: list[int], why: str) -> Listed:
    lines = _lines(known, [*authors, *entry.others])
    return entry._replace(candidates=authors, is_sure=False, doubt=f"{why} Could be {lines}.")


def _lines(known: Knowledge, authors: list[int]) -> str:
    named = "; ".join(one.line() for one in known.candidates(authors[:CANDIDATES_NAMED]))
    more = len(authors) - CANDIDATES_NAMED
    return f"{named}; and {more:,} more" if more > 0 else named
