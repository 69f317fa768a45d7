"""Assigns reviewers to proposals, as a linear programme with one variable for each pair that is allowed.

The aims, each kept while the next is pursued:
1. fill as many places as possible, sharing any shortage evenly;
2. keep as many as possible of an earlier assignment's pairs;
3. raise the mean fit of the worst-served proposal;
4. raise the total fit;
5. even out the loads.
Without aim 3 this is a flow problem, whose optimum is whole. With it, it is NP-hard (Garg et al. 2010,
"Assigning papers to referees"), so the answer says whether its optimum was proved.
"""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

from app.core.arrays import Floats, Ints, Mask
from app.core.selection.pair_programme import FLOOR_GAP, Programme

FIT_UNITS = 1000  # fits are compared to three decimals


class Assignment(NamedTuple):
    pairs: Mask  # proposal x reviewer
    is_proven: bool
    worst_bound: float  # no assignment gives its worst-served proposal a higher mean fit
    total_bound: float  # nor, serving that proposal as well, has a higher total


@dataclass(frozen=True)
class Round:
    fit: Floats  # proposal x reviewer, from 0 to 1
    allowed: Mask
    fixed: Mask  # assigned whatever the other rules say
    earlier: Mask
    per_proposal: int
    capacity: Ints

    @cached_property
    def _open_pairs(self) -> Mask:
        return self.allowed & ~self.fixed

    @cached_property
    def _places(self) -> Ints:
        places: Ints = np.maximum(self.per_proposal - self.fixed.sum(axis=1), 0)
        return places

    @cached_property
    def _room(self) -> Ints:
        room: Ints = np.clip(self.capacity - self.fixed.sum(axis=0), 0, self._open_pairs.sum(axis=0))
        return room

    def fillable(self) -> int:
        """How many of the open places can be filled at once."""
        proposals, reviewers = self.fit.shape
        source, sink = proposals + reviewers, proposals + reviewers + 1
        left, right = np.nonzero(self._open_pairs)
        tails = np.concatenate([left, np.full(proposals, source), proposals + np.arange(reviewers)])
        heads = np.concatenate([proposals + right, np.arange(proposals), np.full(reviewers, sink)])
        limits = np.concatenate([np.ones(len(left)), self._places, self._room]).astype(np.int32)
        network = csr_array((limits, (tails.astype(np.int32), heads.astype(np.int32))), (sink + 1,) * 2)
        return int(maximum_flow(network, source, sink).flow_value)

    def solve(self) -> Assignment:
        units = np.rint(self.fit * FIT_UNITS)
        usable = self._open_pairs & (self._places > 0)[:, None] & (self._room > 0)
        programme = Programme(units, usable, self.earlier & usable, self._places, self._room, self.fixed)
        pairs = programme.fill()
        served = (pairs | self.fixed).sum(axis=1)
        if not pairs.any():
            chosen = units * self.fixed
            worst = (chosen.sum(axis=1)[served > 0] / served[served > 0]).min(initial=FIT_UNITS)
            return Assignment(self.fixed.copy(), True, worst / FIT_UNITS, chosen.sum() / FIT_UNITS)
        pairs, worst_bound, total_bound = programme.serve_the_worst(pairs)
        pairs = pairs | self.fixed
        sums = (units * pairs).sum(axis=1)
        worst = (sums[served > 0] / served[served > 0]).min()
        is_proven = bool(worst > worst_bound - 1.01 * FLOOR_GAP and sums.sum() > total_bound - 0.5)
        return Assignment(pairs, is_proven, worst_bound / FIT_UNITS, total_bound / FIT_UNITS)


def even_load(round_: Round, is_open: Mask) -> int:
    """The lowest limit, for the reviewers in `is_open`, that fills as many places as no limit would."""

    def filled(limit: int) -> int:
        return replace(round_, capacity=np.where(is_open, limit, round_.capacity)).fillable()

    proposals = len(round_.fit)
    most = filled(proposals)
    least = max(1, -(-(most - int(round_.capacity[~is_open].sum())) // max(1, int(is_open.sum()))))
    if filled(least) == most:
        return least
    return bisect_left(range(proposals + 1), most, least + 1, key=filled)
