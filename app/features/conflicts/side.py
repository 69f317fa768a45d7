"""One of the two lists of a screen: whom each entry means or may mean, and what could be checked of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from app.contracts.errors import RequestError
from app.core.arrays import Ints
from app.directory.lists import Listed, match_list
from app.directory.search import MAX_CANDIDATES_LISTED
from app.features.conflicts.block_list import spelling
from app.features.conflicts.lookalikes import is_lookalike, lookalikes
from app.features.conflicts.models import Party, RuleName, Screened, Status
from app.features.conflicts.ties import Span, bylines_in, stays_in
from app.workspace.snapshot import Snapshot

MAX_SCREENED = 20_000


class Doubt(NamedTuple):
    text: str = ""
    is_second_record: bool = False  # the entry is matched, and this author only has a similar name


class Side:
    NO_INSTITUTION = "No address is dated in the window."

    def __init__(self, snapshot: Snapshot, lines: list[str], role: str) -> None:
        self._snapshot = snapshot
        self._entries = entries = match_list(snapshot, lines)
        if not 0 < len(entries) <= MAX_SCREENED:
            raise RequestError(
                f"The {role} number {len(entries):,}. List from 1 to {MAX_SCREENED:,}, one on each line."
            )
        # Someone listed twice is screened once, as their first entry.
        self._entry_of: dict[int, int] = {}
        self._firsts = [
            number if one.author is None else self._entry_of.setdefault(one.author, number)
            for number, one in enumerate(entries)
        ]
        self._may_be: dict[int, set[int]] = defaultdict(set)
        for number, author in lookalikes(snapshot, entries).iter_rows():
            self._may_be[author].add(self._firsts[number])
        for number, one in enumerate(entries):
            for author in one.candidates if one.author is None else ():
                self._may_be[author].add(number)
        self.authors: Ints = np.array(list(self._entry_of), np.int32)
        self.all_authors: Ints = np.array(sorted({*self._entry_of, *self._may_be}), np.int32)
        people = snapshot.authors.select("id", "name")[self.authors].iter_rows()
        self._people = dict(zip(self._entry_of, people, strict=True))
        self._parties: dict[int, Party] = {}
        self._doubts: dict[int, list[tuple[int, Doubt]]] = {}

    def entries_of(self, author: int, rule: RuleName) -> list[tuple[int, Doubt]]:
        """The entries that are this author, or may be."""
        certain = [(self._entry_of[author], Doubt())] if author in self._entry_of else []
        if rule == "institution" or author not in self._may_be:
            return certain
        if author not in self._doubts:
            self._doubts[author] = list(self._doubts_about(author))
        return certain + self._doubts[author]

    def _doubts_about(self, author: int) -> Iterator[tuple[int, Doubt]]:
        record = f"{self._snapshot.authors['name'][author]} ({self._snapshot.authors['id'][author]})"
        for number in sorted(self._may_be[author]):
            entry = self._entries[number]
            if author in entry.candidates or is_lookalike(self._snapshot, entry, author):
                is_matched = entry.author is not None
                yield (
                    number,
                    Doubt(
                        f"If '{self.party(number).name}' is {'also ' if is_matched else ''}{record}: ",
                        is_matched,
                    ),
                )

    @cached_property
    def by_spelling(self) -> dict[tuple[str, ...], set[int]]:
        found = defaultdict(set)
        for first, one in zip(self._firsts, self._entries, strict=True):
            found[spelling(one)].add(first)
        return dict(found)

    def named(self, person: Listed | None) -> list[tuple[int, bool]]:
        """The entries that a block list's mention means, and whether surely. None stands for everyone."""
        if person is None:
            return [(number, self._entries[number].author is not None) for number in set(self._firsts)]
        if person.author in self._entry_of:
            return [(self._entry_of[person.author], True)]
        numbers = set(self.by_spelling.get(spelling(person), ()))
        for author in person.candidates:
            numbers.update(
                number for number, doubt in self.entries_of(author, "blocked") if not doubt.is_second_record
            )
        return [(number, False) for number in numbers]

    def party(self, number: int) -> Party:
        if number not in self._parties:
            self._parties[number] = Party(**self._naming(self._entries[number]))
        return self._parties[number]

    def _naming(self, entry: Listed) -> dict[str, Any]:
        author_id, name = (
            (None, entry.name or entry.text) if entry.author is None else self._people[entry.author]
        )
        return {"id": author_id, "name": name, "entry": entry.text}

    def screened(
        self, spans: dict[RuleName, Span], conflicts: Counter[int], possible: Counter[int]
    ) -> list[Screened]:
        gaps = self._gaps(spans)
        people = []
        for first, one in zip(self._firsts, self._entries, strict=True):
            ids = []
            if one.author is None:
                ids = [
                    self._snapshot.authors["id"][author] for author in one.candidates[:MAX_CANDIDATES_LISTED]
                ]
                several = f"Could be {len(one.candidates)} people. Give the id."
                unchecked = [several if ids else "Matches no one."]
            else:
                unchecked = [text for text, authors in gaps.items() if one.author in authors]
                if not one.is_sure:
                    unchecked.insert(
                        0, f"Taken for {self._people[one.author][1]}, whose name differs. Give the id."
                    )
            status: Status = "possible" if possible[first] else "none_found"
            if conflicts[first]:
                status = "conflict"
            elif one.author is None or not one.is_sure:
                status = "not_checked"
            counts = {"conflicts": conflicts[first], "possible": possible[first]}
            people.append(
                Screened(**self._naming(one), **counts, status=status, unchecked=unchecked, candidates=ids)
            )
        return people

    def _gaps(self, spans: dict[RuleName, Span]) -> dict[str, set[int]]:
        everyone, gaps = set(self._entry_of), {}
        if span := spans.get("coauthorship"):
            seats = bylines_in(self._snapshot, self.authors, span)
            gaps["No loaded paper is from the window."] = everyone.difference(seats["author"].to_list())
            gaps["A paper's list of authors is cut short."] = set(
                seats.filter("byline_cut")["author"].to_list()
            )
        if span := spans.get("institution"):
            gaps[self.NO_INSTITUTION] = everyone.difference(
                stays_in(self._snapshot, self.authors, span)["author"].to_list()
            )
        return gaps
