"""Every similarity score, under its name in the literature."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.core.errors import MethodError
from app.core.layers.network import AGGREGATED, Network
from app.core.scores.base import BLOCK_WIDTH, Block, Scorer
from app.core.scores.direct import Citations, CommonKeywords, PreferentialAttachment, Random, ShortestPath
from app.core.scores.eta import DEFAULT_ETA, Eta, check_eta
from app.core.scores.triadic import (
    Discount,
    Jaccard,
    MultiplexAdamicAdar,
    Triadic,
    inverse,
    inverse_log,
    undiscounted,
)

__all__ = ["BLOCK_WIDTH", "METHODS", "Block", "MultiplexAdamicAdar", "Scorer", "Triadic", "make_scorer"]


class Method(NamedTuple):
    title: str
    build: Callable[[Network], Scorer]


def _in_layer(name: str, discount: Discount) -> Callable[[Network], Scorer]:
    return partial(Triadic, scales={name: 1}, discount=discount)


METHODS = {
    "maa": Method("Multiplex Adamic-Adar", partial(MultiplexAdamicAdar, eta=DEFAULT_ETA)),
    "aa_c": Method("Adamic-Adar, co-authorship", _in_layer("c", inverse_log)),
    "aa_r": Method("Adamic-Adar, citations", _in_layer("r", inverse_log)),
    "aa_k": Method("Adamic-Adar, keywords", _in_layer("k", inverse_log)),
    "aa_aggregated": Method("Adamic-Adar, aggregated", _in_layer(AGGREGATED, inverse_log)),
    "mc": Method("Mutual citations", partial(Citations, normalised=False)),
    "nmc": Method("Normalised mutual citations", partial(Citations, normalised=True)),
    "ck": Method("Common keywords", partial(CommonKeywords, normalised=False)),
    "nck": Method("Normalised common keywords", partial(CommonKeywords, normalised=True)),
    "cn": Method("Common neighbours", _in_layer("c", undiscounted)),
    "jc": Method("Jaccard coefficient", Jaccard),
    "ra": Method("Resource allocation", _in_layer("c", inverse)),
    "pa": Method("Preferential attachment", PreferentialAttachment),
    "sp": Method("Shortest path", ShortestPath),
    "random": Method("Random", Random),
}


def make_scorer(method: str, network: Network, eta: Eta | None = None) -> Scorer:
    """η concerns MAA alone."""
    if method not in METHODS:
        raise MethodError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method == "maa" and eta is not None:
        return MultiplexAdamicAdar(network, check_eta(eta))
    return METHODS[method].build(network)
