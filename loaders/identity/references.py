"""Which loaded paper each reference names."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from loaders.identifiers import SURNAME_LETTERS, citation_key, clean_doi, longest_clauses, title_hints
from loaders.identity.name_lists import CROWDED_SURNAMES
from loaders.records import Record
from loaders.work_types import NO_COAUTHORSHIP

_AMBIGUOUS = -1
_LOW_BITS = 0xFFFFFFFF
_CROWDED_STEMS = {surname[:SURNAME_LETTERS] for surname in CROWDED_SURNAMES}


class Rows(NamedTuple):
    """A sorted set of numbers for each paper."""

    starts: NDArray[np.int64]
    values: NDArray[np.int64]

    def of(self, paper: int) -> list[int]:
        row: list[int] = self.values[self.starts[paper] : self.starts[paper + 1]].tolist()
        return row

    def papers(self) -> NDArray[np.int64]:
        """The paper of each value."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


def _rows(values: list[int], ends: list[int]) -> Rows:
    papers = np.repeat(np.arange(len(ends)), np.diff(np.array([0, *ends])))
    pairs = np.sort(papers << 32 | np.array(values, np.int64))
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return Rows(np.searchsorted(pairs >> 32, np.arange(len(ends) + 1)), pairs & _LOW_BITS)


def reference_hashes(papers: Sequence[Sequence[Record]]) -> Rows:
    """Papers that cite one work share a hash, whether or not that work is loaded."""
    hashes: list[int] = []
    ends = []
    for records in papers:
        for record in records:
            if record.reference_hashes:  # an export's, which stand for the references as first written
                hashes += [one & _LOW_BITS for one in record.reference_hashes]
                continue
            hashes += [crc32(reference.encode()) for reference in record.references]
            hashes += [crc32((doi or key).encode()) for key, doi in record.cited_works if doi or key]
        ends.append(len(hashes))
    return _rows(hashes, ends)


def hashes_of(record: Record) -> set[int]:
    """The hashes under which `reference_hashes` lists a reference to this record."""
    return {
        crc32(name.encode()) for name in (record.id, record.doi, _key(record), *record.source_ids) if name
    }


def citations(papers: Sequence[Sequence[Record]]) -> Rows:
    """The loaded papers that each paper cites: by id, by DOI, by author, year, volume and page, or by title."""
    by_id, by_doi, by_key = _indexes(papers)
    second_dois = _second_dois(papers, by_doi, by_key)
    by_title = _titles(papers) if any(record.cited_titles for records in papers for record in records) else {}
    cited: list[int] = []
    ends = []
    for index, records in enumerate(papers):
        found = set()
        for record in records:
            for reference in record.references:
                target = by_id.get(reference)
                found.add(by_doi.get(clean_doi(reference)) if target is None else target)
            found.update(map(by_title.get, record.cited_titles))
            if works := record.cited_works:
                keys, dois = zip(*works, strict=True)
                found.update(map(by_doi.get, dois))
                for key, doi in compress(works, map(by_key.__contains__, keys)):
                    target, by_its_doi = by_key[key], by_doi.get(doi)
                    # With a DOI that is none of this paper's, the reference is to another work.
                    may_be_its = not (doi and _has_doi(papers[target])) or (key, doi) in second_dois
                    if by_its_doi == _AMBIGUOUS or (by_its_doi is None and may_be_its):
                        found.add(target)
        cited += [target for target in found if target is not None and target not in (index, _AMBIGUOUS)]
        ends.append(len(cited))
    return _rows(cited, ends)


def _second_dois(
    papers: Sequence[Sequence[Record]], by_doi: dict[str, int], by_key: dict[str, int]
) -> set[tuple[str, str]]:
    """The references that cite a paper under another DOI than it was loaded with, such as an archive's.

    They have the paper's key. A common surname or page 1 can make keys agree by chance, so there the DOI
    must also begin like one that a sounder key has shown for the same journal.
    """
    works = (
        work for records in papers for record in records for work in record.cited_works if work[0] in by_key
    )
    claims = {(key, doi) for key, doi in works if doi and doi not in by_doi and by_key[key] != _AMBIGUOUS}

    def series(key: str, doi: str) -> tuple[str, str]:
        return papers[by_key[key]][0].venue.lower(), doi.partition("/")[0]

    def is_sound(key: str) -> bool:
        return not key.endswith(" 1") and key.partition(" ")[0] not in _CROWDED_STEMS

    shown = {series(key, doi) for key, doi in claims if is_sound(key)}
    return {claim for claim in claims if series(*claim) in shown}


def _titles(papers: Sequence[Sequence[Record]]) -> dict[str, int]:
    """The papers by their titles' hints. A paper that was online early is cited with a year one off."""

    def hints(offsets: tuple[int, ...]) -> Iterable[tuple[str, int]]:
        for index, records in enumerate(papers):
            for record in records:
                if record.type in NO_COAUTHORSHIP:  # a notice repeats its paper's title
                    continue
                yield from ((hint, index) for hint in title_hints(record.title, "", None))
                for offset in offsets if record.authors and record.year else ():
                    clauses = ",".join(longest_clauses(record.title))
                    year = (record.year or 0) + offset
                    yield from ((hint, index) for hint in title_hints(clauses, record.authors[0].name, year))

    return _index(hints((-1, 1))) | _index(hints((0,)))


def _has_doi(records: Sequence[Record]) -> bool:
    return any(record.doi for record in records)


def _key(record: Record) -> str:
    is_whole = record.page and record.authors
    return citation_key(record.authors[0].name, record.year, record.volume, record.page) if is_whole else ""


def _indexes(papers: Sequence[Sequence[Record]]) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """The papers by id, by DOI and by citation key."""
    numbered = [(index, record) for index, records in enumerate(papers) for record in records]
    by_id = _index((source_id, index) for index, record in numbered for source_id in record.source_ids)
    by_id.update((record.id, index) for index, record in numbered)
    by_doi = _index((record.doi, index) for index, record in numbered)
    by_key = _index((_key(record), index) for index, record in numbered)
    return by_id, by_doi, by_key


def _index(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    papers: dict[str, int] = {}
    for label, paper in pairs:
        if label and papers.setdefault(label, paper) != paper:
            papers[label] = _AMBIGUOUS
    return papers
