"""Which terms set some papers apart from others."""

import numpy as np

from app.core.arrays import Floats, Ints

FEWEST_RISING_PAPERS = 5
# In standard errors. Hundreds of terms are tried for each community, so 2 would pass many by chance.
LEAST_RISE = 3.0


def distinctiveness(shares: Floats, field_shares: Floats) -> Floats:
    """How far a term's share p of a community's papers exceeds its share q of the field's.

    It is p ln(p / q), the term's part in the Kullback-Leibler divergence of the two, or 0 where p ≤ q.

    >>> distinctiveness(np.array([0.9, 0.4, 0.0]), np.array([0.9, 0.1, 0.5])).round(3).tolist()
    [0.0, 0.555, 0.0]
    """
    weights: Floats = shares * np.log(np.maximum(shares / np.maximum(field_shares, 1e-12), 1))
    return weights


def rising(recent: Floats, recent_papers: float, earlier: Floats, earlier_papers: float) -> Ints:
    """The terms whose share of papers rose by more than chance, by a test of two proportions.

    >>> rising(np.array([30, 12, 3]), 100, np.array([5, 10, 0]), 100).tolist()
    [0]
    """
    used = np.flatnonzero((recent >= FEWEST_RISING_PAPERS) & (earlier_papers > 0))
    if not len(used):
        return used
    pooled = (recent[used] + earlier[used]) / (recent_papers + earlier_papers)
    error = np.sqrt(pooled * (1 - pooled) * (1 / recent_papers + 1 / earlier_papers))
    rise = (recent[used] / recent_papers - earlier[used] / earlier_papers) / np.maximum(error, 1e-12)
    return used[np.argsort(-rise, kind="stable")[: np.count_nonzero(rise >= LEAST_RISE)]]
