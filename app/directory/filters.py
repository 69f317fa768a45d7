"""Who passes a filter."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
import polars as pl

from app.contracts.answers import Person
from app.contracts.errors import RequestError
from app.contracts.filters import PeopleFilter
from app.core.arrays import Ints, Mask
from app.core.layers.corpus import Period
from app.directory import places
from app.directory.funders import awards, funded_by
from app.directory.institutions import institutions_of
from app.directory.lists import Listed, match_list
from app.directory.search import directory_of
from app.directory.topics import topic_index
from app.workspace.caches import per_question
from app.workspace.snapshot import Snapshot
from loaders.files.text import words

NAMES_IN_A_NOTE, MATCHES_IN_A_NOTE = 10, 5


def select(snapshot: Snapshot, people_filter: PeopleFilter, period: Period, *, with_cv: bool = False) -> Mask:
    """The visible authors who pass, as of the period's end. `with_cv` is as in `places.addresses`."""
    passing = conditions(snapshot, people_filter, period, with_cv=with_cv).values()
    return reduce(np.logical_and, passing, directory_of(snapshot).visible.copy())


def conditions(
    snapshot: Snapshot, people_filter: PeopleFilter, period: Period, *, with_cv: bool = False
) -> dict[str, Mask]:
    """Who passes each field that is given."""

    asked = people_filter.conditions().items()
    return {field: _passing(snapshot, field, value, period, with_cv) for field, value in asked}


@per_question
def _passing(snapshot: Snapshot, field: str, value: Any, period: Period, with_cv: bool) -> Mask:
    if field not in places.PLACE_FIELDS:
        return _TESTS[field](snapshot, value, period)
    known = places.addresses(snapshot, period.last, with_cv=with_cv)
    return places.mask_of(snapshot, known.filter(places.at_place(snapshot, known, field, value))["author"])


def filter_notes(snapshot: Snapshot, people_filter: PeopleFilter) -> list[str]:
    """What loose words matched, and what became of the entries of `only` and `exclude` that name no one person."""
    notes = []
    for text in people_filter.institution:
        notes += _matched(text, "institutions", _institutions_meant(snapshot, text))
    for text in people_filter.funder:
        notes += _matched(text, "names of funders", funded_by(snapshot, text).funders)
    for lines, name, fate in (
        (people_filter.only, "keep", "so none of them was kept"),
        (people_filter.exclude, "leave out", "so all of them were left out"),
    ):
        open_entries = [one for one in _listed(snapshot, *lines) if one.author is None] if lines else []
        for ambiguous, verdict in ((False, "match no one"), (True, f"could be several people, {fate}")):
            if texts := [one.text for one in open_entries if bool(one.candidates) == ambiguous]:
                more = f" and {len(texts) - NAMES_IN_A_NOTE:,} more" if len(texts) > NAMES_IN_A_NOTE else ""
                notes.append(
                    f"On the list to {name}, these {verdict}: {'; '.join(texts[:NAMES_IN_A_NOTE])}{more}."
                )
    return notes


@per_question
def _institutions_meant(snapshot: Snapshot, text: str) -> list[str]:
    """The most often given first. A part goes unsaid where its whole is among them."""
    rows = np.array(institutions_of(snapshot).matching(text), np.int64)
    wholes = snapshot.wholes[rows]
    rows = rows[(wholes == rows) | ~np.isin(wholes, rows)]
    uses = np.bincount(snapshot.tables["AFFILIATED_WITH"]["target"], minlength=len(snapshot.institutions))
    return snapshot.institutions["name"].gather(rows[np.argsort(-uses[rows], kind="stable")]).to_list()


def _matched(text: str, what: str, names: list[str]) -> list[str]:
    more = f"; and {len(names) - MATCHES_IN_A_NOTE:,} more" if len(names) > MATCHES_IN_A_NOTE else ""
    said = f"“{text}” matches {len(names):,} {what}: {'; '.join(names[:MATCHES_IN_A_NOTE])}{more}."
    return [said] if len(names) > 1 else []


def people_as_filtered(
    snapshot: Snapshot, authors: list[int], people_filter: PeopleFilter, period: Period
) -> list[Person]:
    """Someone with several addresses, or who has since moved, is shown at the one that passed the filter."""
    people = directory_of(snapshot).people(authors)
    asked = {
        field: texts for field, texts in people_filter.conditions().items() if field in places.PLACE_FIELDS
    }
    if not asked:
        return people

    shown = _passing_addresses(snapshot, tuple(asked.items()), period)
    for person, row in zip(people, np.searchsorted(shown["author"].to_numpy(), authors), strict=True):
        _, person.country, person.institution = shown.row(int(row))
    return people


@per_question
def _passing_addresses(
    snapshot: Snapshot, asked: tuple[tuple[str, Any], ...], period: Period
) -> pl.DataFrame:
    known = places.addresses(snapshot, period.last, with_cv=places.reaches_present(snapshot, period))
    passed = pl.sum_horizontal(places.at_place(snapshot, known, *condition) for condition in asked)
    best = known.filter(passed > 0).sort(pl.col("author"), -passed.cast(pl.Int32), maintain_order=True)
    return best.select("author", "country", name=snapshot.institutions["name"].gather(best["unit"]))


def published_in(snapshot: Snapshot, period: Period) -> Mask:
    """Who has a paper of any size in the period."""
    return _authors_of(snapshot, np.flatnonzero(period.holds(snapshot.corpus.year)))


@per_question
def _listed(snapshot: Snapshot, *lines: str) -> list[Listed]:
    return match_list(snapshot, lines)


def _needs_cvs(found: bool, what: str) -> None:
    if not found:
        raise RequestError(f"The loaded data gives no {what}. Load Lattes CVs that do, or do without it.")


def areas_meant(snapshot: Snapshot, text: str) -> list[int]:
    """The area with this name, or else all whose names hold its words."""
    names, works_in = snapshot.tables["Area"]["name"], snapshot.tables["WORKS_IN"]
    _needs_cvs(len(works_in) > 0, "knowledge areas")
    wanted = words(text)
    found = [area for area, name in enumerate(names) if words(name) == wanted] or [
        area for area, name in enumerate(names) if wanted and set(wanted) <= set(words(name))
    ]
    if not found:
        places.refuse(f"No one has the area '{text}'.", "area", names.gather(works_in["target"]))
    return found


def _area(snapshot: Snapshot, texts: Sequence[str], period: Period) -> Mask:
    areas = [area for text in texts for area in areas_meant(snapshot, text)]
    return places.mask_of(
        snapshot, snapshot.tables["WORKS_IN"].filter(pl.col("target").is_in(areas))["source"]
    )


def _funder(snapshot: Snapshot, texts: Sequence[str], period: Period) -> Mask:
    dated = period.holds(snapshot.corpus.year)
    known = awards(snapshot)
    known = known.filter(dated[known["paper"].to_numpy()])
    if known.is_empty():
        raise RequestError(
            f"No loaded paper of {period} names a funder. Load records that have funding details, or do "
            "without it. Files loaded by an earlier version get theirs when they are loaded again."
        )
    found = []
    for text in texts:
        papers = funded_by(snapshot, text).papers
        if not dated[papers].any():
            funders = known["funder"].filter(known["funder"] != "")
            places.refuse(f"No paper of {period} names the funder or grant '{text}'.", "funder", funders)
        found.append(papers[dated[papers]])
    return _authors_of(snapshot, np.concatenate(found))


def _authors_of(snapshot: Snapshot, papers: Ints) -> Mask:
    return places.mask_of(snapshot, pl.Series(snapshot.corpus.bylines[papers].indices))


def _topic(snapshot: Snapshot, texts: Sequence[str], period: Period) -> Mask:
    found = []
    for text in texts:
        papers = topic_index(snapshot).papers_on(text, period).papers
        if not len(papers):
            raise RequestError(f"No keyword or title of {period} holds '{text}'. Try fewer or broader words.")
        found.append(papers)
    return _authors_of(snapshot, np.concatenate(found))


def _phd(snapshot: Snapshot, _: bool, period: Period) -> Mask:
    years = snapshot.authors["phd_year"]
    _needs_cvs(years.null_count() < len(years), "completed PhDs")
    return (years <= period.last).fill_null(False).to_numpy()


def _cv_owners(snapshot: Snapshot, _: bool, period: Period) -> Mask:
    owners = snapshot.authors["has_cv"].fill_null(False)
    _needs_cvs(owners.any(), "CV owners")
    return owners.to_numpy()


def _active_within(snapshot: Snapshot, years: int, period: Period) -> Mask:
    return published_in(snapshot, Period(snapshot.now_in(period) - years + 1, period.last))


def _career_age_between(snapshot: Snapshot, least: float, most: float, period: Period) -> Mask:
    """Someone whose first paper is in press, and dated next year, has just begun."""
    first_years = directory_of(snapshot).table["first_year"]
    ages = (snapshot.now_in(period) - first_years).clip(0).set(first_years > period.last, None)
    return ages.is_between(least, most).fill_null(False).to_numpy()


def _only(snapshot: Snapshot, lines: Sequence[str], period: Period) -> Mask:
    authors = [one.author for one in _listed(snapshot, *lines) if one.author is not None]
    if not authors:
        raise RequestError(
            "No entry of the list to keep names one loaded person. Give ids, ORCIDs or full names."
        )
    return places.mask_of(snapshot, pl.Series(authors))


def _exclude(snapshot: Snapshot, lines: Sequence[str], period: Period) -> Mask:
    authors = [author for one in _listed(snapshot, *lines) for author in one.candidates]
    return ~places.mask_of(snapshot, pl.Series(authors, dtype=pl.Int32))


_TESTS: dict[str, Callable[[Snapshot, Any, Period], Mask]] = {
    "area": _area,
    "topic": _topic,
    "funder": _funder,
    "phd": _phd,
    "cv_owners": _cv_owners,
    "active_within": _active_within,
    "min_career_age": lambda snapshot, years, period: _career_age_between(snapshot, years, np.inf, period),
    "max_career_age": lambda snapshot, years, period: _career_age_between(snapshot, 0, years, period),
    "only": _only,
    "exclude": _exclude,
}
