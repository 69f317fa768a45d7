"""The conflicts between some reviewers and each proposal's applicants, and what could not be checked."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from app.directory.lists import Listed, unloaded
from app.features.assignment.proposals import Proposal
from app.features.conflicts.models import Screened, ScreenOptions
from app.features.conflicts.use_cases import Screening, screen_people
from app.workspace.snapshot import Snapshot

NO_APPLICANTS = "The proposal names no applicant, so no conflict could be looked for."


class Barriers:
    """`columns` gives the reviewer that each of `entries` is. The masks are proposal x reviewer."""

    def __init__(
        self,
        snapshot: Snapshot,
        entries: Sequence[Listed],
        columns: Sequence[int],
        proposals: Sequence[Proposal],
        options: ScreenOptions,
    ) -> None:
        self._columns = columns
        self.certain, self.barred = np.zeros((2, len(proposals), max(columns) + 1), np.bool_)
        self.evidence: dict[tuple[int, int], list[str]] = defaultdict(list)
        self.applicants: list[list[Screened]] = [[] for _ in proposals]
        named = [(row, one) for row, proposal in enumerate(proposals) for one in proposal.applicants]
        # A stand-in lets the block list bar a reviewer from a proposal that names no applicant.
        unnamed = [
            (row, unloaded("the proposal")._replace(label=proposal.id))
            for row, proposal in enumerate(proposals)
            if not proposal.applicants
        ]
        listed = named + unnamed
        self.screening = screening = screen_people(snapshot, entries, [one for _, one in listed], options)
        self._bar([row for row, _ in listed], screening)
        for (row, _), one in zip(named, screening.applicants, strict=False):
            self.applicants[row].append(one)
        self.of_reviewer = dict(zip(columns, (one.unchecked for one in screening.reviewers), strict=True))
        # The screen's counts of entries would include the stand-ins. Each person is marked in any case.
        self.gaps = [text for text in screening.unchecked if not (unnamed and "of the entries" in text)]

    def _bar(self, rows: list[int], screening: Screening) -> None:
        for is_certain, pairs in ((True, screening.conflicts), (False, screening.possible)):
            for (reviewer, applicant), findings in pairs.items():
                pair, name = (rows[applicant], self._columns[reviewer]), screening.applicants[applicant].name
                self.barred[pair] = True
                self.certain[pair] |= is_certain
                for one in findings:
                    is_own = is_certain and one.rule == "same_person"
                    text = "Is an applicant." if is_own else f"With {name}: {one.text}"
                    self.evidence[pair] += [text] * (text not in self.evidence[pair])

    def unchecked(self, row: int, column: int) -> list[str]:
        theirs = [
            f"Applicant {one.name}: {' '.join(one.unchecked)}"
            for one in self.applicants[row]
            if one.unchecked
        ]
        own = [f"Reviewer: {' '.join(texts)}"] if (texts := self.of_reviewer[column]) else []
        return [*own, *theirs] if self.applicants[row] else [NO_APPLICANTS]
