"""Scores that look at the two authors of a pair, and at no middle author.

neighbours.py names the two studies, and example.py draws the network of the examples.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints
from app.core.kernels.sparse import row_products, scaled
from app.core.layers.network import Network
from app.core.layers.paths import hops_between, hops_from
from app.core.scores.base import Block, Scorer


class Citations(Scorer):
    """MC(u, v) = w_uv + w_vu, and NMC(u, v) = w_uv / s_u + w_vu / s_v. The multiplex study, equations 7 and 9.

    w_uv counts the citations that u got from v, and s_u all that u got from others.

    >>> from app.core.scores.example import network, score
    >>> score(Citations(network, normalised=False), "A", "C")
    1.0
    >>> score(Citations(network, normalised=True), "A", "C")  # B gave A's other citation
    0.5
    """

    layers = ("r",)

    def __init__(self, network: Network, normalised: bool) -> None:
        self._given = given = network.citations
        self._weights = 1 / np.maximum(given.sum(axis=0), 1) if normalised else np.ones(given.shape[1])

    @cached_property
    def _scores(self) -> csr_array:
        one_way = scaled(self._given, columns=self._weights)
        return (one_way + one_way.T).tocsr()

    def pairs(self, u: Ints, v: Ints) -> Floats:
        if not len(u):
            return np.zeros(0)
        return np.asarray(self._given[u, v] * self._weights[v] + self._given[v, u] * self._weights[u])

    def against(self, author: int, others: Ints) -> Floats:
        return np.asarray(self._scores[[author]].toarray()[0, others])

    def block(self, block: Block) -> Floats:
        return np.asarray(self._scores[block.columns][:, block.rows].T.toarray(order="C"))


class CommonKeywords(Scorer):
    """CK(u, v) = |K_u ∩ K_v|, and NCK = CK / max(|K_u|, |K_v|). The multiplex study, equations 8 and 10.

    >>> from app.core.scores.example import network, score
    >>> score(CommonKeywords(network, normalised=False), "A", "C")  # bats
    1.0
    >>> score(CommonKeywords(network, normalised=True), "A", "C")  # each has two keywords
    0.5
    """

    layers = ("k",)

    def __init__(self, network: Network, normalised: bool) -> None:
        self._used = network.layer("k").membership
        self._counts = np.maximum(np.diff(self._used.indptr), 1.0) if normalised else None

    def _normalise(self, common: Floats, u: Ints | int, v: Ints) -> Floats:
        return common if self._counts is None else common / np.maximum(self._counts[u], self._counts[v])

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._normalise(row_products(self._used, u, self._used, v), u, v)

    def against(self, author: int, others: Ints) -> Floats:
        common = self._used @ self._used[[author]].toarray()[0]
        return self._normalise(common[others].astype(np.float64), author, others)

    def block(self, block: Block) -> Floats:
        def count() -> Floats:
            common = self._used[block.rows] @ self._used[block.columns].T
            return np.asarray(common.astype(np.float64).toarray())

        return self._normalise(block.shared(id(self._used), count), block.rows[:, None], block.columns)


class PreferentialAttachment(Scorer):
    """PA(u, v) = k_u k_v, the product of their numbers of co-authors. The Lattes study, equation 5.

    >>> from app.core.scores.example import network, score
    >>> score(PreferentialAttachment(network), "B", "D")
    6.0
    """

    layers = ("c",)

    def __init__(self, network: Network) -> None:
        self._degrees = network.layer("c").degrees.astype(np.float64)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._degrees[u] * self._degrees[v]

    def block(self, block: Block) -> Floats:
        return self.pairs(block.rows[:, None], block.columns)


class ShortestPath(Scorer):
    """SP(u, v) = 1 / d(u, v), by the shortest chain of co-authors, and 0 without one.

    The Lattes study's geodesic distance, inverted so that higher means likelier, as in every other score.

    >>> from app.core.scores.example import network, score
    >>> score(ShortestPath(network), "B", "E")  # B-A-D-E
    0.3333
    """

    layers = ("c",)

    def __init__(self, network: Network) -> None:
        self._layer = network.layer("c")

    @staticmethod
    def _closeness(hops: Ints) -> Floats:
        by_hops = np.concatenate([[0], 1 / np.arange(1, hops.max(initial=0) + 1)])
        return by_hops.take(hops)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._closeness(hops_between(self._layer, u, v))

    def against(self, author: int, others: Ints) -> Floats:
        return self._closeness(hops_from(self._layer, np.array([author]), others)[:, 0])

    def block(self, block: Block) -> Floats:
        return self._closeness(hops_from(self._layer, block.columns, block.rows))


class Random(Scorer):
    """A fixed draw from (0, 1] for each pair of the period's authors: the baseline that knows nothing.

    >>> from app.core.scores.example import network, score
    >>> 0 < score(Random(network), "A", "C") == score(Random(network), "C", "A") <= 1
    True
    """

    def __init__(self, network: Network) -> None:
        self._active = network.active
        # Drawn for the period's authors alone, so that papers of other years change nothing.
        self._keys = np.zeros(len(network.active), np.uint64)
        self._keys[network.active] = np.random.PCG64(0).random_raw(network.node_count) | 1

    def pairs(self, u: Ints, v: Ints) -> Floats:
        mixed = self._keys[u] * self._keys[v]
        return np.where(self._active[u] & self._active[v], ((mixed >> 11) + 1) / 2.0**53, 0)
