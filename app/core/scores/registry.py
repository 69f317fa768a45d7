"""Every similarity score, under its name in the literature."""

from collections.abc import Callable
from functools import partial

from app.core.errors import MethodError
from app.core.layers.network import AGGREGATED, Network
from app.core.scores.base import BLOCK_WIDTH, Block, Scorer
from app.core.scores.direct import Citations, CommonKeywords, PreferentialAttachment, Random, ShortestPath
from app.core.scores.eta import Eta, check_eta
from app.core.scores.neighbours import (
    Jaccard,
    MultiplexAdamicAdar,
    adamic_adar,
    common_neighbours,
    resource_allocation,
)
from app.core.scores.triadic import Triadic

__all__ = ["BLOCK_WIDTH", "METHODS", "Block", "MultiplexAdamicAdar", "Scorer", "Triadic", "make_scorer"]

METHODS: dict[str, Callable[[Network], Scorer]] = {
    "maa": MultiplexAdamicAdar,
    "aa_c": partial(adamic_adar, layer="c"),
    "aa_r": partial(adamic_adar, layer="r"),
    "aa_k": partial(adamic_adar, layer="k"),
    "aa_aggregated": partial(adamic_adar, layer=AGGREGATED),
    "mc": partial(Citations, normalised=False),
    "nmc": partial(Citations, normalised=True),
    "ck": partial(CommonKeywords, normalised=False),
    "nck": partial(CommonKeywords, normalised=True),
    "cn": common_neighbours,
    "jc": Jaccard,
    "ra": resource_allocation,
    "pa": PreferentialAttachment,
    "sp": ShortestPath,
    "random": Random,
}


def make_scorer(method: str, network: Network, eta: Eta | None = None) -> Scorer:
    """η concerns MAA alone."""
    if method not in METHODS:
        raise MethodError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method == "maa" and eta is not None:
        return MultiplexAdamicAdar(network, check_eta(eta))
    return METHODS[method](network)
