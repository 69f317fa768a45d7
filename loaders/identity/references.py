"""Which loaded paper each reference names."""

from collections.abc import Sequence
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
    lacks_doi = [not any(record.doi for record in records) for records in papers]
    cited: list[int] = []
    ends = []
    for index, records in enumerate(papers):
        found = set()
        for record in records:
            for reference in record.references:
                target = by_id.get(reference)
                found.add(by_doi.get(clean_doi(reference), _AMBIGUOUS) if target is None else target)
            for key, doi in [work for work in record.cited_works if work[0] in by_key or work[1] in by_doi]:
                target = by_doi.get(doi)
                if target is None or target == _AMBIGUOUS:
                    named = by_key.get(key, _AMBIGUOUS)
                    # With a DOI that is not this paper's, the reference is to another work.
                    target = named if not doi or doi in by_doi or lacks_doi[named] else _AMBIGUOUS
                found.add(target)
        cited += found - {index, _AMBIGUOUS}
        ends.append(len(cited))
    return _rows(cited, ends)


def _indexes(papers: Sequence[Sequence[Record]]) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    by_source_id: dict[str, int] = {}
    by_doi: dict[str, int] = {}
    by_key: dict[str, int] = {}
    for index, records in enumerate(papers):
        for record in records:
            labels = [(by_source_id, source_id) for source_id in record.source_ids]
            labels.append((by_doi, record.doi))
            if record.authors and record.year and record.page:
                key = citation_key(record.authors[0].name, record.year, record.volume, record.page)
                labels.append((by_key, key))
            for index_by_label, label in labels:
                if label and index_by_label.setdefault(label, index) != index:
                    index_by_label[label] = _AMBIGUOUS
    by_id = {record.id: index for index, records in enumerate(papers) for record in records}
    return by_source_id | by_id, by_doi, by_key
