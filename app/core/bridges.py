"""The best new pairs of a whole network, found without making everyone's list."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from app.core import ties
from app.core.bits import compiled
from app.core.corpus import UNKNOWN, Floats, Ints, Mask
from app.core.kernels import Packed
from app.core.layers import numbers
from app.core.network import Network
from app.core.progress import Progress
from app.core.scorers import Scorer, Triadic

ASKERS_PER_BLOCK = 512
MAX_LISTS = 3000
Sparse = tuple[Ints, Ints, Floats]  # a CSR matrix's three arrays


class BestPairs(NamedTuple):
    askers: Ints
    others: Ints
    scores: Floats
    is_exact: bool


class _Bounds:
    """No less than each author's best score with someone of another side.

    Write B = S + G, the layers of links and those of groups. With g the most that G can be at each middle author,
    B_u·B_v ≤ S_u·S_v + S_u·g + S_v·g + G_u·G_v, and the last term is at most g² summed over u's degree.
    """

    def __init__(self, scorer: Triadic, sides: Ints, targets: Mask) -> None:
        size = len(sides)
        self._links, self._sides = csr_array((size, size)), numbers(sides)
        linked, grouped, degrees = np.zeros(size), np.zeros(size), np.zeros(size, np.int64)
        for name, scale in scorer.scales.items():
            layer = scorer.network.layer(name)
            worth = scale * np.sqrt(scorer.discount(layer.degrees))
            if layer.has_groups:
                grouped += worth
                degrees += layer.degrees
            else:
                linked += worth
                self._links += (layer.adjacency > 0) @ diags_array(worth)
        self._links.eliminate_zeros()  # `_best_common` takes a sum of 0 for an author not yet reached
        self._mixed = self._links @ grouped
        self._most_mixed = self._mixed[targets].max(initial=0)
        largest_squares = np.concatenate([[0], np.cumsum(np.sort(grouped**2)[::-1])])
        self._own = self._mixed + largest_squares[np.minimum(degrees, size)]
        self._to_targets = (diags_array(targets.astype(np.float64)) @ self._links).T.tocsr()
        self._to_targets.eliminate_zeros()
        self._coauthors = scorer.network.layer("c").packed
        reaches = np.diff(self._to_targets.indptr) > 0
        self.rough: Floats = self._links @ (linked * reaches) + self._own + self._most_mixed

    def close(self, authors: Ints) -> Floats:
        rows, columns = ((one.indptr, one.indices, one.data) for one in (self._links, self._to_targets))
        size, best = len(self._sides), np.zeros(len(authors))
        scratch = np.zeros(size), np.empty(size + 1, np.uint32)
        _best_common(
            numbers(authors), rows, columns, self._coauthors, self._sides, self._mixed, scratch, best
        )
        bounds: Floats = np.maximum(best, self._most_mixed) + self._own[authors]
        return bounds


@compiled
def _best_common(
    authors: Ints,
    rows: Sparse,
    columns: Sparse,
    coauthors: Packed,
    sides: Ints,
    extra: Floats,
    scratch: tuple[Floats, Ints],
    best: Floats,
) -> None:
    """For each author, the largest entry of rows x columns, plus `extra`, with a stranger of another side."""
    (starts, others, weights), (sums, reached) = columns, scratch
    for place in range(len(authors)):
        author, count = authors[place], 0
        for link in range(rows[0][author], rows[0][author + 1]):
            middle, weight = rows[1][link], rows[2][link]
            for at in range(np.uint64(starts[middle]), np.uint64(starts[middle + 1])):
                other = np.uint32(others[at])
                reached[count] = other
                count += sums[other] == 0
                sums[other] += weight * weights[at]
        for link in range(coauthors.link_starts[author], coauthors.link_starts[author + 1]):
            sums[coauthors.links[link]] = 0
        for place_reached in range(count):
            other = reached[place_reached]
            if sums[other] + extra[other] > best[place] and sides[other] != sides[author]:
                best[place] = sums[other] + extra[other]
            sums[other] = 0


def best_pairs(
    scorer: Scorer, network: Network, sides: Ints, askers: Ints, count: int, progress: Progress
) -> BestPairs:
    """The best pairs of an asker and someone of another side, who are not yet co-authors.

    Authors whose side is UNKNOWN take no part. Where a score has no bound, the askers are taken in their order.
    """
    targets = sides != UNKNOWN
    if len(np.unique(sides[askers])) == 1:
        targets = targets & (sides != sides[askers[0]])
    bounds = _Bounds(scorer, sides, targets) if isinstance(scorer, Triadic) else None
    rough = bounds.rough if bounds else np.full(len(sides), np.inf)
    askers = askers[np.argsort(-rough[askers], kind="stable")]
    size = len(sides)
    found: dict[int, tuple[int, float]] = {}  # by the pair's number, which orders ties
    least, lists = 0.0, 0

    def can_enter(bound: Floats) -> Mask:
        return (ties.highest_tie(bound) >= least) & (bound > 0)

    def result(*, is_exact: bool) -> BestPairs:
        pairs, scores = ties.best(np.array(list(found), np.int64), _scores(found), count)
        first = np.array([found[pair][0] for pair in pairs.tolist()], np.int64)
        return BestPairs(first, pairs // size + pairs % size - first, scores, is_exact)

    # A queue by bound, in which an asker's rough bound gives way to the close one before their list is made.
    waiting: list[tuple[float, int, int]] = []
    start = 0
    while True:
        next_rough = rough[askers[start]] if start < len(askers) else np.array(0.0)
        if waiting and -waiting[0][0] >= next_rough:
            negative_bound, _, asker = heappop(waiting)
            if not can_enter(np.array(-negative_bound)):
                break
            if (lists := lists + 1) > MAX_LISTS:
                return result(is_exact=False)
            progress("Searching for pairs", lists, 0)
            allowed = targets & (sides != sides[asker])
            allowed[network.corpus.coauthors(asker, network.period.last)] = False
            for other, score in zip(
                *(part.tolist() for part in scorer.top(asker, count, allowed)), strict=True
            ):
                pair = min(asker, other) * size + max(asker, other)
                if score >= least and score > ties.highest_tie(np.array(found.get(pair, (0, 0))[1])):
                    found[pair] = asker, score
            least = ties.cut_off(_scores(found), count)
            found = {pair: one for pair, one in found.items() if one[1] >= least}
        elif can_enter(next_rough):
            block = askers[start : start + ASKERS_PER_BLOCK]
            close = np.minimum(bounds.close(block), rough[block]) if bounds else rough[block]
            for entry in zip(
                (-close).tolist(), range(start, start + len(block)), block.tolist(), strict=True
            ):
                heappush(waiting, entry)
            start += len(block)
        else:
            break
    return result(is_exact=True)


def _scores(found: dict[int, tuple[int, float]]) -> Floats:
    return np.array([score for _, score in found.values()])
