"""Scores that count the middle authors of a pair: those linked to both. Γ is an author's neighbours, k their number.

The sources are the multiplex study, "Prediction of scientific collaborations through multiplex interaction
networks", and the Lattes study, "Analysis of the evolution of scientific collaboration networks for the
prediction of new co-authorships". The examples are of the network drawn in example.py.
"""

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.layers.network import Network
from app.core.scores.base import Block, Scorer
from app.core.scores.eta import DEFAULT_ETA, Eta
from app.core.scores.triadic import Triadic


def inverse_log(degrees: Ints) -> Floats:
    """1 / ln k, and 0 where ln k is not positive."""
    return np.where(degrees > 1, 1 / np.log(np.maximum(degrees, 2)), 0)


def inverse(degrees: Ints) -> Floats:
    return 1 / np.maximum(degrees, 1)


def undiscounted(degrees: Ints) -> Floats:
    return np.ones(len(degrees))


class MultiplexAdamicAdar(Triadic):
    """MAA(u, v) = Σ_αβ Σ_w η_α η_β / √(⟨k⟩_α ⟨k⟩_β ln k_w^α ln k_w^β), over w in Γ_α(u) ∩ Γ_β(v).

    The multiplex study, equation 2. Between A and C, B closes all four types of triad and D only `cc`:

    >>> from math import log, sqrt
    >>> from app.core.scores.example import network, score
    >>> score(MultiplexAdamicAdar(network, {"c": 0.5, "r": 0.5}), "A", "C")
    1.0603
    >>> cc, rr, cr = (1 / log(2) + 1 / log(3)) / 2, 1 / log(2) / 1.2, 1 / log(2) / sqrt(2 * 1.2)
    >>> round(0.5 * 0.5 * (cc + rr + 2 * cr), 4)
    1.0603
    """

    def __init__(self, network: Network, eta: Eta = DEFAULT_ETA) -> None:
        self.eta = eta
        scales = {
            name: weight / np.sqrt(network.layer(name).mean_degree or 1)
            for name, weight in eta.items()
            if weight
        }
        super().__init__(network, scales, inverse_log)


def adamic_adar(network: Network, layer: str) -> Triadic:
    """AA(u, v) = Σ 1 / ln k_w, over w in Γ(u) ∩ Γ(v).

    Adamic and Adar 2003, "Friends and neighbors on the web"; the multiplex study, equation 1.

    >>> from app.core.scores.example import network, score
    >>> score(adamic_adar(network, "c"), "A", "C")  # 1 / ln 2 for B, and 1 / ln 3 for D
    2.3529
    """
    return Triadic(network, {layer: 1}, inverse_log)


def resource_allocation(network: Network) -> Triadic:
    """RA(u, v) = Σ 1 / k_w, over their common co-authors w. The Lattes study, equation 4.

    >>> from app.core.scores.example import network, score
    >>> score(resource_allocation(network), "A", "C")  # 1/2 for B, and 1/3 for D
    0.8333
    """
    return Triadic(network, {"c": 1}, inverse)


def common_neighbours(network: Network) -> Triadic:
    """CN(u, v) = |Γ(u) ∩ Γ(v)|, among co-authors. The Lattes study, equation 1.

    >>> from app.core.scores.example import network, score
    >>> score(common_neighbours(network), "A", "C")  # B and D
    2.0
    """
    return Triadic(network, {"c": 1}, undiscounted)


class Jaccard(Scorer):
    """JC(u, v) = |Γ(u) ∩ Γ(v)| / |Γ(u) ∪ Γ(v)|, among co-authors. The Lattes study, equation 2.

    >>> from app.core.scores.example import network, score
    >>> score(Jaccard(network), "A", "E")  # D, of B and D
    0.5
    """

    layers = ("c",)

    def __init__(self, network: Network) -> None:
        self._common = common_neighbours(network)
        self._degrees = network.layer("c").degrees.astype(np.float64)

    def _ratio(self, common: Floats, u: Ints | int, v: Ints) -> Floats:
        return common / np.maximum(self._degrees[u] + self._degrees[v] - common, 1)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._ratio(self._common.pairs(u, v), u, v)

    def against(self, author: int, others: Ints) -> Floats:
        return self._ratio(self._common.against(author, others), author, others)

    def block(self, block: Block) -> Floats:
        return self._ratio(self._common.block(block), block.rows[:, None], block.columns)
