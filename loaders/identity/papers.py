"""Which records describe one paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import msgspec

from loaders.identity.likeness import likeness
from loaders.identity.names import is_person, may_be_same_person, parse_name
from loaders.identity.titles import (
    DISTINCTIVE_TITLE,
    SHORT_TITLE,
    plainly_different,
    same_numbering,
    title_key,
    within_typos,
)
from loaders.records import Record
from loaders.work_types import NO_COAUTHORSHIP, work_type

NATIVE = "native"
# Sources that give each paper one lasting id, the most trusted first.
CATALOGUES = (
    NATIVE,
    "wos",
    "scopus",
    "pubmed",
    "aps",
    "openalex",
    "aminer",
    "dimensions",
    "lens",
    "dblp",
    "crossref",
)
_TRUST = {source: rank for rank, source in enumerate(CATALOGUES)}
_AUTHORS_COMPARED = 20
_NEIGHBOURS = 8  # each record is compared with this many of its likeliest duplicates


def group_records(records: Iterable[Record]) -> list[list[Record]]:
    """One list for each paper, with the record that names it first. The order of `records` has no effect."""
    ordered = sorted(records, key=attrgetter("id"))
    papers = _group([record for record in ordered if not record.supplement])
    if supplements := [record for record in ordered if record.supplement]:
        by_doi = {record.doi: paper for paper in reversed(papers) for record in paper if record.doi}
        for supplement in supplements:
            if supplement.doi in by_doi:
                by_doi[supplement.doi].append(supplement)
    return papers


def type_of(records: Sequence[Record]) -> str:
    """The most telling type that a paper's records give. It is a notice only if none calls it anything else."""
    types = [record.type for record in records if record.type]
    return work_type(";".join([one for one in types if one not in NO_COAUTHORSHIP] or types))


def _group(ordered: list[Record]) -> list[list[Record]]:
    versions = [list(same) for _, same in groupby(ordered, attrgetter("id"))]
    for same in versions:
        if len(same) > 1:
            same.sort(key=_precedence)
    if all(same[0].source == NATIVE for same in versions):
        return versions
    papers = _Papers(versions)
    papers.join_by_source_id()
    papers.join_by_doi()
    papers.join_by_title()
    return papers.groups()


def _precedence(record: Record) -> tuple[int, str, int, bytes]:
    content = msgspec.msgpack.encode(record)
    return _TRUST.get(record.source, len(_TRUST)), record.id, -len(content), content


def surnames(record: Record) -> set[str]:
    names = [parse_name(mention.name) for mention in record.authors if is_person(mention.name)]
    return {word for name in names for word in (*name.surname, name.solid_surname)}


def _same_pages(a: Record, b: Record) -> bool:
    return bool(a.volume and a.page) and (a.volume, a.page) == (b.volume, b.page)


def _listed_apart(a: Record, b: Record) -> bool:
    """One catalogue holds both, under different ids and not on the same pages."""
    return a.source == b.source and a.source in _TRUST and a.id != b.id and not _same_pages(a, b)


def _share_doi_by_mistake(a: Record, b: Record) -> bool:
    """Chapters may carry their book's DOI, and abstracts that of their supplement."""
    if not plainly_different(a.title, b.title):
        return False
    first, second = surnames(a), surnames(b)
    if a.source == b.source and a.source in _TRUST:
        return first != second or not _same_pages(a, b)
    return bool(first and second) and first.isdisjoint(second)


def _differ(a: str, b: str) -> bool:
    return bool(a and b) and a != b


def _titles_are_backed(a: Record, b: Record, key: str) -> bool:
    if (a.type in NO_COAUTHORSHIP) != (b.type in NO_COAUTHORSHIP):
        return False  # an erratum may bear its paper's title
    first, second = surnames(a), surnames(b)
    is_short = len(key) < SHORT_TITLE
    if is_short and (_differ(a.volume, b.volume) or _differ(a.page, b.page)):
        return False
    if is_short and plainly_different(a.venue, b.venue) and not _same_pages(a, b):
        return False
    if not first or not second:
        return _same_pages(a, b) or (not is_short and title_key(a.venue) == title_key(b.venue))
    if len(key) < DISTINCTIVE_TITLE and not _same_pages(a, b):
        sizes = len(a.authors), len(b.authors)
        team = max(sizes) if is_short and not (a.byline_cut or b.byline_cut) else min(sizes)
        return 2 * _shared_authors(a, b) > min(team, _AUTHORS_COMPARED)
    return not first.isdisjoint(second)


def _shared_authors(a: Record, b: Record) -> int:
    first, second = ([mention.name for mention in record.authors[:_AUTHORS_COMPARED]] for record in (a, b))
    return sum(
        any(may_be_same_person(x, y) or likeness(parse_name(x), parse_name(y)) for y in second) for x in first
    )


def _dois_differ(a: Record, b: Record) -> bool:
    """An archive and the publisher may each have given a DOI to what is on the same pages."""
    return _differ(a.doi, b.doi) and (
        a.doi.partition("/")[0] == b.doi.partition("/")[0] or not _same_pages(a, b)
    )


def _near_pairs(items: Sequence[int]) -> Iterator[tuple[int, int]]:
    for place, item in enumerate(items):
        for other in items[max(0, place - _NEIGHBOURS) : place]:
            yield other, item


class _Papers:
    """A union-find over record ids."""

    def __init__(self, versions: list[list[Record]]) -> None:
        self._members = versions
        self._heads = [same[0] for same in versions]
        self._parent = list(range(len(versions)))

    def groups(self) -> list[list[Record]]:
        found = [same if len(same) == 1 else sorted(same, key=_precedence) for same in self._members if same]
        return sorted(found, key=lambda same: same[0].id)

    def join_by_source_id(self) -> None:
        holders = {record.id: index for index, record in enumerate(self._heads)}
        claims = [(index, record) for index, same in enumerate(self._members) for record in same]
        for index, record in claims:
            for source_id in record.source_ids:
                self._join(holders.setdefault(source_id, index), index)

    def join_by_doi(self) -> None:
        holders: dict[str, list[int]] = defaultdict(list)
        for index, same in enumerate(self._members):
            for doi in {record.doi for record in same if record.doi}:
                holders[doi].append(index)
        for doi in sorted(doi for doi, indices in holders.items() if len(indices) > 1):
            by_title = sorted(holders[doi], key=lambda index: title_key(self._heads[index].title))
            for a, b in _near_pairs(by_title):
                if self._find(a) != self._find(b) and not _share_doi_by_mistake(
                    self._heads[a], self._heads[b]
                ):
                    self._join(a, b)

    def join_by_title(self) -> None:
        # Within one catalogue only records on the same pages can be duplicates, which saves reading titles.
        sources = {record.source for record in self._heads}
        by_pages = len(sources) == 1 and sources <= _TRUST.keys()
        shelves: dict[object, list[int]] = defaultdict(list)
        for index, record in enumerate(self._heads):
            if record.title and (record.page or not by_pages):
                shelves[(record.year, record.volume, record.page) if by_pages else record.year].append(index)
        for shelf in shelves.values():
            if len(shelf) > 1:
                self._join_similar_titles(shelf)

    def _join_similar_titles(self, shelf: list[int]) -> None:
        heads = self._heads
        keys = {index: title_key(heads[index].title) for index in shelf}
        first_authors = {
            i: parse_name(heads[i].authors[0].name).surname if heads[i].authors else () for i in shelf
        }
        # A typo near one end of a title leaves it beside its duplicate when sorted from the other end.
        for step in (1, -1):
            order = sorted(shelf, key=lambda index: (keys[index][::step], first_authors[index]))
            for a, b in _near_pairs(order):
                if (
                    keys[a]
                    and within_typos(keys[a], keys[b])
                    and self._find(a) != self._find(b)
                    and (keys[a] == keys[b] or same_numbering(heads[a].title, heads[b].title))
                    and not self._known_apart(a, b)
                    and _titles_are_backed(heads[a], heads[b], keys[a])
                ):
                    self._join(a, b)

    def _known_apart(self, a: int, b: int) -> bool:
        first, second = self._members[self._find(a)], self._members[self._find(b)]
        return any(
            _dois_differ(x, y) or _listed_apart(x, y)
            for x in first[:_NEIGHBOURS]
            for y in second[:_NEIGHBOURS]
        )

    def _find(self, index: int) -> int:
        parent = self._parent
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    def _join(self, a: int, b: int) -> None:
        a, b = self._find(a), self._find(b)
        if self._heads[b].source == NATIVE:
            a, b = b, a  # a native record stays the root, so that two of them never meet
        if a != b and self._heads[b].source != NATIVE:
            self._parent[b] = a
            fewer, more = sorted((self._members[a], self._members[b]), key=len)
            more += fewer
            self._members[a], self._members[b] = more, []
