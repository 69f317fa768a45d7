"""Drawing pairs from a step without listing them all."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array, diags_array, vstack

from app.core.arrays import Floats, Ints
from app.core.classification.features import PLACES
from app.core.classification.steps import Step
from app.core.kernels.sparse import row_products, scaled
from app.core.layers.corpus import UNKNOWN

MAX_DRAWS = 2_000_000


class Sample(NamedTuple):
    pairs: Ints
    weights: Floats  # how many of the step's pairs each stands for


def _pairs_numbered(numbers: Ints) -> Ints:
    """In the order (0, 1), (0, 2), (1, 2), (0, 3) and so on."""
    high = ((1 + np.sqrt(1 + 8 * numbers)) // 2).astype(np.int64)
    return np.column_stack([numbers - high * (high - 1) // 2, high])


def _standing_for(pairs: Ints, total: int) -> Sample:
    return Sample(pairs, np.full(len(pairs), total / max(len(pairs), 1)))


def random_links(step: Step, count: int, random: Generator) -> Sample:
    return _standing_for(random.permutation(step.links)[:count], len(step.links))


def under_sample(step: Step, count: int, random: Generator) -> tuple[Sample, Sample]:
    """As many links as non-links, at most `count` of each, drawn uniformly and without replacement."""
    count = min(count, len(step.links), step.non_link_count)
    # Ten standard deviations to spare, as some draws are links or no candidates.
    draws = (count + 10 * np.sqrt(count) + 100) * step.pair_count / max(step.non_link_count, 1)
    numbers = random.choice(step.pair_count, min(int(draws), step.pair_count, MAX_DRAWS), replace=False)
    non_links = step.non_links_of(_pairs_numbered(numbers))[:count]
    return random_links(step, len(non_links), random), _standing_for(non_links, step.non_link_count)


def weighted_non_links(step: Step, count: int, random: Generator) -> Sample:
    """Every non-link if the step has at most `count` pairs, and otherwise a sample that stands for them all.

    The top of a ranking is decided by the few non-links that look like links, which a uniform sample would
    miss. So a draw picks a circle of researchers and two of its members, and a pair weighs the inverse of
    its chance to be drawn at all (Horvitz and Thompson).
    """
    if step.pair_count <= count:
        return _standing_for(
            step.non_links_of(_pairs_numbered(np.arange(step.pair_count))), step.non_link_count
        )
    circles, chances = _circles(step)
    chosen = np.sort(random.choice(len(chances), count, p=chances))[:, None]
    # Each circle's shares sum to 1, so circle c spans c to c + 1 of their running total.
    entries = np.searchsorted(np.cumsum(circles.data), chosen + random.random((count, 2)))
    members = circles.indices[entries.clip(circles.indptr[chosen], circles.indptr[chosen + 1] - 1)]
    low, high = np.sort(members, axis=1).astype(np.int64).T
    pairs = step.non_links_of(_pairs_numbered(np.unique((high * (high - 1) // 2 + low)[low < high])))
    shares = circles.T.tocsr()
    each_draw = 2 * row_products(scaled(shares, columns=chances), pairs[:, 0], shares, pairs[:, 1])
    unseen = -1 / np.expm1(count * np.log1p(-each_draw)) - 1
    # The total is known exactly. A pair that was sure to be drawn still stands for itself alone.
    return Sample(pairs, 1 + unseen * (step.non_link_count - len(pairs)) / (unseen.sum() or 1))


def _circles(step: Step) -> tuple[csr_array, Floats]:
    """Circle x researcher, each member's share of the circle's draws; and each circle's share of all draws."""
    layer = step.before.layer("c")
    degrees = layer.degrees[step.roster].astype(np.float64)
    places = step.places[step.roster]
    kinds = [
        (0.15, csr_array(np.ones((1, len(degrees))))),
        (0.10, csr_array(degrees[None])),
        (0.15, csr_array(degrees[None] ** 2)),
        (0.40, (layer.adjacency[:, step.roster] > 0).astype(np.float64)),  # the co-authors of one person
        *((0.20 / len(PLACES), _sharing(codes, degrees + 1)) for codes in places.T),
    ]
    circles, chances = [], []
    for share, members in kinds:
        members = members[np.flatnonzero(np.diff(members.indptr) > 1)]
        sizes = np.diff(members.indptr).astype(np.float64)
        if len(sizes):
            circles.append(diags_array(1 / members.sum(axis=1)) @ members)
            chances.append(share * sizes * (sizes - 1) / (sizes @ (sizes - 1)))
    shares = np.concatenate(chances)
    return vstack(circles, format="csr").sorted_indices(), shares / shares.sum()


def _sharing(codes: Ints, shares: Floats) -> csr_array:
    known = np.flatnonzero(codes != UNKNOWN)
    return csr_array((shares[known], (codes[known], known)), shape=(codes.max() + 1, len(codes)))
