"""What is known of a pair of researchers at the end of one period."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.core.arrays import Floats, Ints, Mask
from app.core.layers.corpus import Corpus
from app.core.layers.network import Network
from app.core.scores.registry import make_scorer

WEIGHT = "weight"
TOPOLOGICAL = ("cn", "jc", "aa_c", "ra", "pa", "sp", WEIGHT)
MULTIPLEX = ("maa", "aa_r", "aa_k", "mc", "nmc", "ck", "nck")
PLACES = ("city", "state", "institution")
# A row of features ends with two codes for each kind of place, the lower first.
PLACE_COLUMNS = 2 * len(PLACES)


def among(corpus: Corpus, members: Mask) -> Corpus:
    """The corpus with everyone else struck from its bylines. Papers keep their true team size."""
    bylines = corpus.bylines.copy()
    bylines.data[~members[bylines.indices]] = 0
    bylines.eliminate_zeros()
    return replace(corpus, bylines=bylines)


def pair_scores(network: Network, names: Sequence[str], u: Ints, v: Ints) -> Floats:
    """Pairs x scores, the same to the last bit for (u, v) as for (v, u)."""
    scores = np.empty((len(names), len(u)))
    if len(u):
        order = np.argsort(np.minimum(u, v))
        low, high = np.minimum(u, v)[order], np.maximum(u, v)[order]
        for row, name in zip(scores, names, strict=True):
            if name == WEIGHT:
                row[order] = network.layer("c").adjacency[low, high]
            else:
                row[order] = make_scorer(name, network).pairs(low, high)
    return scores.T


def pair_features(network: Network, places: Ints, names: Sequence[str], u: Ints, v: Ints) -> Floats:
    """The scores, then the place codes. `places` is authors x PLACES."""
    codes = np.stack([np.minimum(places[u], places[v]), np.maximum(places[u], places[v])], axis=2)
    return np.hstack([pair_scores(network, names, u, v), codes.reshape(len(u), PLACE_COLUMNS)])


def feature_columns(names: Sequence[str]) -> dict[str, slice]:
    """Where each score and each kind of place stands in a row."""
    scores = {name: slice(at, at + 1) for at, name in enumerate(names)}
    starts = range(len(names), len(names) + PLACE_COLUMNS, 2)
    return scores | {name: slice(at, at + 2) for name, at in zip(PLACES, starts, strict=True)}
