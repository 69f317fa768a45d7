"""Which loaded paper each reference names."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from loaders.identifiers import citation_key, clean_doi
from loaders.records import Record

_AMBIGUOUS = -1
_LOW_BITS = 0xFFFFFFFF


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


def citations(papers: Sequence[Sequence[Record]]) -> Rows:
    """The loaded papers that each paper cites: by id, else by DOI, else by author, year, volume and page."""
    by_id, by_doi, by_key = _indexes(papers)
    cited: list[int] = []
    ends = []
    for index, records in enumerate(papers):
        found = set()
        for record in records:
            for reference in record.references:
                target = by_id.get(reference)
                found.add(by_doi.get(clean_doi(reference)) if target is None else target)
            if works := record.cited_works:
                keys, dois = zip(*works, strict=True)
                found.update(map(by_doi.get, dois))
                for key, doi in compress(works, map(by_key.__contains__, keys)):
                    target, by_its_doi = by_key[key], by_doi.get(doi)
                    # With a DOI that is not this paper's, the reference is to another work.
                    if by_its_doi == _AMBIGUOUS or (
                        by_its_doi is None and not (doi and _has_doi(papers[target]))
                    ):
                        found.add(target)
        cited += [target for target in found if target is not None and target not in (index, _AMBIGUOUS)]
        ends.append(len(cited))
    return _rows(cited, ends)


def _has_doi(records: Sequence[Record]) -> bool:
    return any(record.doi for record in records)


def _indexes(papers: Sequence[Sequence[Record]]) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """The papers by id, by DOI and by citation key."""
    numbered = [(index, record) for index, records in enumerate(papers) for record in records]
    by_id = _index((source_id, index) for index, record in numbered for source_id in record.source_ids)
    by_id.update((record.id, index) for index, record in numbered)
    by_doi = _index((record.doi, index) for index, record in numbered)
    by_key = _index(
        (citation_key(record.authors[0].name, record.year, record.volume, record.page), index)
        for index, record in numbered
        if record.page and record.authors
    )
    return by_id, by_doi, by_key


def _index(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    papers: dict[str, int] = {}
    for label, paper in pairs:
        if label and papers.setdefault(label, paper) != paper:
            papers[label] = _AMBIGUOUS
    return papers
