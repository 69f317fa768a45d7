"""Scores that sum over middle authors: those linked to both authors of a pair."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from app.core import ties
from app.core.corpus import Floats, Ints, Mask
from app.core.eta import Eta
from app.core.network import Network
from app.core.scorers.base import Block, Scorer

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

    def _offers(self, author: int) -> tuple[Ints, dict[str, Floats]]:
        """The author's middle authors, and what each is worth to their own neighbours in every layer."""
        row = np.zeros(self.network.corpus.author_count)
        for name, scale in self.scales.items():
            neighbours = self.network.layer(name).neighbours(author)
            row[neighbours] += scale * self._roots[name][neighbours]
        middles = np.flatnonzero(row > 0)
        return middles, {name: scale * self._roots[name] * row for name, scale in self.scales.items()}

    def against(self, author: int, others: Ints) -> Floats:
        _, offers = self._offers(author)
        parts = (self.network.layer(name).sum_neighbours(others, offer) for name, offer in offers.items())
        return sum(parts, np.zeros(len(others)))

    def top(self, author: int, count: int, allowed: Mask) -> tuple[Ints, Floats]:
        """Layers of links are summed for everyone; layers of groups only for those whose bound can win."""
        middles, offers = self._offers(author)
        known, open_part = np.zeros(len(allowed)), np.zeros(len(allowed))
        grouped = []
        for name, offer in offers.items():
            layer = self.network.layer(name)
            if layer.has_groups:
                grouped.append((layer, offer))
                open_part += layer.bound_neighbours(middles, offer)
            else:
                known += layer.bound_neighbours(middles, offer)
        bounds = known + open_part
        bounds[author] = 0
        waiting = np.flatnonzero(allowed & (bounds > 0))
        if not grouped:
            return ties.best(waiting, known[waiting], count)

        authors, scores = waiting[:0], np.zeros(0)
        size = max(FIRST_BATCH, count)
        while len(waiting):
            if len(waiting) > size:
                waiting = waiting[np.argpartition(-bounds[waiting], size)]
            batch, waiting = waiting[:size], waiting[size:]
            exact = sum((layer.sum_neighbours(batch, offer) for layer, offer in grouped), known[batch])
            authors, scores = np.concatenate([authors, batch]), np.concatenate([scores, exact])
            waiting = waiting[ties.highest_tie(bounds[waiting]) >= ties.cut_off(scores, count)]
            size *= 2
        return ties.best(authors, scores, count)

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
