"""Screens every reviewer against every applicant, and says what could not be checked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
import polars as pl

from app.contracts.errors import RequestError
from app.core.arrays import Ints, Mask
from app.core.layers.corpus import Period
from app.directory.lists import Listed, read_people
from app.features.conflicts import ties
from app.features.conflicts.block_list import blocks_of
from app.features.conflicts.findings import Findings, Pairs
from app.features.conflicts.models import (
    Conflict,
    Conflicts,
    ConflictsRequest,
    Party,
    RuleName,
    Rules,
    Screened,
    ScreenOptions,
)
from app.features.conflicts.narrowing import narrowed
from app.features.conflicts.rules import first_day, rules_of
from app.features.conflicts.side import NO_INSTITUTION, Side
from app.features.conflicts.ties import Span, Tie
from app.features.conflicts.workplaces import recorded_places, shared_institutions, with_lookalikes
from app.workspace.provenance import with_lists_abridged
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

__all__ = ["Screening", "Span", "Tie", "Tied", "screen", "screen_people", "spans_of", "tied_to", "ties_of"]

_TITLES: dict[RuleName, str] = {
    "coauthorship": "co-authorship",
    "coediting": "co-editing",
    "supervision": "supervision",
    "institution": "same institution",
}
_SEARCHES = {
    "coauthorship": ties.coauthorships,
    "coediting": ties.coeditorships,
    "supervision": ties.supervisions,
}


@dataclass
class Screening:
    """Pairs are keyed by the places of the reviewer and the applicant in their lists."""

    rules: Rules
    on: date
    conflicts: Pairs
    possible: Pairs
    reviewers: list[Screened]
    applicants: list[Screened]
    unchecked: list[str]


class Tied(NamedTuple):
    mask: Mask  # of all authors
    notes: list[str]  # on those who could not be checked


def screen(workspace: Workspace, request: ConflictsRequest) -> Conflicts:
    snapshot = workspace.snapshot()
    readings = {
        "reviewers": read_people(snapshot, request.reviewers, request.reviewer_columns),
        "applicants": read_people(snapshot, request.applicants, request.applicant_columns),
    }
    for role, reading in readings.items():
        if not reading.entries:
            raise RequestError(
                " ".join(
                    [
                        f"The {role}' list names no one.",
                        *reading.notes(),
                        "List people, or choose their columns.",
                    ]
                )
            )
    found = screen_people(snapshot, readings["reviewers"].entries, readings["applicants"].entries, request)
    reviewers, applicants = (
        [Party(**one.model_dump(include=set(Party.model_fields))) for one in side]
        for side in (found.reviewers, found.applicants)
    )

    def listed(pairs: Pairs) -> list[Conflict]:
        return [
            Conflict(reviewer=reviewers[left], applicant=applicants[right], evidence=pairs[left, right])
            for left, right in sorted(pairs)
        ]

    rules, on, spans = found.rules, found.on, spans_of(request)
    shown = with_lists_abridged(request.model_copy(update={"on": on, "rules": rules.name}))
    since = max(min(span.first.year for span in spans.values()), snapshot.totals.first_year or 1)
    months = {name: getattr(rules, name).months for name in spans}
    unread = [f"a part of the {role}' list. {note}" for role, one in readings.items() for note in one.notes()]
    whole = Conflicts(
        on=on,
        rules=rules,
        conflicts=listed(found.conflicts),
        possible=listed(found.possible),
        reviewers=found.reviewers,
        applicants=found.applicants,
        unchecked=[*unread, *found.unchecked],
        caution=_caution(snapshot, spans),
        lists={role: reading.layout() for role, reading in readings.items()},
        provenance=snapshot.provenance(
            shown, Period(min(since, on.year), on.year), rules.name, months=months
        ),
    )
    return narrowed(whole, request)


def screen_people(
    snapshot: Snapshot, reviewers: Sequence[Listed], applicants: Sequence[Listed], options: ScreenOptions
) -> Screening:
    rules, on, spans = rules_of(options.rules), options.on or date.today(), spans_of(options)
    left, right = (
        Side(snapshot, reviewers, "reviewers"),
        Side(snapshot, applicants, "applicants", is_second=True),
    )
    found = Findings(snapshot, left, right)
    found.add_same_people()
    for name, span in spans.items():
        if name == "institution":
            found.add(
                name,
                span.text,
                shared_institutions(with_lookalikes(snapshot, left.places(span)), right.places(span)),
            )
        else:
            found.add(
                name, span.text, _SEARCHES[name](snapshot, left.all_authors, right.all_authors, span, rules)
            )
    conflicts, possible, unread = found.with_blocks(options.blocked)
    screened = [
        side.screened(
            spans, Counter(pair[end] for pair in conflicts), Counter(pair[end] for pair in possible)
        )
        for end, side in enumerate((left, right))
    ]
    unchecked = [*_gaps(snapshot, rules, on, screened[0] + screened[1]), *unread]
    return Screening(rules, on, conflicts, possible, screened[0], screened[1], unchecked)


def tied_to(snapshot: Snapshot, people: Sequence[Listed], options: ScreenOptions) -> Tied:
    """Everyone who has a conflict or a possible one with any of the people, who are included."""
    side = Side(snapshot, people, "people")
    mask = np.zeros(len(snapshot.authors), np.bool_)
    mask[side.all_authors] = True
    found = _ties_with_anyone(snapshot, side.all_authors, side.places, options)
    mask[[tie.applicant for name, _, tie in found if side.entries_of(tie.reviewer, name)]] = True
    for _, person, other, _ in blocks_of(snapshot, options.blocked, side.by_label)[0]:
        if not isinstance(other, Listed):
            mask[person.candidates] |= other is None or other in side.by_label
        else:
            mask[person.candidates] |= bool(side.named(other))
            mask[other.candidates] |= bool(side.named(person))
    notes = [
        f"Conflicts with '{one.text}' were not fully checked. {one.doubt}"
        for one in people
        if one.author is None
    ]
    return Tied(mask, notes)


def ties_of(snapshot: Snapshot, author: int, options: ScreenOptions) -> Iterator[tuple[RuleName, Span, Tie]]:
    """Every tie of one record with anyone, by the records alone. The record is each tie's `reviewer`."""
    own = np.array([author], np.int32)
    return _ties_with_anyone(snapshot, own, lambda span: recorded_places(snapshot, own, span, own), options)


def _ties_with_anyone(
    snapshot: Snapshot, authors: Ints, places: Callable[[Span], pl.DataFrame], options: ScreenOptions
) -> Iterator[tuple[RuleName, Span, Tie]]:
    rules, everyone = rules_of(options.rules), np.arange(len(snapshot.authors), dtype=np.int32)
    for name, span in spans_of(options).items():
        if name == "institution":
            theirs = recorded_places(snapshot, everyone, span, everyone)
            found = shared_institutions(with_lookalikes(snapshot, places(span)), theirs)
        else:
            found = _SEARCHES[name](snapshot, authors, everyone, span, rules)
        yield from ((name, span, tie) for tie in found)


def spans_of(options: ScreenOptions) -> dict[RuleName, Span]:
    """The window of each rule that is applied."""
    rules, on, spans = rules_of(options.rules), options.on or date.today(), {}
    for name, title in _TITLES.items():
        if window := getattr(rules, name):
            reach = "at any time" if window.months is None else f"within {window.months} months"
            if left_out := getattr(window, "leave_out", None):
                reach += f", leaving out the type {', '.join(left_out)}"
            if (papers := getattr(window, "papers", 1)) > 1:
                reach += f", on {papers} papers or more"
            spans[name] = Span(first_day(window, on), on, f"{rules.name}: {title} {reach}")
    return spans


def _caution(snapshot: Snapshot, spans: dict[RuleName, Span]) -> str | None:
    span = spans.get("coauthorship")
    if not (span and span.lies_mostly_after(snapshot.latest_year)):
        return None
    return (
        f"The rules count joint papers from {span.first} to {span.last}, but the loaded papers end in "
        f"{snapshot.latest_year}, so most would be missed. Load newer papers, or screen as of an earlier date."
    )


def _gaps(snapshot: Snapshot, rules: Rules, on: date, people: list[Screened]) -> Iterator[str]:
    if unmatched := sum(one.id is None for one in people):
        yield f"{unmatched:,} of the people, whom the lists do not tie to one loaded record. Say who is meant."
    last_year = snapshot.latest_year
    if last_year is None:
        yield "dates: no paper has one."
    elif last_year < on.year:
        yield f"anything after {last_year}, where the loaded papers end."
    elif last_year > on.year + ties.YEARS_IN_PRESS:
        yield f"papers dated more than {ties.YEARS_IN_PRESS} years after {on}."
    if rules.institution and (partly := sum(NO_INSTITUTION in one.unchecked for one in people)):
        yield f"the institution of {partly:,} of the people, who have no address dated in the window."
    if rules.supervision:
        if snapshot.authors["has_cv"].any():
            yield "supervision between two people of whom neither has a loaded CV."
        else:
            yield "supervision, which only CVs record. None is loaded."
    if rules.beyond_the_data:
        yield f"{'; '.join(rules.beyond_the_data)}. Ask the reviewers to declare these."
