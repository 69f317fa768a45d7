"""Scores that sum over middle authors: those linked to both authors of a pair."""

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
from app.core.scores.eta import Eta

Discount: TypeAlias = Callable[[Ints], Floats]  # a middle author's worth, from their degree
Triad: TypeAlias = tuple[str, str]  # the layers that link the middle author to u, and to v

FIRST_BATCH = 32


def inverse_log(degrees: Ints) -> Floats:
    """Adamic and Adar's 1 / ln k, and 0 where ln k is not positive."""
    return np.where(degrees > 1, 1 / np.log(np.maximum(degrees, 2)), 0)


def inverse(degrees: Ints) -> Floats:
    return 1 / np.maximum(degrees, 1)


def undiscounted(degrees: Ints) -> Floats:
    return np.ones(len(degrees))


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
        self._worth = {name: scale * self._roots[name] for name, scale in self.scales.items()}
        self._size = network.corpus.author_count
        self.group_layers = [name for name in self.scales if network.layer(name).has_groups]
        self.link_layers = [name for name in self.scales if name not in self.group_layers]

    @property
    def triad_types(self) -> list[Triad]:
        return list(product(self.scales, self.scales))

    def _scale(self, triad: Triad) -> float:
        return self.scales[triad[0]] * self.scales[triad[1]]

    def _weights(self, triad: Triad) -> Floats:
        weights: Floats = self._roots[triad[0]] * self._roots[triad[1]]
        return weights

    def triads(self, u: Ints, v: Ints) -> dict[Triad, Floats]:
        """Each pair's score by type of triad. The parts sum to the score; empty layers have none."""
        parts = {}
        for triad in self.triad_types:
            left, right = map(self.network.layer, triad)
            parts[triad] = self._scale(triad) * left.sum_common(right, u, v, self._weights(triad))
        return parts

    def middles(self, u: int, v: int) -> dict[Triad, Middles]:
        """Who is behind each part of one pair's score."""
        of_u, of_v = (
            {name: self.network.layer(name).neighbours(author) for name in self.scales} for author in (u, v)
        )
        found = {}
        for left, right in self.triad_types:
            common = np.intersect1d(of_u[left], of_v[right], assume_unique=True)
            worth = self._scale((left, right)) * self._roots[left][common] * self._roots[right][common]
            order = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]
            found[left, right] = Middles(common[order], worth[order])
        return found

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return sum(self.triads(u, v).values(), np.zeros(len(u)))

    def worth(self, name: str) -> Floats:
        """B's entry for each middle author, where this layer reaches them."""
        return self._worth[name]

    @cached_property
    def through_groups(self) -> Floats:
        """The most that each author can score by their own links, with someone whom groups take to the middles."""
        most = sum(map(self.worth, self.group_layers), np.zeros(self._size))
        totals = np.zeros(len(most))
        for name in self.link_layers:
            self.network.layer(name).spread(np.flatnonzero(most), self.worth(name) * most, totals)
        return totals

    def _add_row(self, author: int, names: list[str], row: Floats) -> Floats:
        """These layers' part of the author's row of B."""
        for name in names:
            neighbours = self.network.layer(name).neighbours(author)
            row[neighbours] += self.worth(name)[neighbours]
        return row

    def against(self, author: int, others: Ints) -> Floats:
        offers = _Offers(self, self._add_row(author, list(self.scales), np.zeros(self._size)))
        return offers.sums(list(self.scales), others)

    def top(self, author: int, count: int, allowed: Mask) -> Ranked:
        """Ever closer bounds rule out ever more authors, so that groups are summed for a few alone."""
        row = self._add_row(author, self.link_layers, np.zeros(self._size))
        middles, near = np.flatnonzero(row > 0), np.zeros(self._size)
        for name in self.link_layers:
            self.network.layer(name).spread(middles, _weighted(row, middles, self.worth(name)), near)
        near[author] = 0
        reached = np.flatnonzero((near > 0) & allowed)
        if not self.group_layers:
            return ties.best(reached, near[reached], count)

        offers = _Offers(self, self._add_row(author, self.group_layers, row))
        least = ties.cut_off(near[reached], count)
        near += self.through_groups
        may_enter = (near >= ties.lowest_tie(np.array(least)) - offers.most_by_groups) & allowed
        may_enter[author] = False
        return offers.best(np.flatnonzero(may_enter), count)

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
            return left.sum_tile(block.rows, tile, self._weights(triad))[:, : len(block.columns)]

        if triad[0] != triad[1]:
            return compute()
        return block.shared((self.network, self.discount, triad), compute)


def _weighted(row: Floats, middles: Ints, worth: Floats) -> Floats:
    """row * worth. Only the middles' entries are set, since no loop reads any other."""
    weights = np.empty(len(row))
    weights[middles] = row[middles] * worth[middles]
    return weights


class _Offers:
    """One author's middle authors, and what each is worth to their own neighbours in every layer."""

    def __init__(self, scorer: Triadic, row: Floats) -> None:
        self._layer, self._links, self._groups = scorer.network.layer, scorer.link_layers, scorer.group_layers
        self._middles = Sources.of(row > 0)
        self._weights = {
            name: _weighted(row, self._middles.authors, scorer.worth(name)) for name in scorer.scales
        }
        self._totals = {name: self._weights[name][self._middles.authors].sum() for name in self._groups}
        self.most_by_groups = float(sum(self._totals.values()))

    def sums(self, names: list[str], others: Ints) -> Floats:
        """The part of each one's score that their own neighbours in these layers bring."""
        parts = (
            self._layer(name).sum_neighbours(others, self._middles, self._weights[name]) for name in names
        )
        return sum(parts, np.zeros(len(others)))

    def best(self, others: Ints, count: int) -> Ranked:
        known = self.sums(self._links, others)
        contenders = ties.highest_tie(known + self.most_by_groups) >= ties.cut_off(known, count)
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


class MultiplexAdamicAdar(Triadic):
    """MAA(u, v) = Σ_αβ Σ_w η_α η_β / √(⟨k⟩_α ⟨k⟩_β ln k_w^α ln k_w^β), over w in Γ_α(u) ∩ Γ_β(v)."""

    def __init__(self, network: Network, eta: Eta) -> None:
        self.eta = eta
        scales = {
            name: weight / np.sqrt(network.layer(name).mean_degree or 1)
            for name, weight in eta.items()
            if weight
        }
        super().__init__(network, scales, inverse_log)


class Jaccard(Scorer):
    """Common co-authors over the co-authors of either."""

    layers = ("c",)

    def __init__(self, network: Network) -> None:
        self._common = Triadic(network, {"c": 1}, undiscounted)
        self._degrees = network.layer("c").degrees.astype(np.float64)

    def _ratio(self, common: Floats, u: Ints | int, v: Ints) -> Floats:
        return common / np.maximum(self._degrees[u] + self._degrees[v] - common, 1)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._ratio(self._common.pairs(u, v), u, v)

    def against(self, author: int, others: Ints) -> Floats:
        return self._ratio(self._common.against(author, others), author, others)

    def block(self, block: Block) -> Floats:
        return self._ratio(self._common.block(block), block.rows[:, None], block.columns)
