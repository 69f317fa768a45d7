"""One layer of a multiplex network, and the sums over neighbours that every score is made of."""

from collections.abc import Callable
from functools import cached_property
from operator import call
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Arrays, Floats, Ints, Mask
from app.core.kernels import loops as kernels
from app.core.kernels.bits import LANES
from app.core.kernels.loops import Packed, Words
from app.core.kernels.sparse import row_of, starts_and_columns

# A group that holds at least one author in this many is quicker to merge as a bitset than as a list.
BITSET_SHARE = 256


def to_bits(mask: Mask) -> Words:
    padded = np.zeros(-(-len(mask) // 64) * 64, np.bool_)
    padded[: len(mask)] = mask
    return np.packbits(padded, bitorder="little").view(np.uint64)


def numbers(authors: Ints) -> Ints:
    """The one array type that the compiled loops take, so that each is compiled once."""
    return np.array(authors, np.int64)


class Sources(NamedTuple):
    """One set of authors, as a list and as bits."""

    authors: Ints
    bits: Words

    @classmethod
    def of(cls, mask: Mask) -> "Sources":
        return cls(np.flatnonzero(mask), to_bits(mask))


class Tile(NamedTuple):
    """The neighbours of up to LANES authors, the columns, turned on their side."""

    columns_by_author: Words
    reached: Words  # everyone who is a neighbour of some column


class Layer:
    """Authors are linked where `adjacency` has a weight, or where they share a group of `membership`.

    Groups (keywords, institutions, places) are never expanded to links: there would be billions.
    """

    def __init__(
        self,
        node_count: int,
        adjacency: csr_array | None = None,
        membership: csr_array | None = None,
        degree_cache: Callable[[Callable[[], Arrays]], Arrays] = call,
    ) -> None:
        self.size: int = next(part.shape[0] for part in (adjacency, membership) if part is not None)
        self.node_count = node_count
        self._degree_cache = degree_cache
        self.adjacency = csr_array((self.size, self.size)) if adjacency is None else adjacency
        self.membership = csr_array((self.size, 0)) if membership is None else membership

    def __getstate__(self) -> dict[str, object]:
        """For another process, which has no disk cache."""
        return vars(self) | {"degrees": self.degrees, "_degree_cache": call}

    @property
    def has_groups(self) -> bool:
        return len(self.packed.groups) > 0

    @property
    def group_count(self) -> int:
        return len(self.packed.member_starts) - 1

    @property
    def is_empty(self) -> bool:
        return not self.adjacency.nnz and not self.has_groups

    @cached_property
    def packed(self) -> Packed:
        sizes = np.bincount(self.membership.indices, minlength=self.membership.shape[1])
        largest_first = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
        members = self.membership.T.tocsr()[largest_first]
        groups = members.T.tocsr()
        bitsets = np.zeros(
            (np.count_nonzero(sizes[largest_first] * BITSET_SHARE >= self.size), self.words), np.uint64
        )
        for group, bitset in enumerate(bitsets):
            held = row_of(members, group).astype(np.uint64)
            np.bitwise_or.at(bitset, held >> 6, kernels.ONE << (held & 63))
        return Packed(
            *starts_and_columns(self.adjacency),
            *starts_and_columns(groups),
            *starts_and_columns(members),
            bitsets,
        )

    @property
    def words(self) -> int:
        return -(-self.size // 64)

    def blank_bits(self) -> Words:
        return np.zeros(self.words, np.uint64)

    @cached_property
    def degrees(self) -> Ints:
        """Through groups, counting takes time that grows with the square of the authors, hence the cache."""
        return self._degree_cache(lambda: {"degrees": self._count_neighbours()})["degrees"]

    def _count_neighbours(self) -> Ints:
        degrees = np.diff(self.packed.link_starts)
        if self.has_groups:
            grouped = np.flatnonzero(np.diff(self.packed.group_starts))
            kernels.count_neighbours(self.packed, grouped, self.blank_bits(), degrees)
        return degrees

    @cached_property
    def mean_degree(self) -> float:
        return float(self.degrees.sum() / max(self.node_count, 1))

    @cached_property
    def components(self) -> Ints:
        """A label that is the same for authors whom a chain of explicit links joins."""
        from scipy.sparse.csgraph import connected_components  # slow to import, and few scores need it

        # The links run both ways, and this spares SciPy a transposed copy.
        return np.asarray(connected_components(self.adjacency, connection="strong")[1])

    def neighbours(self, author: int) -> Ints:
        if not self.has_groups:
            return row_of(self.adjacency, author)
        bits, found = self.blank_bits(), self._blank_list()
        kernels.mark_neighbours(self.packed, int(author), bits)
        return found[: kernels.list_ones(bits, found)]

    def sum_neighbours(self, authors: Ints, sources: Sources, weights: Floats) -> Floats:
        """For each author, the total weight of their neighbours among the sources."""
        if not self.has_groups and len(authors) > len(sources.authors):
            return self.spread(sources.authors, weights)[authors]
        sums = np.empty(len(authors))
        kernels.sum_each(self.packed, numbers(authors), sources.bits, weights, self.blank_bits(), sums)
        return sums

    def bound_neighbours(self, authors: Ints, sources: Sources, weights: Floats) -> Floats:
        """No less than `sum_neighbours`, and far quicker: a source counts once for each link and shared group."""
        sums = (
            self.spread(sources.authors, weights)[authors] if self.adjacency.nnz else np.zeros(len(authors))
        )
        groups = np.zeros(self.group_count)
        kernels.sum_groups(self.packed, sources.authors, weights, numbers(authors), groups, sums)
        return sums

    def spread(self, sources: Ints, weights: Floats, totals: Floats | None = None) -> Floats:
        """For everyone, the weight of the sources that they have an explicit link to, added to any `totals`."""
        totals = np.zeros(self.size) if totals is None else totals
        kernels.spread_links(self.packed, numbers(sources), weights, totals)
        return totals

    def sum_common(self, other: "Layer", u: Ints, v: Ints, weights: Floats) -> Floats:
        """For each pair, the total weight of those linked to u here and to v in the other layer."""
        order = np.argsort(u, kind="stable")
        ordered, sums = np.empty(len(u)), np.empty(len(u))
        scratch = np.empty((2, self.words), np.uint64)
        u, v = numbers(u)[order], numbers(v)[order]
        kernels.sum_common(self.packed, other.packed, u, v, weights, scratch, ordered)
        sums[order] = ordered
        return sums

    def _blank_list(self) -> Ints:
        return np.empty(self.size + kernels.SPARE, np.int32)

    def tile(self, columns: Ints) -> Tile:
        tile = Tile(np.zeros(kernels.TILE_WORDS * self.size, np.uint64), self.blank_bits())
        kernels.mark_tile(self.packed, numbers(columns), self.blank_bits(), self._blank_list(), *tile)
        return tile

    def sum_tile(self, rows: Ints, tile: Tile, weights: Floats) -> Floats:
        """`sum_common` for each of the rows against each column of a tile, which may be of another layer."""
        layer, rows = self.packed, numbers(rows)
        order = np.arange(len(rows))
        if self.has_groups:
            order = np.argsort(layer.groups.take(layer.group_starts[rows], mode="clip"))
        sums = np.empty((len(rows), LANES))
        kernels.sum_tile(layer, rows, order, *tile, weights, self.blank_bits(), self._blank_list(), sums)
        return sums


class GroupsAndLinks(Layer):
    """A layer of groups with links added. The slow work on the groups is not done again."""

    def __init__(self, groups: Layer, adjacency: csr_array) -> None:
        super().__init__(groups.node_count, adjacency, groups.membership)
        self._groups = groups

    @cached_property
    def packed(self) -> Packed:
        starts, links = starts_and_columns(self.adjacency)
        return self._groups.packed._replace(link_starts=starts, links=links)

    @cached_property
    def degrees(self) -> Ints:
        degrees = self._groups.degrees.copy()
        kernels.count_further_links(self.packed, np.full(self.group_count, -1, np.int32), degrees)
        return degrees
