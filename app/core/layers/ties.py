"""Scores that agree to about 10 significant digits are ties, so rounding errors never decide an order."""

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked

TOLERANCE = 1e-10


def lowest_tie(scores: Floats) -> Floats:
    return scores - TOLERANCE * np.abs(scores)


def highest_tie(scores: Floats) -> Floats:
    return scores + TOLERANCE * np.abs(scores)


def starts_level(descending: Floats) -> Mask:
    """Where sorted scores step down to one that is no tie with the one before."""
    starts = np.ones(len(descending), np.bool_)
    starts[1:] = descending[1:] < lowest_tie(descending[:-1])
    return starts


def cut_off(scores: Floats, count: int) -> float:
    """The least that a score must be to enter the best `count`, or to tie with the last of them."""
    if len(scores) < count:
        return 0.0
    return float(lowest_tie(np.partition(scores, -count)[-count]))


def best(authors: Ints, scores: Floats, count: int) -> Ranked:
    """The `count` highest positive scores. Ties go by author number and are given as one value."""
    contenders = np.flatnonzero((scores > 0) & (scores >= cut_off(scores, count)))
    contenders = contenders[np.argsort(-scores[contenders])]
    authors, scores = authors[contenders], scores[contenders]
    starts = starts_level(scores)
    levels = np.cumsum(starts) - 1
    return authors[np.lexsort((authors, levels))[:count]], scores[starts][levels[:count]]
