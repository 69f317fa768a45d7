"""Screens every reviewer against every applicant, and says what could not be checked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice, product

import numpy as np

from app.core.arrays import Ints
from app.core.layers.corpus import Period
from app.features.conflicts import ties
from app.features.conflicts.block_list import blocks_of
from app.features.conflicts.models import (
    Conflict,
    Conflicts,
    ConflictsRequest,
    Finding,
    RuleName,
    Rules,
    Screened,
)
from app.features.conflicts.rules import first_day, rules_of, window_text
from app.features.conflicts.side import Side
from app.features.conflicts.ties import Span, Tie
from app.workspace.provenance import with_lists_abridged
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

Pairs = dict[tuple[int, int], list[Finding]]  # by the two entries' places in their lists
_SEARCHES: dict[RuleName, tuple[str, Callable[[Snapshot, Ints, Ints, Span], Iterable[Tie]]]] = {
    "coauthorship": ("co-authorship", ties.coauthorships),
    "supervision": ("supervision", ties.supervisions),
    "institution": ("same institution", ties.shared_institutions),
}


def screen(workspace: Workspace, request: ConflictsRequest) -> Conflicts:
    snapshot = workspace.snapshot()
    rules, on = rules_of(request.rules), request.on or date.today()
    windows = {name: window for name in _SEARCHES if (window := getattr(rules, name))}
    spans = {name: Span(first_day(window, on), on) for name, window in windows.items()}
    reviewers, applicants = (
        Side(snapshot, request.reviewers, "reviewers"),
        Side(snapshot, request.applicants, "applicants"),
    )
    found = _Findings(snapshot, reviewers, applicants)
    both = np.intersect1d(reviewers.all_authors, applicants.all_authors).tolist()
    found.add("same_person", "no one reviews themself", [Tie(one, one, "On both lists.") for one in both])
    unread = found.add_blocks(request.blocked)
    for name, span in spans.items():
        title, search = _SEARCHES[name]
        # A namesake at the same institution says too little to be worth an analyst's time.
        left, right = [
            side.authors if name == "institution" else side.all_authors for side in (reviewers, applicants)
        ]
        found.add(
            name, f"{rules.name}: {title} {window_text(windows[name])}", search(snapshot, left, right, span)
        )
    conflicts, possible = (
        found.certain,
        {pair: one for pair, one in found.open.items() if pair not in found.certain},
    )
    screened = [
        side.screened(
            spans, Counter(pair[end] for pair in conflicts), Counter(pair[end] for pair in possible)
        )
        for end, side in enumerate((reviewers, applicants))
    ]

    def listed(pairs: Pairs) -> list[Conflict]:
        return [
            Conflict(
                reviewer=reviewers.party(left), applicant=applicants.party(right), evidence=pairs[left, right]
            )
            for left, right in sorted(pairs)
        ]

    shown = with_lists_abridged(request.model_copy(update={"on": on, "rules": rules.name}))
    months = {name: window.months for name, window in windows.items()}
    since = max(min(span.first.year for span in spans.values()), snapshot.totals.first_year or 1)
    return Conflicts(
        on=on,
        rules=rules,
        conflicts=listed(conflicts),
        possible=listed(possible),
        reviewers=screened[0],
        applicants=screened[1],
        unchecked=[*_gaps(snapshot, rules, on, screened[0] + screened[1]), *unread],
        provenance=snapshot.provenance(
            shown, Period(min(since, on.year), on.year), rules.name, months=months
        ),
    )


class _Findings:
    def __init__(self, snapshot: Snapshot, reviewers: Side, applicants: Side) -> None:
        self._snapshot, self._reviewers, self._applicants = snapshot, reviewers, applicants
        self.certain: Pairs = defaultdict(list)
        self.open: Pairs = defaultdict(list)

    def add(self, rule: RuleName, rule_text: str, found: Iterable[Tie]) -> None:
        listed = list(islice(found, ties.MAX_TIES + 1))
        if len(listed) > ties.MAX_TIES:
            raise ties.too_many_ties()
        cases = []
        for tie in sorted(listed):
            for (left, doubt), (right, other_doubt) in product(
                self._reviewers.entries_of(tie.reviewer, rule),
                self._applicants.entries_of(tie.applicant, rule),
            ):
                if not (doubt.is_second_record and other_doubt.is_second_record):
                    cases.append((left, right, tie, doubt.text + other_doubt.text))
        numbers = sorted({paper for _, _, tie, _ in cases for paper in tie.papers})
        papers = dict(zip(numbers, self._snapshot.paper_summaries(np.array(numbers, np.int64)), strict=True))
        for left, right, tie, doubts in cases:
            finding = Finding(
                rule=rule,
                rule_text=rule_text,
                text=doubts + tie.text,
                boundary=tie.boundary,
                papers=[papers[paper] for paper in tie.papers],
            )
            (self.certain if tie.is_dated and not doubts else self.open)[left, right].append(finding)

    def add_blocks(self, lines: list[str]) -> list[str]:
        """Returns a note on each line that names no one known."""
        if not lines:
            return []
        reviewers, applicants = self._reviewers, self._applicants
        blocks = blocks_of(self._snapshot, lines, {*reviewers.by_spelling, *applicants.by_spelling})
        for block in filter(lambda block: block.people, blocks):
            first, second = (*block.people, None)[:2]
            text = f"Listed as '{block.text}'."
            finding = Finding(
                rule="blocked", rule_text="the agency's block list", text=text, boundary=False, papers=[]
            )
            pairs: dict[tuple[int, int], bool] = {}
            for reviewer, applicant in ((first, second), (second, first)):
                for (left, sure), (right, other_sure) in product(
                    reviewers.named(reviewer), applicants.named(applicant)
                ):
                    pairs[left, right] = pairs.get((left, right), False) or (sure and other_sure)
            for pair, is_sure in pairs.items():
                (self.certain if is_sure else self.open)[pair].append(finding)
            if len(self.certain) + len(self.open) > ties.MAX_TIES:
                raise ties.too_many_ties()
        return [
            f"the block list's line '{block.text}', which names someone who is neither screened nor loaded."
            for block in blocks
            if not block.people
        ]


def _gaps(snapshot: Snapshot, rules: Rules, on: date, people: list[Screened]) -> Iterator[str]:
    if unmatched := sum(one.id is None for one in people):
        yield f"{unmatched:,} of the entries, for naming no one loaded person. Give their ids or ORCIDs."
    last_year = snapshot.totals.last_year
    if last_year is None or last_year < on.year:
        yield (
            f"anything after {last_year}, the last year in the loaded papers."
            if last_year
            else "dates: no paper has one."
        )
    if rules.institution and (partly := sum(Side.NO_INSTITUTION in one.unchecked for one in people)):
        yield f"the institution of {partly:,} of the people, who have no address dated in the window."
    if rules.supervision:
        if snapshot.authors["has_cv"].any():
            yield "supervision between two people of whom neither has a loaded CV."
        else:
            yield "supervision, which only CVs record. None is loaded."
    if rules.beyond_the_data:
        yield f"{'; '.join(rules.beyond_the_data)}. Ask the reviewers to declare these."
