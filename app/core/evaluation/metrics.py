"""How well scores rank the pairs that came true (positives) above those that did not (negatives).

Positives are few, so negatives are never sorted: each is only counted into a bin between, or tied with,
the positives' scores. Counts from separate blocks add up, and every metric follows from them exactly.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from app.core.arrays import Floats, Ints, Mask
from app.core.kernels.bits import compiled
from app.core.layers import ties

Interval: TypeAlias = tuple[float, float]

Z_95 = 1.959963984540054
BUCKETS_PER_LEVEL = 8


class _Levels(NamedTuple):
    lows: Floats  # of each level of tied scores, ascending, then infinity
    highs: Floats  # minus infinity, then of each level
    # Positive floats sort as their bit patterns do, so the leading bits pick a bucket of very few levels.
    shift: int
    first_bucket: int
    levels_before: Ints  # each bucket


@compiled
def _count(levels: _Levels, scores: Floats, patterns: Ints, counts: Ints) -> None:
    last_bucket = len(levels.levels_before) - 2
    for at in range(len(scores)):
        score = scores[at]
        if score == 0:
            continue
        bucket = np.uint64(min(max((patterns[at] >> levels.shift) - levels.first_bucket, 0), last_bucket))
        low, high = levels.levels_before[bucket], levels.levels_before[bucket + np.uint64(1)]
        while high - low > 1:
            middle = np.uint32((low + high) >> 1)
            if score >= levels.lows[middle]:
                low = middle
            else:
                high = middle
        passed = np.uint64(low + (score >= levels.lows[low]))
        counts[np.uint64(passed + passed - np.uint64(score <= levels.highs[passed]))] += 1


class Bins:
    """From the lowest scores up: below the first level, tied with it, between it and the next, and so on.

    The levels are the positives' scores, and 0.
    """

    def __init__(self, positive_scores: Floats) -> None:
        descending = np.sort(np.append(positive_scores, 0.0).astype(np.float64))[::-1]
        starts = ties.starts_level(descending)
        highs = ties.highest_tie(descending[starts])[::-1]
        lows = ties.lowest_tie(descending[np.roll(starts, -1)])[::-1].copy()
        zero = int(np.count_nonzero(lows < 0))
        patterns = lows[zero + 1 :].view(np.int64)
        least, greatest = (int(patterns[0]), int(patterns[-1])) if len(patterns) else (0, 0)
        shift = max(((greatest - least) // (BUCKETS_PER_LEVEL * len(lows))).bit_length(), 1)
        first_bucket = (least >> shift) - 1
        sizes = np.bincount((patterns >> shift) - first_bucket, minlength=1)
        sizes[0] = zero + 1
        before = np.append(0, np.cumsum(sizes)).astype(np.uint32)
        self._levels = _Levels(
            np.append(lows, np.inf), np.append(-np.inf, highs), shift, first_bucket, before
        )
        self._zero_bin = 2 * zero + 1
        self._positives = self.count(positive_scores)

    def count(self, scores: Floats) -> Ints:
        """How many of the scores fall in each bin."""
        flat = np.ascontiguousarray(scores, np.float64).ravel()
        counts = np.zeros(2 * len(self._levels.lows) - 1, np.int64)
        _count(self._levels, flat, flat.view(np.int64), counts)
        counts[self._zero_bin] = len(flat) - counts.sum()
        return counts

    def ranking(self, counts: Ints, negatives: int) -> "Ranking":
        """Any of the negatives that were left out of `counts` scored 0."""
        counts = counts.copy()
        counts[self._zero_bin] += negatives - counts.sum()
        return Ranking(self._positives[::-1], counts[::-1], len(counts) - 1 - self._zero_bin)


def _wilson(share: float, trials: int) -> Interval:
    widening = Z_95**2 / trials
    reach = np.sqrt(widening * share * (1 - share) + widening**2 / 4)
    return _around((share + widening / 2) / (1 + widening), reach / (1 + widening))


def _around(centre: float, reach: float) -> Interval:
    return max(float(centre - reach), 0.0), min(float(centre + reach), 1.0)


@dataclass(frozen=True)
class Ranking:
    """Pairs in bins from the best score down. Metrics need at least one positive and one negative."""

    positives: Ints
    negatives: Ints
    zero_bin: int

    @classmethod
    def of(cls, scores: Floats, labels: Mask) -> "Ranking":
        labels = np.asarray(labels, np.bool_)
        bins = Bins(scores[labels])
        return bins.ranking(bins.count(scores[~labels]), int(np.count_nonzero(~labels)))

    @property
    def positive_count(self) -> int:
        return int(self.positives.sum())

    @property
    def base_rate(self) -> float:
        return self.positive_count / int(self.positive_count + self.negatives.sum())

    @staticmethod
    def _share_above(counts: Ints) -> Floats:
        """For each bin, the share of these counts that outranks it, with ties as half."""
        share: Floats = (np.cumsum(counts) - counts / 2) / counts.sum()
        return share

    @property
    def auc(self) -> float:
        """The chance that a positive outranks a negative, with ties as half."""
        return float(np.average(self._share_above(self.positives), weights=self.negatives))

    @property
    def auc_bounds(self) -> Interval:
        """The worst and best AUC of any score that is 0 for the same pairs."""
        p1, p2 = (1 - counts[self.zero_bin] / counts.sum() for counts in (self.positives, self.negatives))
        worst = (1 + p1) * (1 - p2) / 2
        return float(worst), float(worst + p1 * p2)

    @property
    def auc_interval(self) -> Interval:
        """DeLong's 95% interval."""
        variance = 0.0
        for counts, others in ((self.positives, self.negatives), (self.negatives, self.positives)):
            placements = self._share_above(others)
            deviations = placements - np.average(placements, weights=counts)
            variance += np.average(deviations**2, weights=counts) / max(counts.sum() - 1, 1)
        return _around(self.auc, Z_95 * np.sqrt(variance))

    def hits_at(self, n: int) -> float:
        """Positives among the best n, with ties at the cut counted at their expected value."""
        sizes = self.positives + self.negatives
        taken = np.clip(n - (np.cumsum(sizes) - sizes), 0, sizes)
        return float((self.positives * taken / np.maximum(sizes, 1)).sum())

    @property
    def precision(self) -> float:
        """The hit rate among as many of the best pairs as there are positives."""
        return self.hits_at(self.positive_count) / self.positive_count

    @property
    def precision_interval(self) -> Interval:
        """Wilson's 95% interval."""
        return _wilson(self.precision, self.positive_count)

    @property
    def average_precision(self) -> float:
        """The mean over positives of the precision among all pairs that score at least as well."""
        taken = np.maximum(np.cumsum(self.positives + self.negatives), 1)
        return float(np.average(np.cumsum(self.positives) / taken, weights=self.positives))

    @property
    def average_precision_interval(self) -> Interval:
        """Wilson's 95% interval, with each positive as one trial."""
        return _wilson(self.average_precision, self.positive_count)

    def roc_curve(self) -> tuple[Floats, Floats]:
        """False and true positive rates at every corner, from (0, 0) to (1, 1)."""
        filled = self.positives + self.negatives > 0
        false, true = (np.append(0, np.cumsum(counts[filled])) for counts in (self.negatives, self.positives))
        return false / false[-1], true / true[-1]

    def precision_recall_curve(self) -> tuple[Floats, Floats]:
        """Recall and precision at each positive, with tied positives spread evenly among their ties."""
        hits = np.arange(1, self.positive_count + 1)
        bins = np.repeat(np.arange(len(self.positives)), self.positives)
        yet_to_come = (np.cumsum(self.positives)[bins] - hits) / self.positives[bins]
        misses = np.cumsum(self.negatives)[bins] - yet_to_come * self.negatives[bins]
        return hits / self.positive_count, hits / (hits + misses)


def thin_curve(x: Floats, y: Floats, points: int) -> tuple[Floats, Floats]:
    """At most `points` of a curve's own points, evenly spaced along it and with both ends, for drawing."""
    if len(x) <= points:
        return x, y
    steps = np.hypot(np.diff(x) / (np.ptp(x) or 1), np.diff(y) / (np.ptp(y) or 1))
    along = np.append(0, np.cumsum(steps))
    marks = np.linspace(0, along[-1], points // 2)
    # Both ends of the step that holds each mark, so that a long straight step keeps its corners.
    ends = np.searchsorted(along, marks).clip(1, len(x) - 1)
    kept = np.union1d(ends - 1, ends)
    return x[kept], y[kept]
