"""The ranker's hot loops. Their cost follows the entries touched, never the number of authors.

`scratch` is a dense row of zeros that each loop borrows and leaves as it found it.
"""

import threading
from typing import TypeAlias

import numpy as np
from numba import njit

from app.core.arrays import Floats, Ints, Mask, Rows
from app.core.kernels.bits import compiled_brief, prefetch

Vector: TypeAlias = tuple[Ints, Floats]  # positions and their values, all above 0

ROWS_AHEAD, ENTRIES_AHEAD = 12, 64
ENTRIES_PER_CACHE_LINE = 16

_threads = threading.local()


def scratch_row(width: int) -> Floats:
    """This thread's own, so that no list pays for clearing a row as long as the corpus."""
    if len(getattr(_threads, "row", ())) < width:
        _threads.row = np.zeros(width)
    row: Floats = _threads.row
    return row


@njit(inline="always")
def _prefetch_row(matrix: Rows, row: int) -> None:
    starts, columns, values = matrix
    for at in range(starts[row], min(starts[row + 1], starts[row] + ENTRIES_AHEAD), ENTRIES_PER_CACHE_LINE):
        prefetch(columns, at)
        prefetch(values, at)


@compiled_brief
def _taken(positions: Ints, scratch: Floats) -> Floats:
    values = np.empty(len(positions))
    for at in range(len(positions)):
        values[at] = scratch[positions[at]]
        scratch[positions[at]] = 0
    return values


@compiled_brief
def spread(vector: Vector, matrix: Rows, floor: float, scratch: Floats) -> Vector:
    """vector @ matrix, leaving out the vector's entries below `floor`."""
    starts, columns, values = matrix
    room = 1
    for row, weight in zip(vector[0], vector[1]):  # noqa: B905
        if weight >= floor:
            room += starts[row + 1] - starts[row]
            _prefetch_row(matrix, row)
    reached = np.empty(room, np.int32)
    count = 0
    for row, weight in zip(vector[0], vector[1]):  # noqa: B905
        if weight >= floor:
            for at in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
                column = np.uint32(columns[at])
                reached[count] = column
                count += scratch[column] == 0
                scratch[column] += weight * values[at]
    return reached[:count], _taken(reached[:count], scratch)


@compiled_brief
def gather(vector: Vector, matrix: Rows, rows: Ints, scratch: Floats) -> Floats:
    """matrix[rows] @ vector."""
    starts, columns, values = matrix
    for position, weight in zip(vector[0], vector[1]):  # noqa: B905
        scratch[position] = weight
    sums = np.empty(len(rows))
    for row in rows:
        prefetch(starts, row)
    for place, row in enumerate(rows):
        _prefetch_row(matrix, rows[min(place + ROWS_AHEAD, len(rows) - 1)])
        total = 0.0
        for at in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total += scratch[np.uint32(columns[at])] * values[at]
        sums[place] = total
    for position in vector[0]:
        scratch[position] = 0
    return sums


@compiled_brief
def pick(vector: Vector, positions: Ints, scratch: Floats) -> Floats:
    """vector[positions]."""
    for position, weight in zip(vector[0], vector[1]):  # noqa: B905
        scratch[position] = weight
    picked = np.empty(len(positions))
    for place, position in enumerate(positions):
        picked[place] = scratch[position]
    for position in vector[0]:
        scratch[position] = 0
    return picked


@compiled_brief
def share_out(
    sources: tuple[Vector, ...], powers: Ints, shares: Floats, activity: Floats, barred: Ints, scratch: Floats
) -> Vector:
    """Divide each source's share among its positions, in proportion to activity times a power of the value."""
    for position in barred:
        scratch[position] = -1
    room = 1
    for source in range(len(sources)):
        room += len(sources[source][0])
    reached, parts, count = np.empty(room, np.int32), np.empty(room), 0
    for source in range(len(sources)):
        positions, values = sources[source]
        whole = 0.0
        for at in range(len(positions)):
            parts[at] = activity[positions[at]] * (scratch[positions[at]] >= 0)
            for _ in range(powers[source]):
                parts[at] *= values[at]
            whole += parts[at]
        for at in range(len(positions)):
            if parts[at] > 0:
                reached[count] = positions[at]
                count += scratch[positions[at]] == 0
                scratch[positions[at]] += parts[at] * shares[source] / whole
    for position in barred:
        scratch[position] = 0
    return reached[:count], _taken(reached[:count], scratch)


@compiled_brief
def contenders(
    vector: Vector, base: Floats, by_base: Ints, allowed: Mask, barred: Ints, count: int, scratch: Floats
) -> Vector:
    """Part of vector + base that holds its `count` highest among the allowed. `by_base` is in falling order."""
    for position in barred:
        scratch[position] = 1
    positions, values = np.empty(len(vector[0]) + count, np.int32), np.empty(len(vector[0]) + count)
    size = 0
    for position, value in zip(vector[0], vector[1]):  # noqa: B905
        positions[size], values[size] = position, base[position] + value
        size += allowed[position] and not scratch[position]
        scratch[position] = 1
    room = size + count
    for position in by_base:
        if size == room:
            break
        positions[size], values[size] = position, base[position]
        size += allowed[position] and not scratch[position]
    for position in barred:
        scratch[position] = 0
    for position in vector[0]:
        scratch[position] = 0
    return positions[:size], values[:size]


@compiled_brief
def keep_largest(starts: Ints, values: Floats, heap: Floats) -> None:
    """Sets to 0 all but each row's largest values, as many as the heap holds. Among equals, the first stay."""
    count = len(heap)
    for row in range(len(starts) - 1):
        if starts[row + 1] - starts[row] <= count:
            continue
        for place in range(count):
            heap[place] = 0
        for at in range(starts[row], starts[row + 1]):
            if values[at] > heap[0]:
                place, child = 0, 1
                while child < count:
                    child += child + 1 < count and heap[child + 1] < heap[child]
                    if heap[child] >= values[at]:
                        break
                    heap[place] = heap[child]
                    place, child = child, 2 * child + 1
                heap[place] = values[at]
        equals = 0
        for place in range(count):
            equals += heap[place] == heap[0]
        for at in range(starts[row], starts[row + 1]):
            equals -= values[at] == heap[0]
            if values[at] < heap[0] or (values[at] == heap[0] and equals < 0):
                values[at] = 0
