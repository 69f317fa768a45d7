"""Sums over middle authors, for pairs, blocks and exact top lists. neighbours.py has the scores made of them."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.layers import ties
from app.core.layers.layer import Sources
from app.core.layers.network import Network
from app.core.scores.base import Block, Scorer

Discount: TypeAlias = Callable[[Ints], Floats]  # a middle author's weight, from their degree
Triad: TypeAlias = tuple[str, str]  # the layers that link the middle author to u, and to v

FIRST_BATCH = 32


class Middles(NamedTuple):
    """The middle authors of one type of triad, largest contribution first."""

    authors: Ints
    contributions: Floats


class Triadic(Scorer):
    """The Gram matrix B Bᵀ of B = Σ_α scale_α A_α diag(discount(k_α))^½, over any number of layers."""

    def __init__(self, network: Network, scales: dict[str, float], discount: Discount) -> None:
        self.network = network
        self.layers = tuple(scales)
        self.discount = discount
        self.scales = {name: scale for name, scale in scales.items() if not network.layer(name).is_empty}
        self._roots = {name: np.sqrt(discount(network.layer(name).degrees)) for name in self.scales}
        self._entries = {name: scale * self._roots[name] for name, scale in self.scales.items()}
        self._size = network.corpus.author_count
        self.group_layers = [name for name in self.scales if network.layer(name).has_groups]
        self.link_layers = [name for name in self.scales if name not in self.group_layers]

    @property
    def triad_types(self) -> list[Triad]:
        return list(product(self.scales, self.scales))

    def _scale(self, triad: Triad) -> float:
        return self.scales[triad[0]] * self.scales[triad[1]]

    def _triad_weights(self, triad: Triad) -> Floats:
        weights: Floats = self._roots[triad[0]] * self._roots[triad[1]]
        return weights

    def triads(self, u: Ints, v: Ints) -> dict[Triad, Floats]:
        """Each pair's score by type of triad. The parts sum to the score; empty layers have none."""
        parts = {}
        for triad in self.triad_types:
            left, right = map(self.network.layer, triad)
            parts[triad] = self._scale(triad) * left.sum_common(right, u, v, self._triad_weights(triad))
        return parts

    def middles(self, u: int, v: int) -> dict[Triad, Middles]:
        """Who is behind each part of one pair's score."""
        of_u, of_v = (
            {name: self.network.layer(name).neighbours(author) for name in self.scales} for author in (u, v)
        )
        found = {}
        for left, right in self.triad_types:
            common = np.intersect1d(of_u[left], of_v[right], assume_unique=True)
            parts = self._scale((left, right)) * self._roots[left][common] * self._roots[right][common]
            order = np.argsort(-parts, kind="stable")[: np.count_nonzero(parts)]
            found[left, right] = Middles(common[order], parts[order])
        return found

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return sum(self.triads(u, v).values(), np.zeros(len(u)))

    def weights(self, name: str) -> Floats:
        """B's entry for each middle author, where this layer reaches them."""
        return self._entries[name]

    @cached_property
    def group_bounds(self) -> Floats:
        """For each author, an upper bound on the triads that pair one of their links with anyone's group.

        `top` adds it to what is known exactly, to rule authors out before their groups are summed.
        """
        most = sum(map(self.weights, self.group_layers), np.zeros(self._size))
        totals = np.zeros(len(most))
        for name in self.link_layers:
            self.network.layer(name).spread(np.flatnonzero(most), self.weights(name) * most, totals)
        return totals

    def _add_row(self, author: int, names: list[str], row: Floats) -> Floats:
        """These layers' part of the author's row of B."""
        for name in names:
            neighbours = self.network.layer(name).neighbours(author)
            row[neighbours] += self.weights(name)[neighbours]
        return row

    def against(self, author: int, others: Ints) -> Floats:
        weighted = _WeightedMiddles(self, self._add_row(author, list(self.scales), np.zeros(self._size)))
        return weighted.sums(list(self.scales), others)

    def top(self, author: int, count: int, allowed: Mask) -> Ranked:
        """Ever closer bounds rule out ever more authors, so that groups are summed for a few alone."""
        row = self._add_row(author, self.link_layers, np.zeros(self._size))
        middles, near = np.flatnonzero(row > 0), np.zeros(self._size)
        for name in self.link_layers:
            self.network.layer(name).spread(middles, _weighted(row, middles, self.weights(name)), near)
        near[author] = 0
        reached = np.flatnonzero((near > 0) & allowed)
        if not self.group_layers:
            return ties.best(reached, near[reached], count)

        weighted = _WeightedMiddles(self, self._add_row(author, self.group_layers, row))
        least = ties.cut_off(near[reached], count)
        near += self.group_bounds
        may_enter = (near >= ties.lowest_tie(np.array(least)) - weighted.group_bound) & allowed
        may_enter[author] = False
        return weighted.best(np.flatnonzero(may_enter), count)

    def triad_blocks(self, block: Block) -> dict[Triad, Floats]:
        return {triad: self._scale(triad) * self._unscaled_block(block, triad) for triad in self.triad_types}

    def block(self, block: Block) -> Floats:
        if list(self.scales.values()) == [1]:
            return self._unscaled_block(block, self.triad_types[0])
        total = np.zeros((len(block.rows), len(block.columns)))
        for triad in self.triad_types:
            total += self._scale(triad) * self._unscaled_block(block, triad)
        return total

    def _unscaled_block(self, block: Block, triad: Triad) -> Floats:
        """One type of triad without the layers' scales, so that MAA and Adamic-Adar share the work."""

        def compute() -> Floats:
            left, right = map(self.network.layer, triad)
            tile = block.shared(right, lambda: right.tile(block.columns))
            return left.sum_tile(block.rows, tile, self._triad_weights(triad))[:, : len(block.columns)]

        if triad[0] != triad[1]:
            return compute()
        return block.shared((self.network, self.discount, triad), compute)


def _weighted(row: Floats, middles: Ints, entries: Floats) -> Floats:
    """row * entries. Only the middles' entries are set, since no loop reads any other."""
    weights = np.empty(len(row))
    weights[middles] = row[middles] * entries[middles]
    return weights


class _WeightedMiddles:
    """One author's middle authors, and what each adds to the score of a neighbour in every layer."""

    def __init__(self, scorer: Triadic, row: Floats) -> None:
        self._layer, self._links, self._groups = scorer.network.layer, scorer.link_layers, scorer.group_layers
        self._middles = Sources.of(row > 0)
        self._weights = {
            name: _weighted(row, self._middles.authors, scorer.weights(name)) for name in scorer.scales
        }
        self._totals = {name: self._weights[name][self._middles.authors].sum() for name in self._groups}
        self.group_bound = float(sum(self._totals.values()))

    def sums(self, names: list[str], others: Ints) -> Floats:
        """The part of each one's score that their own neighbours in these layers bring."""
        parts = (
            self._layer(name).sum_neighbours(others, self._middles, self._weights[name]) for name in names
        )
        return sum(parts, np.zeros(len(others)))

    def best(self, others: Ints, count: int) -> Ranked:
        """Scores others exactly in order of their upper bound, until it falls below the `count`-th best."""
        known = self.sums(self._links, others)
        contenders = ties.highest_tie(known + self.group_bound) >= ties.cut_off(known, count)
        others, known = others[contenders], known[contenders]
        size = max(FIRST_BATCH, count)
        if len(others) <= size:
            return ties.best(others, known + self.sums(self._groups, others), count)
        bounds = known.copy()
        for name, total in self._totals.items():
            bounds += (
                self._layer(name).bound_neighbours(others, self._middles, self._weights[name]).clip(max=total)
            )
        waiting = np.flatnonzero(bounds > 0)
        scored, scores = waiting[:0], np.zeros(0)
        while len(waiting):
            if len(waiting) > size:
                waiting = waiting[np.argpartition(-bounds[waiting], size)]
            batch, waiting = waiting[:size], waiting[size:]
            scored = np.append(scored, batch)
            scores = np.append(scores, known[batch] + self.sums(self._groups, others[batch]))
            waiting = waiting[ties.highest_tie(bounds[waiting]) >= ties.cut_off(scores, count)]
            size *= 2
        return ties.best(others[scored], scores, count)
