"""The hot loops over a layer. An author's neighbours are a bitset, made when needed and never stored.

Numba's cache does not notice changes to `bits.py`: after one, touch the files that use it.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.core.arrays import Floats, Ints
from app.core.kernels.bits import LANES, add_where, compiled, count_ones, lowest_one, store_sums, zero_sums

Words: TypeAlias = NDArray[np.uint64]
Sums: TypeAlias = Any  # LANES floats in registers

ONE = np.uint64(1)
TILE_WORDS = LANES // 64
SPARE = 4  # places that `list_ones` may write past its last


class Packed(NamedTuple):
    """A layer: explicit links, and groups whose members are all linked. Lists are in CSR form."""

    link_starts: Ints
    links: Ints
    group_starts: Ints
    groups: Ints  # of each author; groups are numbered from the largest down
    member_starts: Ints
    members: Ints  # of each group
    bitsets: Words  # the members of the first groups again, where that is cheaper than a list


@compiled
def mark_neighbours(layer: Packed, author: int, bits: Words) -> None:
    for word in range(len(bits)):
        bits[word] = 0
    for at in range(layer.group_starts[author], layer.group_starts[author + 1]):
        group = layer.groups[at]
        if group < len(layer.bitsets):
            bitset = layer.bitsets[group]
            for word in range(len(bits)):
                bits[word] |= bitset[word]
        else:
            for place in range(layer.member_starts[group], layer.member_starts[group + 1]):
                member = layer.members[place]
                bits[member >> 6] |= ONE << np.uint64(member & 63)
    for at in range(layer.link_starts[author], layer.link_starts[author + 1]):
        other = layer.links[at]
        bits[other >> 6] |= ONE << np.uint64(other & 63)
    bits[author >> 6] &= ~(ONE << np.uint64(author & 63))


@compiled
def count_neighbours(layer: Packed, authors: Ints, bits: Words, degrees: Ints) -> None:
    for author in authors:
        mark_neighbours(layer, author, bits)
        degree = 0
        for word in range(len(bits)):
            degree += count_ones(bits[word])
        degrees[author] = degree


@compiled
def count_further_links(layer: Packed, last_holders: Ints, degrees: Ints) -> None:
    """Add the links between authors who share no group."""
    starts = layer.group_starts
    for author in range(len(degrees)):
        for at in range(starts[author], starts[author + 1]):
            last_holders[layer.groups[at]] = author
        for link in range(layer.link_starts[author], layer.link_starts[author + 1]):
            at, end = starts[layer.links[link]], starts[layer.links[link] + 1]
            while at < end and last_holders[layer.groups[at]] != author:
                at += 1
            degrees[author] += at == end


@compiled
def sum_neighbours(layer: Packed, author: int, among: Words, weights: Floats, bits: Words) -> float:
    """The total weight of the author's neighbours that are `among` a set."""
    total = 0.0
    if layer.group_starts[author] == layer.group_starts[author + 1]:
        for at in range(layer.link_starts[author], layer.link_starts[author + 1]):
            other = layer.links[at]
            if among[other >> 6] >> np.uint64(other & 63) & ONE:
                total += weights[other]
        return total
    mark_neighbours(layer, author, bits)
    for word in range(len(bits)):
        left = bits[word] & among[word]
        while left:
            total += weights[64 * word + lowest_one(left)]
            left &= left - ONE
    return total


@compiled
def sum_each(layer: Packed, authors: Ints, among: Words, weights: Floats, bits: Words, sums: Floats) -> None:
    for at in range(len(authors)):
        sums[at] = sum_neighbours(layer, authors[at], among, weights, bits)


@compiled
def sum_common(
    left: Packed, right: Packed, u: Ints, v: Ints, weights: Floats, scratch: Words, sums: Floats
) -> None:
    """For each pair, the total weight of those linked to u in `left` and to v in `right`."""
    for at in range(len(u)):
        if at == 0 or u[at] != u[at - 1]:
            mark_neighbours(left, u[at], scratch[0])
        sums[at] = sum_neighbours(right, v[at], scratch[0], weights, scratch[1])


@compiled
def spread_links(layer: Packed, sources: Ints, weights: Floats, totals: Floats) -> None:
    """Give each source's weight to those whom it has a link to."""
    for source in sources:
        weight = weights[source]
        for at in range(np.uint64(layer.link_starts[source]), np.uint64(layer.link_starts[source + 1])):
            totals[np.uint32(layer.links[at])] += weight


@compiled
def sum_groups(
    layer: Packed, sources: Ints, weights: Floats, authors: Ints, groups: Floats, sums: Floats
) -> None:
    """For each author, add the weight of the sources once for every group that they share."""
    starts = layer.group_starts
    for source in sources:
        weight = weights[source]
        for at in range(np.uint64(starts[source]), np.uint64(starts[source + 1])):
            groups[np.uint32(layer.groups[at])] += weight
    for place in range(len(authors)):
        author, total = authors[place], 0.0
        for at in range(np.uint64(starts[author]), np.uint64(starts[author + 1])):
            total += groups[np.uint32(layer.groups[at])]
        sums[place] += total


@compiled
def list_ones(bits: Words, found: Ints) -> int:
    """Write out the set positions four at a time, needed or not: a branch for each would be mispredicted."""
    count = 0
    for word in range(len(bits)):
        left, at = bits[word], np.uint64(count)
        count += count_ones(left)
        while True:
            for _ in range(SPARE):
                found[at] = 64 * word + lowest_one(left)
                left &= left - ONE
                at += ONE
            if not left:
                break
    return count


@compiled
def mark_tile(layer: Packed, columns: Ints, bits: Words, found: Ints, tile: Words, reached: Words) -> None:
    """Set bit j of an author's words in `tile` where they are a neighbour of `columns[j]`."""
    for lane in range(len(columns)):
        mark_neighbours(layer, columns[lane], bits)
        for word in range(len(bits)):
            reached[word] |= bits[word]
        for at in range(list_ones(bits, found)):
            tile[TILE_WORDS * found[at] + (lane >> 6)] |= ONE << np.uint64(lane & 63)


@compiled
def add_middles(lanes: Sums, middles: Ints, start: int, end: int, tile: Words, weights: Floats) -> Sums:
    for at in range(start, end):
        middle = np.uint32(middles[np.uint64(at)])
        lanes = add_where(lanes, tile, TILE_WORDS * middle, weights[middle])
    return lanes


@compiled
def sum_tile(
    layer: Packed,
    rows: Ints,
    order: Ints,
    tile: Words,
    reached: Words,
    weights: Floats,
    bits: Words,
    found: Ints,
    sums: Floats,
) -> None:
    """`sum_common` for every row against every column of a tile: one vector addition a middle author.

    `order` puts rows with the same largest group together, and that group is summed once for all of them.
    """
    summed_group, group_sums = -1, zero_sums()
    for at in order:
        row = rows[at]
        if layer.group_starts[row] == layer.group_starts[row + 1]:
            start, end = layer.link_starts[row], layer.link_starts[row + 1]
            store_sums(add_middles(zero_sums(), layer.links, start, end, tile, weights), sums, LANES * at)
            continue
        group = layer.groups[layer.group_starts[row]]
        start, end = layer.member_starts[group], layer.member_starts[group + 1]
        if group != summed_group:
            summed_group, group_sums = (
                group,
                add_middles(zero_sums(), layer.members, start, end, tile, weights),
            )
        mark_neighbours(layer, row, bits)
        if group < len(layer.bitsets):
            bitset = layer.bitsets[group]
            for word in range(len(bits)):
                bits[word] &= ~bitset[word]
        else:
            for place in range(start, end):
                member = layer.members[place]
                bits[member >> 6] &= ~(ONE << np.uint64(member & 63))
        for word in range(len(bits)):
            bits[word] &= reached[word]
        lanes = add_where(group_sums, tile, TILE_WORDS * row, -weights[row])
        store_sums(add_middles(lanes, found, 0, list_ones(bits, found), tile, weights), sums, LANES * at)
