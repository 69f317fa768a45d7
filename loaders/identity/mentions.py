"""Every place where a person is named, with the bylines of duplicate records pooled into one."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from hashlib import blake2b
from itertools import chain
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from loaders.identity.bylines import Seat, pool_bylines
from loaders.identity.names import is_person, marks_cut_byline, parse_name
from loaders.identity.papers import group_records, type_of
from loaders.identity.titles import SHORT_TITLE, title_key
from loaders.identity.versions import newest_cvs
from loaders.records import UNNAMED_AUTHOR, Curriculum, Entry, Mention, Record, Supervision
from loaders.work_types import NO_COAUTHORSHIP

NO_PAPER = -1
_MADE_UP_ID = re.compile(
    r"[\w-]+:[0-9a-f]{20}"
)  # a hash of the content, for a record that came without an id
_NATIVE_ID, _NAME, _YEAR = attrgetter("id"), attrgetter("name"), attrgetter("year")


def mention_id(record_id: str, ending: str = "") -> str:
    """`ending` tells the record's mentions apart. Without it, this is the prefix that they all share."""
    return f"{blake2b(record_id.encode(), digest_size=6).hexdigest()}-{ending}"


def is_mention_id(text: str) -> bool:
    return re.match("[0-9a-f]{12}-", text) is not None


def seat(position: int, name: str) -> str:
    """A mention id's ending. The name counts, as a later version of the record may reorder its authors."""
    return f"{position}{crc32(name.encode()) & 0xFF:02x}"


def paper_key(title: str, year: int | None, venue: str) -> str:
    """What a newer copy of a spreadsheet still says of a paper, whatever columns it gains. "" without a title."""
    key = title_key(title)
    text = f"{key} {year} {title_key(venue) if len(key) < SHORT_TITLE else ''}"
    return f"key:{blake2b(text.encode(), digest_size=10).hexdigest()}" if key else ""


def has_made_up_id(record_id: str) -> bool:
    return _MADE_UP_ID.fullmatch(record_id) is not None


def lasting_key(record: Record) -> str:
    """ "" where the record's own id lasts."""
    return paper_key(record.title, record.year, record.venue) if has_made_up_id(record.id) else ""


class CvEntries(NamedTuple):
    cv: Curriculum
    owner: int
    supervisions: list[tuple[int, Supervision]]  # with the entry of the other party


class Mentions:
    """Parallel lists of entries: the bylines in order of their papers, then the people named in CVs."""

    def __init__(
        self,
        papers: Sequence[Sequence[Record]],
        cvs: Iterable[Curriculum] = (),
        superseded: Sequence[Curriculum] = (),
    ) -> None:
        self.papers = papers
        self.entries: list[Mention] = []
        self.ids: list[tuple[str, ...]] = []  # empty where a native author id says who it is
        self.paper: list[int] = []
        self.starts = [0]  # each paper's first entry
        self.cut: list[bool] = []  # of each paper
        self.unnamed: dict[int, int] = {}  # by paper: authors who count in the team, but were erased
        self.associates: dict[int, list[Mention]] = {}  # who stands in for co-authors, outside any byline
        self._is_person = cache(is_person)
        for index, records in enumerate(papers):
            self._add_paper(records)
            self.paper += [index] * (len(self.entries) - self.starts[-1])
            self.starts.append(len(self.entries))
        self.cvs = [self._add_cv(cv) for cv in cvs if cv.owner.name != UNNAMED_AUTHOR]
        self.successors = self._successors(superseded) if superseded else {}

    @cached_property
    def years(self) -> list[int | None]:
        """Of each entry."""
        of_paper = [next(filter(None, map(_YEAR, records)), None) for records in self.papers]
        return [None if paper == NO_PAPER else of_paper[paper] for paper in self.paper]

    def native_mention_id(self, entry: int) -> str:
        return mention_id(self.papers[self.paper[entry]][0].id, self.entries[entry].id)

    def _add_paper(self, records: Sequence[Record]) -> None:
        first = records[0]
        if (first.type if len(records) == 1 else type_of(records)) in NO_COAUTHORSHIP:
            self.cut.append(False)
            return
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
        # A record stored in format 1 may not say that it is cut, while the same record read again does.
        cut_ids = {record.id for record in records if record.byline_cut}
        self.cut.append(cut or (bool(cut_ids) and all(record.id in cut_ids for record in records)))
        if unnamed := max([list(map(_NAME, record.authors)).count(UNNAMED_AUTHOR) for record in records]):
            self.unnamed[len(self.cut) - 1] = unnamed

    def _byline(self, record: Record) -> tuple[list[Seat], bool]:
        prefix, key = mention_id(record.id), lasting_key(record)
        seats: list[Seat] = []
        cut = record.byline_cut
        for position, mention in enumerate(record.authors, 1):
            if mention.id:
                seats.append((mention, ()))
            elif self._is_person(mention.name):
                ending = seat(position, mention.name)
                lasting = (mention_id(f"{key} {mention.name}", ending),) if key else ()
                seats.append((mention, (*lasting, prefix + ending)))
            else:
                cut = cut or marks_cut_byline(mention.name)
        return seats, cut

    def _add_cv(self, cv: Curriculum) -> CvEntries:
        owner = self._add_unlisted(cv.owner, mention_id(cv.id, "owner"))
        parties: dict[str, int] = {}
        supervisions = []
        for supervision in cv.supervisions:
            if self._is_person(supervision.other.name):
                anchor = _party_id(cv, supervision.other)
                if anchor not in parties:
                    parties[anchor] = self._add_unlisted(supervision.other, anchor)
                    self.associates[parties[anchor]] = [cv.owner]
                supervisions.append((parties[anchor], supervision))
        return CvEntries(cv, owner, supervisions)

    def _add_unlisted(self, mention: Mention, anchor: str) -> int:
        self.entries.append(mention)
        self.ids.append((anchor,))
        self.paper.append(NO_PAPER)
        return len(self.entries) - 1

    def _successors(self, superseded: Sequence[Curriculum]) -> dict[str, int]:
        """Where a newer CV drops or retitles a work but still names a person, the entry that takes over."""
        entry_of = {anchor: entry for entry, ids in enumerate(self.ids) for anchor in ids}
        current = {name: entry_of[anchor] for cv, _, _ in self.cvs for name, anchor in self._named_in(cv)}
        named = (found for cv in superseded for found in self._named_in(cv))
        return {anchor: current[name] for name, anchor in named if name in current}

    def _named_in(self, cv: Curriculum) -> list[tuple[tuple[str, str], str]]:
        named = [(mention, one) for work in cv.works for mention, ids in self._byline(work)[0] for one in ids]
        named += [(s.other, _party_id(cv, s.other)) for s in cv.supervisions if self._is_person(s.other.name)]
        return [((cv.id, parse_name(mention.name).key), anchor) for mention, anchor in named]


def mentions_in(entries: Sequence[Entry]) -> Mentions:
    newest = newest_cvs(entries)
    records = (entry for entry in entries if isinstance(entry, Record))
    papers = group_records(chain(records, *(cv.works for cv in newest.values())))
    superseded = [cv for cv in entries if isinstance(cv, Curriculum) and cv is not newest[cv.id]]
    return Mentions(papers, newest.values(), superseded)


def _party_id(cv: Curriculum, party: Mention) -> str:
    return mention_id(f"{cv.id} {parse_name(party.name).key}", "cv")
