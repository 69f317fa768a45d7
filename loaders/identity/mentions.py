"""Every place where a person is named, with the bylines of duplicate records pooled into one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from hashlib import blake2b
from operator import attrgetter

from loaders.identity.bylines import Seat, pool_bylines
from loaders.identity.names import is_person, marks_cut_byline, parse_name
from loaders.records import Curriculum, Mention, Record, Supervision

NO_PAPER = -1
_NATIVE_ID = attrgetter("id")


def mention_id(record_id: str, place: int | str = "") -> str:
    """`place` is the position in the record's own byline, or the author's id where it is a native one.

    Without it, this is the prefix that all the record's mentions share.
    """
    return f"{blake2b(record_id.encode(), digest_size=7).hexdigest()}-{place}"


class Mentions:
    """Parallel lists: the bylines in order of their papers, then the people named in CVs."""

    def __init__(self, papers: Sequence[Sequence[Record]]) -> None:
        self.entries: list[Mention] = []
        self.ids: list[tuple[str, ...]] = []  # empty where a native author id says who it is
        self.paper: list[int] = []
        self.starts = [0]  # each paper's first entry
        self.cut: list[bool] = []  # of each paper
        self.cv_owners: dict[int, str] = {}  # the CV's id, by entry
        self.associates: dict[int, list[Mention]] = {}  # who stands in for co-authors, outside any byline
        self.successors: dict[str, int] = {}  # the entry that stands for a mention in a superseded CV
        self.papers = papers
        self._is_person = cache(is_person)
        for index, records in enumerate(papers):
            self._add_paper(records)
            self.paper += [index] * (len(self.entries) - self.starts[-1])
            self.starts.append(len(self.entries))

    def add_cv(self, cv: Curriculum) -> tuple[int, list[tuple[int, Supervision]]]:
        """Returns the owner's entry, and that of the other party to each supervision."""
        owner = self._add_unlisted(cv.owner, mention_id(cv.id, 0))
        self.cv_owners[owner] = cv.id
        parties: dict[str, int] = {}
        supervisions = []
        for supervision in cv.supervisions:
            other = supervision.other
            if self._is_person(other.name):
                key = parse_name(other.name).key
                if key not in parties:
                    parties[key] = self._add_unlisted(other, mention_id(f"{cv.id} {key}", 0))
                    self.associates[parties[key]] = [cv.owner]
                supervisions.append((parties[key], supervision))
        return owner, supervisions

    def add_successors(self, superseded: Iterable[Curriculum], newest: Iterable[Curriculum]) -> None:
        """Keeps ids alive where a newer CV drops or retitles a work, but still names the same person."""
        older = list(superseded)
        if not older:
            return
        entry_of = {anchor: entry for entry, ids in enumerate(self.ids) for anchor in ids}
        current = {
            (cv.id, parse_name(mention.name).key): entry_of[anchor]
            for cv in newest
            for mention, anchor in self._named_in(cv)
        }
        for cv in older:
            for mention, anchor in self._named_in(cv):
                if (successor := current.get((cv.id, parse_name(mention.name).key))) is not None:
                    self.successors[anchor] = successor

    def _named_in(self, cv: Curriculum) -> Iterator[tuple[Mention, str]]:
        return ((mention, ids[0]) for work in cv.works for mention, ids in self._byline(work)[0] if ids)

    def year_of(self, entry: int) -> int | None:
        paper = self.paper[entry]
        return None if paper == NO_PAPER else self._years[paper]

    @cached_property
    def _years(self) -> list[int | None]:
        return [next((record.year for record in records if record.year), None) for records in self.papers]

    def native_mention_id(self, entry: int) -> str:
        return mention_id(self.papers[self.paper[entry]][0].id, self.entries[entry].id)

    def _add_unlisted(self, mention: Mention, anchor: str) -> int:
        self.entries.append(mention)
        self.ids.append((anchor,))
        self.paper.append(NO_PAPER)
        return len(self.entries) - 1

    def _add_paper(self, records: Sequence[Record]) -> None:
        first = records[0]
        if len(records) == 1 and all(map(_NATIVE_ID, first.authors)):
            self.entries += first.authors
            self.ids += [()] * len(first.authors)
            self.cut.append(first.byline_cut)
            return
        bylines = [self._byline(record) for record in records]
        if len(bylines) > 1:
            bylines.sort(key=lambda byline: (not any(m.id for m, _ in byline[0]), -len(byline[0]), byline[1]))
        seats, cut = bylines[0]
        for mention, ids in seats if len(bylines) == 1 else pool_bylines([seats for seats, _ in bylines]):
            self.entries.append(mention)
            self.ids.append(ids)
        self.cut.append(cut)

    def _byline(self, record: Record) -> tuple[list[Seat], bool]:
        prefix = mention_id(record.id)
        seats: list[Seat] = []
        cut = record.byline_cut
        for position, mention in enumerate(record.authors, 1):
            if mention.id:
                seats.append((mention, ()))
            elif self._is_person(mention.name):
                seats.append((mention, (f"{prefix}{position}",)))
            else:
                cut = cut or marks_cut_byline(mention.name)
        return seats, cut
