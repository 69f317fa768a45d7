"""The ranker's hot loops. Their cost follows the entries touched, never the number of authors.

`scratch` is a dense row of zeros that each loop borrows and leaves as it found it.
"""

from typing import TypeAlias

import numpy as np
from numba import njit

from app.core.corpus import Floats, Ints

Rows: TypeAlias = tuple[Ints, Ints, Floats]  # a CSR matrix: starts, columns, values
Vector: TypeAlias = tuple[Ints, Floats]  # positions and their values, all above 0

compiled = njit(cache=True, nogil=True, error_model="numpy")


@compiled
def spread(vector: Vector, matrix: Rows, floor: float, scratch: Floats) -> Vector:
    """vector @ matrix, leaving out the vector's entries below `floor`."""
    starts, columns, values = matrix
    room = 1
    for row, weight in zip(vector[0], vector[1]):  # noqa: B905
        if weight >= floor:
            room += starts[row + 1] - starts[row]
    reached = np.empty(room, np.int32)
    count = 0
    for row, weight in zip(vector[0], vector[1]):  # noqa: B905
        if weight >= floor:
            for at in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
                column = np.uint32(columns[at])
                reached[count] = column
                count += scratch[column] == 0
                scratch[column] += weight * values[at]
    sums = np.empty(count)
    for at in range(count):
        sums[at] = scratch[reached[at]]
        scratch[reached[at]] = 0
    return reached[:count], sums


@compiled
def gather(vector: Vector, matrix: Rows, rows: Ints, scratch: Floats) -> Floats:
    """matrix[rows] @ vector."""
    starts, columns, values = matrix
    for position, weight in zip(vector[0], vector[1]):  # noqa: B905
        scratch[position] = weight
    sums = np.empty(len(rows))
    for place, row in enumerate(rows):
        total = 0.0
        for at in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total += scratch[np.uint32(columns[at])] * values[at]
        sums[place] = total
    for position in vector[0]:
        scratch[position] = 0
    return sums


@compiled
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


@compiled
def add_shares(vector: Vector, power: int, share: float, activity: Floats, total: Floats) -> None:
    """Divide `share` among a vector's positions, in proportion to activity times a power of the value."""
    positions, values = vector
    parts = np.empty(len(positions))
    whole = 0.0
    for at in range(len(positions)):
        parts[at] = activity[positions[at]]
        for _ in range(power):
            parts[at] *= values[at]
        whole += parts[at]
    if whole > 0:
        for at in range(len(positions)):
            total[positions[at]] += parts[at] * share / whole


@compiled
def among_largest(starts: Ints, values: Floats, count: int) -> Ints:
    """Marks the `count` largest values of each row; among equals, the first."""
    kept = np.ones(len(values), np.int8)
    for row in range(len(starts) - 1):
        start, stop = starts[row], starts[row + 1]
        if stop - start > count:
            least = np.sort(values[start:stop])[-count]
            spare = count
            for at in range(start, stop):
                spare -= values[at] > least
            for at in range(start, stop):
                if values[at] == least and spare > 0:
                    spare -= 1
                elif values[at] <= least:
                    kept[at] = 0
    return kept


@compiled
def log_odds(features: Floats, weights: Floats, splits: Ints, thresholds: Floats, leaves: Floats) -> Floats:
    """A linear model, whose last weight is its intercept, plus full binary trees laid out level by level.

    The trees see the linear model's result as one more feature.
    """
    pairs, width = features.shape
    inner = splits.shape[1]
    results = np.empty(pairs)
    row = np.empty(width + 1, np.float32)
    for pair in range(pairs):
        total = weights[width]
        for column in range(width):
            row[column] = features[pair, column]
            total += weights[column] * row[column]
        row[width] = total
        for tree in range(len(splits)):
            node = 0
            while node < inner:
                node = 2 * node + 1 + (row[splits[tree, node]] > thresholds[tree, node])
            total += leaves[tree, node - inner]
        results[pair] = total
    return results
