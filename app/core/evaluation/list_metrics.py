"""How good lists of suggestions were, with intervals from resampling the askers."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask
from app.core.evaluation.backtest import Lists

RESAMPLES = 2000
CHANCE_BINS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 1)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def ratios(numerators: Floats, denominators: Floats) -> list[Estimate]:
    """Each column's sum over its denominators' sum, with a 95% bootstrap interval over the rows: the askers."""
    askers = len(numerators)
    random = np.random.default_rng(0)
    both = np.hstack([numerators, denominators]).astype(np.float64)
    draws = (np.bincount(random.integers(askers, size=askers), minlength=askers) for _ in range(RESAMPLES))
    above, below = np.hsplit(np.array([both.sum(axis=0), *(draw @ both for draw in draws)]), 2)
    values = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    bounds = np.quantile(values[1:], [0.025, 0.975], axis=0)
    return [Estimate(*map(float, each)) for each in zip(values[0], *bounds, strict=True)]


class Quality(NamedTuple):
    precision: Estimate  # hits over askers times the length of a list
    recall: Estimate  # hits over new links
    mrr: Estimate  # this and nDCG are means over the askers who have a new link
    ndcg: Estimate


def quality(hits: Mask, link_counts: Ints) -> Quality:
    top = hits.shape[1]
    places = np.arange(1, top + 1)
    gains = 1 / np.log2(places + 1)
    ideal = np.cumsum(gains)[np.clip(link_counts, 1, top) - 1]
    found, linked = hits.sum(axis=1), link_counts > 0
    return Quality(
        *ratios(
            np.column_stack([found, found, (hits / places).max(axis=1), hits @ gains / ideal]),
            np.column_stack([np.full(len(hits), top), link_counts, linked, linked]),
        )
    )


class Concentration(NamedTuple):
    people: int  # who were suggested at all
    top_share: float  # of all suggestions, to the most suggested 1% of the candidates
    gini: float  # over all candidates: 0 if all are suggested equally often, near 1 if few ever are


def concentration(lists: Lists, candidates: Mask) -> Concentration:
    times = np.sort(np.bincount(lists.suggested[lists.filled], minlength=len(candidates))[candidates])
    if not times.any():
        return Concentration(0, 0.0, 0.0)
    shares, count = times / times.sum(), len(times)
    gini = shares @ (2 * np.arange(count) + 1 - count) / count
    return Concentration(
        int(np.count_nonzero(times)), float(shares[-max(count // 100, 1) :].sum()), float(gini)
    )


class ChanceBin(NamedTuple):
    suggestions: int
    stated: float  # their mean chance
    happened: Estimate


def reliability(chances: Floats, hits: Mask, filled: Mask) -> list[ChanceBin]:
    """How often suggestions came true, by their stated chance. All three are asker x place."""
    places = np.digitize(chances, CHANCE_BINS[1:-1])
    bins = [filled & (places == place) for place in np.unique(places[filled])]
    if not bins:
        return []
    happened = ratios(
        np.column_stack([(members & hits).sum(axis=1) for members in bins]),
        np.column_stack([members.sum(axis=1) for members in bins]),
    )
    return [
        ChanceBin(int(members.sum()), float(chances[members].mean()), share)
        for members, share in zip(bins, happened, strict=True)
    ]
