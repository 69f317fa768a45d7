"""Every place where a person is named, with the bylines of duplicate records pooled into one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from hashlib import blake2b

from msgspec.structs import replace
from rapidfuzz import fuzz

from loaders.identity.names import Name, compatible, is_person, marks_cut_byline, parse_name
from loaders.records import Curriculum, Mention, Record, Supervision

NO_PAPER = -1
Seat = tuple[Mention, tuple[str, ...]]  # a byline entry and the ids of the mentions pooled in it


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
        if len(records) == 1 and all(mention.id for mention in first.authors):
            self.entries += first.authors
            self.ids += [()] * len(first.authors)
            self.cut.append(first.byline_cut)
            return
        bylines = [self._byline(record) for record in records]
        if len(bylines) > 1:
            bylines.sort(key=lambda byline: (not any(m.id for m, _ in byline[0]), -len(byline[0]), byline[1]))
        seats, cut = bylines[0]
        for others, _ in bylines[1:]:
            _pool(seats, others)
        for mention, ids in seats:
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


def _pool(seats: list[Seat], others: list[Seat]) -> None:
    """Adds to `seats` what another record of the same paper says about its authors."""
    names = [parse_name(mention.name) for mention, _ in seats]
    free = dict.fromkeys(range(len(seats)))
    by_label: dict[str, list[int]] = defaultdict(list)
    for place, (mention, _) in enumerate(seats):
        for label in (mention.id, mention.orcid, names[place].key, *names[place].blocks()):
            by_label[label].append(place)
    by_label.pop("", None)

    def exact(position: int, mention: Mention, name: Name) -> Iterable[int]:
        return by_label.get(mention.id) or by_label.get(mention.orcid) or by_label.get(name.key, ())

    def shortened(position: int, mention: Mention, name: Name) -> Iterable[int]:
        near = {place for block in name.blocks() for place in by_label.get(block, ())}
        return [place for place in near if compatible(name, names[place])]

    def misspelled(position: int, mention: Mention, name: Name) -> Iterable[int]:
        near = range(max(0, position - 10), min(len(names), position + 11))
        return [place for place in near if place in free and _resemble(name, names[place])]

    def renamed(position: int, mention: Mention, name: Name) -> Iterable[int]:
        # An export gives each author their usual name, which may not be the one on this paper.
        return [position] if len(others) == len(names) and seats[position][0].id and not mention.id else []

    waiting = list(enumerate(others))
    for candidates in (exact, shortened, misspelled, renamed):
        unmatched = []
        for position, (mention, ids) in waiting:
            places = [
                (abs(place - position), place)
                for place in candidates(position, mention, parse_name(mention.name))
                if place in free and (not mention.id or seats[place][0].id in ("", mention.id))
            ]
            if places:
                place = min(places)[1]
                del free[place]
                held, held_ids = seats[place]
                seats[place] = _pooled(held, mention), tuple(dict.fromkeys(held_ids + ids))
            else:
                unmatched.append((position, (mention, ids)))
        waiting = unmatched
    seats += [seat for _, seat in waiting]


def _resemble(a: Name, b: Name) -> bool:
    """Enough for two entries that are left over in two accounts of one byline."""
    if fuzz.ratio(a.solid_surname, b.solid_surname) >= 80 and a.key[:1] == b.key[:1]:
        return True
    first, second = ({word for word in name.given + name.surname if len(word) > 1} for name in (a, b))
    shared = first & second
    return len(shared) > 1 or (bool(shared) and a.key[:1] == b.key[:1]) or fuzz.ratio(a.key, b.key) >= 85


def _pooled(a: Mention, b: Mention) -> Mention:
    if a == b:
        return a
    fuller = not a.id and len(parse_name(b.name).key) > len(parse_name(a.name).key)
    name = b.name if fuller else a.name
    return replace(
        a,
        name=name,
        id=a.id or b.id,
        orcid=a.orcid or b.orcid,
        source_ids=tuple(dict.fromkeys(a.source_ids + b.source_ids)),
        aliases=tuple(
            other for other in dict.fromkeys((a.name, b.name, *a.aliases, *b.aliases)) if other != name
        ),
        affiliations=tuple(dict.fromkeys(a.affiliations + b.affiliations)),
    )
