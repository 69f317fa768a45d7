"""The reviewers of a round, each once, and which of them a pair names."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from app.contracts.errors import RequestError
from app.core.arrays import Ints, Mask
from app.directory.lists import Listed, match_list, read_people, spelling
from app.directory.search import directory_of
from app.features.assignment.models import MAX_REVIEWERS, AssignRequest, Reviewer, Rows
from app.features.assignment.tables import pairs_in, rows_of
from app.workspace.snapshot import Snapshot
from loaders.files.workbooks import Sheet

NOT_GIVEN = -1


class Pool:
    def __init__(self, snapshot: Snapshot, request: AssignRequest) -> None:
        self._snapshot = snapshot
        reading = read_people(snapshot, request.reviewers, request.reviewer_columns)
        self.entries = reading.entries
        self.notes = [f"Reviewers: {note}" for note in reading.notes()]
        self._numbers: dict[object, int] = {}
        # The reviewer that each entry is.
        self.of_entry = [self._numbers.setdefault(_identity(one), len(self._numbers)) for one in self.entries]
        if not 0 < len(self._numbers) <= MAX_REVIEWERS:
            count = f"The reviewers number {len(self._numbers):,}. List from 1 to {MAX_REVIEWERS:,}."
            raise RequestError(" ".join([count, *self.notes]))
        self.first_entries: list[int] = np.unique(self.of_entry, return_index=True)[1].tolist()
        firsts = [self.entries[number] for number in self.first_entries]
        self.authors: Ints = np.array([NOT_GIVEN if one.author is None else one.author for one in firsts])
        self.reviewers = [reviewer_of(snapshot, one) for one in firsts]
        self.capacity: Ints = np.full(len(firsts), NOT_GIVEN)
        for reviewer, entry in zip(self.of_entry, self.entries, strict=True):
            given = [one for one in (self.capacity[reviewer], _capacity(entry)) if one != NOT_GIVEN]
            self.capacity[reviewer] = min(given, default=NOT_GIVEN)
        if repeats := len(self.entries) - len(firsts):
            self.notes.append(f"Reviewers: entries that repeat someone, who counts once: {repeats:,}.")

    def pairs(self, given: Rows, proposals: Sequence[str], role: str) -> tuple[Mask, list[str]]:
        """Proposal x reviewer, and why each pair that is not of this round is not."""
        mask = np.zeros((len(proposals), len(self.reviewers)), np.bool_)
        rows = {id: row for row, id in enumerate(proposals)}
        columns: dict[str, int | None] = {one.id: column for column, one in enumerate(self.reviewers)}
        names = Counter(one.name for one in self.reviewers)
        columns = {one.name: at for at, one in enumerate(self.reviewers) if names[one.name] == 1} | columns
        strays = []
        for proposal, reviewer in pairs_in(Sheet("", rows_of(given)), f"the {role} pairs"):
            # A spreadsheet that we wrote guards a leading sign with an apostrophe.
            row = rows.get(proposal, rows.get(proposal.removeprefix("'")))
            if reviewer not in columns:
                columns[reviewer] = self._named(reviewer)
            if row is None:
                strays.append(f"no proposal has the Id '{proposal}'")
            elif (column := columns[reviewer]) is None:
                strays.append(f"'{reviewer}' is no one person in the pool")
            else:
                mask[row, column] = True
        return mask, list(dict.fromkeys(strays))

    def _named(self, text: str) -> int | None:
        """A name that several loaded people have will do if only one of them is in the pool."""
        named = match_list(self._snapshot, [text])
        found = {self._numbers.get(key) for one in named for key in (_identity(one), *one.candidates)} - {
            None
        }
        return found.pop() if len(found) == 1 else None


def reviewer_of(snapshot: Snapshot, entry: Listed) -> Reviewer:
    if entry.author is None:
        name = entry.name or entry.text
        return Reviewer(
            id=name, name=name, institution=entry.institution or None, country=entry.country or None
        )
    return Reviewer(**dict(directory_of(snapshot).person(entry.author)))


def _identity(entry: Listed) -> object:
    return spelling(entry) if entry.author is None else entry.author


def _capacity(entry: Listed) -> int:
    if not entry.capacity:
        return NOT_GIVEN
    number = re.fullmatch(
        r"(?:max\.? ?|up to )?(\d{1,6})(?:[.,]0{1,2})?(?: [a-z]+)?", entry.capacity.strip().lower()
    )
    if not number:
        raise RequestError(
            f"The capacity of '{entry.text}' is '{entry.capacity}'. Write a whole number, or nothing."
        )
    return int(number[1])
