"""The best new pairs of a whole network, found without making everyone's list."""

from itertools import product
from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask
from app.core.kernels.bits import compiled, prefetch
from app.core.kernels.loops import Packed
from app.core.layers import ties
from app.core.layers.corpus import UNKNOWN
from app.core.layers.layer import numbers
from app.core.layers.network import Network
from app.core.mapping import thread_map
from app.core.progress import Progress
from app.core.scores.registry import Scorer, Triadic
from app.core.selection.suggesting import Memberships

ASKERS_PER_BLOCK = 4096
MAX_LISTS = 3000
HEAD_OF_LIST = 10


class BestPairs(NamedTuple):
    askers: Ints
    others: Ints
    scores: Floats
    is_exact: bool


def best_pairs(
    scorer: Scorer,
    network: Network,
    sides: Ints,
    askers: Ints,
    count: int,
    progress: Progress,
    apart: Memberships | None = None,
) -> BestPairs:
    """The best pairs of an asker and someone of another side, who are not yet co-authors.

    Authors whose side is UNKNOWN take no part. Where a score has no bound, the askers are taken in their order.
    With `apart`, a pair must also share none of its groups.
    """
    search = _Search(scorer, network, sides, count, progress, apart)
    highest = np.full(len(askers), np.inf)
    if isinstance(scorer, Triadic):
        targets = sides != UNKNOWN
        if len(np.unique(sides[askers])) == 1:
            targets &= sides != sides[askers[0]]
        bounds = _Bounds(scorer, sides, targets)
        for summed in range(min(1, bounds.triad_count), bounds.triad_count + 1):
            progress("Ruling out pairs", summed, bounds.triad_count)
            likely, highest = bounds.of(askers, summed)
            # The lists of the likeliest raise the score that the rest must be able to reach.
            for asker in askers[np.argsort(-likely, kind="stable")[:count]].tolist():
                search.ask(asker)
            contenders = search.can_enter(highest)
            askers, highest = askers[contenders], highest[contenders]
    for place in np.argsort(-highest, kind="stable"):
        if not search.can_enter(highest[place]):
            break
        if not search.ask(int(askers[place])):
            return search.result(is_exact=False)
    return search.result(is_exact=True)


class _Search:
    """The best pairs in the lists made so far."""

    def __init__(
        self,
        scorer: Scorer,
        network: Network,
        sides: Ints,
        count: int,
        progress: Progress,
        apart: Memberships | None,
    ) -> None:
        self._scorer, self._network, self._sides = scorer, network, sides
        self._count, self._progress, self._apart = count, progress, apart
        self._asked: set[int] = set()
        # Asker and score by the pair's number, which orders ties.
        self._found: dict[int, tuple[int, float]] = {}
        self._least = 0.0

    def can_enter(self, bounds: Floats) -> Mask:
        return (ties.highest_tie(bounds) >= self._least) & (bounds > 0)

    def ask(self, asker: int) -> bool:
        """False where the limit on lists is reached."""
        if asker in self._asked or len(self._asked) == MAX_LISTS:
            return asker in self._asked
        self._asked.add(asker)
        self._progress("Searching for pairs", len(self._asked), 0)
        allowed = (self._sides != UNKNOWN) & (self._sides != self._sides[asker])
        allowed[self._network.corpus.coauthors(asker, self._network.period.last)] = False
        if self._apart:
            allowed &= self._apart.outsiders(asker)
        # A long list is slow to make, and only a head that reaches the best pairs can have a tail that does.
        head = min(self._count, HEAD_OF_LIST)
        others, scores = self._scorer.top(asker, head, allowed)
        if len(scores) == head < self._count and self.can_enter(scores[-1]):
            others, scores = self._scorer.top(asker, self._count, allowed)
        for other, score in zip(others.tolist(), scores.tolist(), strict=True):
            pair = min(asker, other) * len(self._sides) + max(asker, other)
            if score >= self._least and score > ties.highest_tie(np.array(self._found.get(pair, (0, 0))[1])):
                self._found[pair] = asker, score
        self._least = ties.cut_off(self._scores(), self._count)
        self._found = {pair: one for pair, one in self._found.items() if one[1] >= self._least}
        return True

    def result(self, *, is_exact: bool) -> BestPairs:
        pairs, scores = ties.best(np.array(list(self._found), np.int64), self._scores(), self._count)
        askers = np.array([self._found[pair][0] for pair in pairs.tolist()], np.int64)
        return BestPairs(askers, sum(np.divmod(pairs, len(self._sides))) - askers, scores, is_exact)

    def _scores(self) -> Floats:
        return np.array([score for _, score in self._found.values()])


class _Bounds:
    """No less than each author's best score with a target of another side.

    Write B = S + G, the layers of links and those of groups. With g the most that G can be at each middle author,
    B_u·B_v ≤ S_u·S_v + S_u·g + S_v·g + G_u·G_v, and the last term is at most g² summed over u's degree.
    Of S_u·S_v, the heaviest types of triad are summed for each v. The others count as if one v closed them all.
    """

    def __init__(self, scorer: Triadic, sides: Ints, targets: Mask) -> None:
        layer, size = scorer.network.layer, len(sides)
        self._sides, self._targets, self._coauthors = numbers(sides), targets, layer("c").packed
        everyone, triads = np.arange(size), []
        for left, right in product(scorer.link_layers, repeat=2):
            reaches_a_target = layer(right).spread(np.flatnonzero(targets), np.ones(size)) > 0
            weights = scorer.weights(left) * scorer.weights(right) * reaches_a_target
            triads.append(
                (layer(left).spread(everyone, weights), (layer(left).packed, layer(right).packed, weights))
            )
        triads.sort(key=lambda triad: -triad[0].sum())
        self._unsummed, self._triads = [most for most, _ in triads], tuple(parts for _, parts in triads)
        self.triad_count = len(triads)
        grouped = sum(map(scorer.weights, scorer.group_layers), np.zeros(size))
        degrees = sum((layer(name).degrees for name in scorer.group_layers), np.zeros(size, np.int64))
        largest_squares = np.append(0, np.cumsum(np.sort(grouped**2)[::-1]))
        self._mixed = scorer.group_bounds
        self._own = self._mixed + largest_squares[np.minimum(degrees, size)]
        self._most_mixed = self._mixed[targets].max(initial=0)

    def of(self, askers: Ints, summed: int) -> tuple[Floats, Floats]:
        """A guess at each asker's best score, and its bound, with so many types of triad summed."""
        best = np.zeros(len(askers))
        if summed:
            blocks = np.split(numbers(askers), range(ASKERS_PER_BLOCK, len(askers), ASKERS_PER_BLOCK))
            best = np.concatenate(list(thread_map(self._best, summed, blocks)))
        rest = sum((part[askers] for part in self._unsummed[summed:]), self._own[askers])
        return best + self._own[askers], np.maximum(best, self._most_mixed) + rest

    def _best(self, summed: int, askers: Ints) -> Floats:
        size, best = len(self._sides), np.zeros(len(askers))
        scratch = np.zeros(size), np.empty(size + 1, np.uint32)
        _best_common(
            askers,
            self._triads,
            summed,
            self._coauthors,
            self._sides,
            self._targets,
            self._mixed,
            scratch,
            best,
        )
        return best


@compiled
def _best_common(
    askers: Ints,
    triads: tuple[tuple[Packed, Packed, Floats], ...],
    summed: int,
    coauthors: Packed,
    sides: Ints,
    targets: Mask,
    extra: Floats,
    scratch: tuple[Floats, Ints],
    best: Floats,
) -> None:
    """For each asker, the largest sum over the first triads, plus `extra`, with a new target of another side."""
    sums, reached = scratch
    for place in range(len(askers)):
        asker, count = askers[place], 0
        for triad in range(summed):
            left, right, weights = triads[triad]
            for link in range(left.link_starts[asker], left.link_starts[asker + 1]):
                prefetch(right.links, right.link_starts[left.links[link]])
                prefetch(weights, left.links[link])
            for link in range(left.link_starts[asker], left.link_starts[asker + 1]):
                middle = left.links[link]
                weight = weights[middle]
                if weight:
                    for at in range(
                        np.uint64(right.link_starts[middle]), np.uint64(right.link_starts[middle + 1])
                    ):
                        other = np.uint32(right.links[at])
                        reached[count] = other
                        count += sums[other] == 0
                        sums[other] += weight
        for link in range(coauthors.link_starts[asker], coauthors.link_starts[asker + 1]):
            sums[coauthors.links[link]] = 0
        for other in reached[:count]:
            if sums[other] + extra[other] > best[place] and targets[other] and sides[other] != sides[asker]:
                best[place] = sums[other] + extra[other]
            sums[other] = 0
