"""What two authors have in common, the most telling first."""

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask, Rows
from app.core.kernels.bits import compiled
from app.core.kernels.sparse import starts_and_columns
from app.core.layers.layer import numbers


class Overlap:
    """In an author x item matrix of paper counts, an item tells most if both have it often and few others do."""

    def __init__(self, counts: csr_array) -> None:
        self._rows = _sorted_rows(counts)
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        self._rarity = np.log1p(np.count_nonzero(np.diff(counts.indptr)) / np.maximum(holders, 1))

    def leading(self, author: int, others: Ints, most: int) -> list[tuple[int, list[int]]]:
        """For each of the others: how many items they share with the author, and the `most` first of those."""
        sizes, items = np.zeros(len(others), np.int64), np.empty((len(others), most + 1), np.int64)
        _lead(self._rows, self._rarity, int(author), numbers(others), np.empty(most + 1), sizes, items)
        return [
            (size, row[: min(size, most)]) for size, row in zip(sizes.tolist(), items.tolist(), strict=True)
        ]

    def shared(self, author: int, other: int) -> list[int]:
        starts = self._rows[0]
        return self.leading(author, np.array([other]), int(starts[author + 1] - starts[author]))[0][1]


class Directions:
    """Which way the entries of an author x author matrix point."""

    def __init__(self, links: csr_array) -> None:
        self._rows = _sorted_rows(links)

    def between(self, author: int, others: Ints) -> list[list[bool]]:
        """For each of the others: whether the author points to them, and whether they point back."""
        found = np.empty((len(others), 2), np.bool_)
        _point(self._rows, int(author), numbers(others), found)
        pairs: list[list[bool]] = found.tolist()
        return pairs


def _sorted_rows(matrix: csr_array) -> Rows:
    matrix.sort_indices()
    return *starts_and_columns(matrix), matrix.data.astype(np.int32, copy=False)


@compiled
def _place_of(rows: Rows, row: int, column: int) -> int:
    """Of the entry, or -1."""
    starts, columns, _ = rows
    low, high = starts[row], starts[row + 1]
    while low < high:
        middle = (low + high) >> 1
        if columns[middle] == column:
            return int(middle)
        if columns[middle] < column:
            low = middle + 1
        else:
            high = middle
    return -1


@compiled
def _point(rows: Rows, author: int, others: Ints, found: Mask) -> None:
    for place in range(len(others)):
        found[place, 0] = _place_of(rows, author, others[place]) >= 0
        found[place, 1] = _place_of(rows, others[place], author) >= 0


@compiled
def _lead(
    rows: Rows, rarity: Floats, author: int, others: Ints, worths: Floats, sizes: Ints, items: Ints
) -> None:
    """Each shared item is inserted among the best so far. The last place of a row is spare."""
    starts, columns, papers = rows
    for place in range(len(others)):
        for theirs in range(starts[others[place]], starts[others[place] + 1]):
            item = int(columns[theirs])
            mine = _place_of(rows, author, item)
            if mine < 0:
                continue
            worth, at = min(papers[mine], papers[theirs]) * rarity[item], min(sizes[place], len(worths) - 1)
            while at and worths[at - 1] < worth:
                worths[at], items[place, at] = worths[at - 1], items[place, at - 1]
                at -= 1
            worths[at], items[place, at] = worth, item
            sizes[place] += 1
