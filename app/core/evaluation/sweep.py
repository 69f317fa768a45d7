"""MAA over the simplex of η. It is a quadratic form in η, so triads are summed once for all points."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.errors import MethodError
from app.core.evaluation.core_pairs import rank_blocks, unordered
from app.core.evaluation.metrics import Bins, Ranking
from app.core.evaluation.split import Split
from app.core.kernels.bits import compiled
from app.core.layers.corpus import Period
from app.core.layers.network import LAYER_NAMES
from app.core.mapping import BlockMap, thread_map
from app.core.progress import Progress, silent
from app.core.scores.eta import DEFAULT_ETA, Eta
from app.core.scores.registry import MultiplexAdamicAdar

MAX_POINTS = 12_000
LEVELS_AT_ONCE = 4_000_000  # each point has bins of its own, with a level for each new link
PAIRS_AT_ONCE = 1024  # stay in the processor's nearest cache while the parts are added


def simplex(step: float, layers: Sequence[str] = tuple(DEFAULT_ETA)) -> list[Eta]:
    """Every η over these layers whose weights are multiples of `step`."""
    swept = [layer for layer in LAYER_NAMES if layer in layers]
    if len(swept) < 2 or len(swept) < len(set(layers)):
        raise MethodError(f"Cannot sweep {','.join(layers)}. Name two or more of {','.join(LAYER_NAMES)}.")
    parts = round(1 / step) if 1e-9 < step <= 1 else 0
    if not math.isclose(parts * step, 1, abs_tol=0.0015):
        raise MethodError(f"A step of {step:g} does not divide 1. Choose one such as 0.05, 0.1 or 0.25.")
    slots = parts + len(swept) - 1
    if (points := math.comb(slots, len(swept) - 1)) > MAX_POINTS:
        raise MethodError(
            f"A step of {step:g} gives {points:,} points; the limit is {MAX_POINTS:,}. Choose a larger one."
        )
    return [
        dict.fromkeys(DEFAULT_ETA, 0.0)
        | {
            layer: (end - start - 1) / parts
            for layer, (start, end) in zip(swept, pairwise([-1, *cuts, slots]), strict=True)
        }
        for cuts in reversed(list(combinations(range(slots), len(swept) - 1)))
    ]


@compiled
def _mix(parts: Floats, coefficients: Floats, scores: Floats) -> None:
    for start in range(0, len(scores), PAIRS_AT_ONCE):
        mixed = scores[start : start + PAIRS_AT_ONCE]
        for at in range(len(mixed)):
            mixed[at] = 0
        for term in range(len(coefficients)):
            part, coefficient = parts[term][start : start + PAIRS_AT_ONCE], coefficients[term]
            if coefficient:
                for at in range(len(mixed)):
                    mixed[at] += coefficient * part[at]


def _mixtures(parts: Floats, coefficients: Floats) -> Iterator[Floats]:
    """The scores at each point in turn, in one array that is reused."""
    scores = np.empty(parts.shape[1])
    for row in coefficients:
        _mix(parts, row, scores)
        yield scores


class Grid(NamedTuple):
    """What every block of a sweep reads."""

    split: Split
    scorer: MultiplexAdamicAdar  # with every weight 1
    coefficients: Floats  # point x type of triad
    bins: Sequence[Bins]


def count_block(grid: Grid, start: int) -> list[Ints]:
    """For each point, one block's negatives by bin. Those with no triad at all are left out."""
    block, no_negatives = grid.split.block(start)
    parts = [part.ravel() for part in unordered(grid.scorer.triad_blocks(block)).values()]
    scored = np.logical_or.reduce([part > 0 for part in parts])
    scored[no_negatives] = False
    kept = np.flatnonzero(scored)
    mixtures = _mixtures(np.array([part.take(kept) for part in parts]), grid.coefficients)
    return [bins.count(scores) for bins, scores in zip(grid.bins, mixtures, strict=True)]


class Point(NamedTuple):
    eta: Eta
    precision: float
    auc: float
    average_precision: float

    @classmethod
    def of(cls, eta: Eta, ranking: Ranking) -> "Point":
        return cls(eta, ranking.precision, ranking.auc, ranking.average_precision)


def sweep(
    split: Split, etas: Sequence[Eta], block_map: BlockMap = thread_map, progress: Progress = silent
) -> list[Point]:
    weighted = {layer for eta in etas for layer in eta if eta[layer]}
    scorer = MultiplexAdamicAdar(split.train, {layer: 1 for layer in LAYER_NAMES if layer in weighted})
    if not scorer.scales:
        raise MethodError(f"The swept layers have no links in {split.train.period}. Choose other layers.")
    of_new_links = unordered(scorer.triads(*split.new_links))
    positives = np.array(list(of_new_links.values()))
    at_once = max(1, LEVELS_AT_ONCE // split.new_link_count)
    batches = [etas[first : first + at_once] for first in range(0, len(etas), at_once)]
    stage, blocks = f"Sweeping η on {split.test.period}", len(split.block_starts)

    def measure(number: int) -> list[Point]:
        batch = batches[number]
        coefficients = np.array(
            [[eta.get(a, 0.0) * eta.get(b, 0.0) for a, b in of_new_links] for eta in batch], np.float64
        )
        bins = [Bins(scores) for scores in _mixtures(positives, coefficients)]
        rankings = rank_blocks(
            count_block,
            Grid(split, scorer, coefficients, bins),
            split,
            bins,
            block_map,
            lambda done: progress(stage, number * blocks + done, len(batches) * blocks),
        )
        return list(map(Point.of, batch, rankings))

    return [point for number in range(len(batches)) for point in measure(number)]


def best_point(points: Sequence[Point], objective: str) -> Point:
    """By one of a point's metrics. AUC settles ties, and then the order of the points."""
    return max(points, key=lambda point: (round(getattr(point, objective), 12), round(point.auc, 12)))


def earlier_split(split: Split) -> Split:
    """Hold out the last training years: as many as the test has, but at most half."""
    first, last = (int(year) for year in np.sort(split.train.corpus.year[split.train.papers])[[0, -1]])
    test = split.test.corpus.year[split.test.papers]
    held_out = min(int(test.max()) - split.test.period.first + 1, (last - first + 1) // 2)
    if not held_out:
        raise MethodError(
            f"Tuning divides the training years, but only {last} has papers. Train on more years."
        )
    earlier = split.train.over(Period(first, last - held_out))
    return Split(earlier, Period(last - held_out + 1, last), split.k_min)
