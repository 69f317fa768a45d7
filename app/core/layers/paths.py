"""Lengths of shortest paths along a layer's explicit links. No path is given as 0."""

from itertools import pairwise

import numpy as np

from app.core.arrays import Ints
from app.core.kernels.bits import compiled, lowest_one
from app.core.kernels.loops import ONE, Packed, Words
from app.core.layers.layer import Layer, numbers

SEARCHES_AT_ONCE = 64
MEETING_COST = 12  # measured: where the two ways of searching cost the same


@compiled
def _search_many(layer: Packed, sources: Ints, slots: Ints, state: Words, queues: Ints, hops: Ints) -> None:
    """Breadth-first search along explicit links from up to 64 sources at once, one bit for each.

    Distances are written for those whose slot in `hops` is not negative.
    """
    seen, arriving, arrived = state[0], state[1], state[2]
    current, following = queues[0], queues[1]
    size = 0
    for lane in range(len(sources)):
        following[size] = sources[lane]
        size += not arriving[sources[lane]]
        arriving[sources[lane]] |= ONE << np.uint64(lane)
    depth = 0
    while size:
        waiting = 0
        for at in range(size):
            author = following[at]
            new = arriving[author] & ~seen[author]
            seen[author] |= new
            arriving[author], arrived[waiting], current[waiting] = 0, new, author
            waiting += new != 0
            while slots[author] >= 0 and new:
                hops[slots[author], lowest_one(new)] = depth
                new &= new - ONE
        size = 0
        for at in range(waiting):
            author, new = current[at], arrived[at]
            for place in range(layer.link_starts[author], layer.link_starts[author + 1]):
                other = np.uint32(layer.links[np.uint64(place)])
                following[np.uint64(size)] = other
                size += not arriving[other]
                arriving[other] |= new
        depth += 1


@compiled
def _meet(layer: Packed, u: int, v: int, stamp: int, marks: Ints, queues: Ints) -> int:
    """Search from both ends of a path that exists, always widening the side with fewer links ahead."""
    starts = layer.link_starts
    near, far = queues[0], queues[1]
    near[0], far[0], marks[u], marks[v] = u, v, stamp, -stamp
    first, last, ahead = 0, 1, starts[u + 1] - starts[u]
    far_first, far_last, far_ahead = 0, 1, starts[v + 1] - starts[v]
    hops = 0
    while True:
        if far_ahead < ahead:
            near, far, stamp = far, near, -stamp
            first, last, ahead, far_first, far_last, far_ahead = (
                far_first,
                far_last,
                far_ahead,
                first,
                last,
                ahead,
            )
        hops += 1
        size = last
        for at in range(first, last):
            author = np.uint32(near[at])
            for place in range(starts[author], starts[author + 1]):
                other = np.uint32(layer.links[np.uint64(place)])
                mark = marks[other]
                if mark == -stamp:
                    return hops
                marks[other], near[np.uint64(size)] = stamp, other
                size += mark != stamp
        first, last, ahead = last, size, 0
        for at in range(first, last):
            ahead += starts[near[at] + 1] - starts[near[at]]


@compiled
def _meet_each(layer: Packed, u: Ints, v: Ints, marks: Ints, queues: Ints, hops: Ints) -> None:
    for at in range(len(u)):
        hops[at] = _meet(layer, u[at], v[at], at + 1, marks, queues)


def _queues(layer: Layer) -> Ints:
    return np.empty((2, layer.size + 1), np.uint32)  # the loops write one place ahead, to save a branch


def hops_from(layer: Layer, sources: Ints, targets: Ints) -> Ints:
    """Targets x sources."""
    slots = np.full(layer.size, -1, np.int32)
    slots[targets] = np.arange(len(targets))
    parts = []
    for first in range(0, len(sources), SEARCHES_AT_ONCE):
        some = numbers(sources[first : first + SEARCHES_AT_ONCE])
        parts.append(np.zeros((len(targets), len(some)), np.int32))
        _search_many(
            layer.packed, some, slots, np.zeros((3, layer.size), np.uint64), _queues(layer), parts[-1]
        )
    return np.hstack(parts).take(slots[targets], axis=0)


def hops_between(layer: Layer, u: Ints, v: Ints) -> Ints:
    """For each pair. Scattered pairs are searched one by one, and those that share their sources together."""
    hops = np.zeros(len(u), np.int32)
    joined = np.flatnonzero((layer.components[u] == layer.components[v]) & (u != v))
    joined = joined[np.argsort(u[joined], kind="stable")]
    u, v = numbers(u[joined]), numbers(v[joined])
    sources, starts, lanes = np.unique(u, return_index=True, return_inverse=True)
    found = np.zeros(len(u), np.int32)
    # Meeting in the middle reads about the square root of the links, and a shared search all of them.
    if len(u) * MEETING_COST <= max(len(sources), SEARCHES_AT_ONCE) * np.sqrt(layer.adjacency.nnz):
        _meet_each(layer.packed, u, v, np.zeros(layer.size, np.int32), _queues(layer), found)
    else:
        bounds = np.append(starts[::SEARCHES_AT_ONCE], len(u))
        for start, end in pairwise(bounds):
            first = lanes[start]
            targets, rows = np.unique(v[start:end], return_inverse=True)
            table = hops_from(layer, sources[first : first + SEARCHES_AT_ONCE], targets)
            found[start:end] = table[rows, lanes[start:end] - first]
    hops[joined] = found
    return hops
