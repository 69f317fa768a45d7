"""One of the two lists of a screen: whom each entry means or may mean, and what could be checked of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from app.contracts.errors import RequestError
from app.core.arrays import Ints
from app.directory.duplicates import other_records
from app.directory.institutions import stays
from app.directory.list_matching import knowledge_of
from app.directory.lists import Listed, shown_entry, spelling
from app.features.conflicts.models import RuleName, Screened, Status
from app.features.conflicts.ties import Span, bylines_in
from app.features.conflicts.workplaces import listed_places, recorded_places
from app.workspace.snapshot import Snapshot
from loaders.files.text import fold

MAX_SCREENED = 20_000
# One of many namesakes at a reviewer's institution says too little to be worth an analyst's time.
MAX_NAMESAKES_PLACED = 3
NO_INSTITUTION = "No address is dated in the window."


class Side:
    """Entries that mean one person are screened together, as the first of them, so they get the same findings."""

    def __init__(
        self, snapshot: Snapshot, entries: Sequence[Listed], role: str, *, is_second: bool = False
    ) -> None:
        if len(entries) > MAX_SCREENED:
            raise RequestError(
                f"The {role} number {len(entries):,}. Screen at most {MAX_SCREENED:,} at once."
            )
        self._snapshot, self.entries = snapshot, entries
        self._offset = -1 - MAX_SCREENED * is_second
        firsts: dict[object, int] = {}
        self.firsts = [
            firsts.setdefault(
                (one.key or one.text, one.orcid, one.country, *one.candidates)
                if one.author is None
                else one.author,
                number,
            )
            for number, one in enumerate(entries)
        ]
        self.repeats: dict[int, list[int]] = defaultdict(list)
        for number, first in enumerate(self.firsts):
            self.repeats[first].append(number)
        self._entry_of = {author: first for author, first in firsts.items() if isinstance(author, int)}
        self.authors: Ints = np.array(list(self._entry_of), np.int32)
        records = other_records(snapshot, list(self._entry_of))
        self._possible: dict[int, set[int]] = defaultdict(set)  # of each first entry
        for first, one in zip(self.firsts, entries, strict=True):
            likely = (
                (record.author for record in records.get(one.author, ())) if one.author is not None else ()
            )
            self._possible[first] |= {*one.candidates, *one.others, *likely} - {one.author}
        self._may_be: dict[int, list[int]] = defaultdict(list)
        for first, authors in self._possible.items():
            for author in authors:
                self._may_be[author].append(first)
        self.all_authors: Ints = np.array(sorted({*self._entry_of, *self._may_be}), np.int32)
        self._meanings: dict[int, list[tuple[int, str]]] = {}

    def entries_of(self, author: int, rule: RuleName) -> list[tuple[int, str]]:
        """The first entries that are this author, or may be; each with its doubt, in words."""
        if author < 0:
            return [(self._offset - author, "")]
        if author not in self._meanings:
            sure = [(self._entry_of[author], "")] if author in self._entry_of else []
            self._meanings[author] = sure + [
                (one, self._doubt(one, author)) for one in self._may_be.get(author, ())
            ]
        if rule != "institution":
            return self._meanings[author]
        return [one for one in self._meanings[author] if not one[1] or self._is_placed(one[0])]

    def _is_placed(self, first: int) -> bool:
        return len(self._possible[first]) <= MAX_NAMESAKES_PLACED or (
            self.entries[first].author is not None and len(self.entries[first].others) > 0
        )

    def _doubt(self, first: int, author: int) -> str:
        names, entry = self._snapshot.authors["name"], self.entries[first]
        who = (
            f"'{entry.name or entry.text}' is" if entry.author is None else f"'{names[entry.author]}' is also"
        )
        return f"If {who} {names[author]} ({self._snapshot.authors['id'][author]}): "

    def places(self, span: Span) -> pl.DataFrame:
        listed = ((self._offset - first, one) for first, one in zip(self.firsts, self.entries, strict=True))
        recorded = recorded_places(self._snapshot, self.all_authors, span, self.authors)
        return pl.concat([recorded, listed_places(self._snapshot, listed)])

    @cached_property
    def by_spelling(self) -> dict[tuple[str, ...], set[int]]:
        found = defaultdict(set)
        for first, one in zip(self.firsts, self.entries, strict=True):
            found[spelling(one)].add(first)
        return dict(found)

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, one in enumerate(self.entries):
            if one.label:
                found[fold(one.label)].append(number)
        return dict(found)

    def named(self, person: Listed) -> list[tuple[int, bool]]:
        """The entries that a mention in another list means, and whether surely."""
        firsts = dict.fromkeys(self.by_spelling.get(spelling(person), ()), False)
        if person.author is not None:
            firsts = {first: False for first in firsts if self.entries[first].author is None}
        for author in (*person.others, *person.candidates):
            for first, doubt in self.entries_of(author, "blocked"):
                firsts[first] = firsts.get(first) or (author == person.author and not doubt)
        return [(number, is_sure) for first, is_sure in firsts.items() for number in self.repeats[first]]

    def screened(
        self, spans: dict[RuleName, Span], conflicts: Counter[int], possible: Counter[int]
    ) -> list[Screened]:
        gaps, known, people = self._gaps(spans), knowledge_of(self._snapshot), []
        for number, one in enumerate(self.entries):
            shown = shown_entry(known, one)
            if shown.matched:
                unchecked = [text for text, authors in gaps.items() if one.author in authors]
            elif one.institution and one.is_own_place and "institution" in spans:
                unchecked = [one.doubt, "Only the listed institution could be checked."]
            else:
                unchecked = [one.doubt]
            status: Status = "possible" if possible[number] else "none_found"
            people.append(
                Screened(
                    **dict(shown),
                    id=shown.matched.id if shown.matched else None,
                    name=shown.matched.name if shown.matched else one.name or one.text,
                    number=number + 1,
                    status="conflict" if conflicts[number] else status if shown.matched else "not_checked",
                    checked="no" if not shown.matched else "partly" if unchecked else "fully",
                    conflicts=conflicts[number],
                    possible=possible[number],
                    unchecked=unchecked,
                    candidates=[] if shown.matched else [choice.id for choice in shown.choices],
                )
            )
        return people

    def _gaps(self, spans: dict[RuleName, Span]) -> dict[str, set[int]]:
        everyone, gaps = set(self._entry_of), {}
        if span := spans.get("coauthorship"):
            if span.lies_mostly_after(self._snapshot.latest_year):
                gaps["Most of the window lies after the loaded papers."] = everyone
            bylines = bylines_in(self._snapshot, self.authors, span).filter("within")
            gaps["No loaded paper is from the window."] = everyone.difference(bylines["author"].to_list())
            gaps["A paper's list of authors is cut short."] = set(
                bylines.filter("byline_cut")["author"].to_list()
            )
        if span := spans.get("institution"):
            dated = stays(self._snapshot, span.first.year, span.last.year, self.authors)["author"].to_list()
            listed = (one.author for one in self.entries if one.institution and one.is_own_place)
            gaps[NO_INSTITUTION] = everyone.difference(dated, listed)
        return gaps
