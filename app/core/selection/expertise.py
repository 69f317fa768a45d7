"""From the closeness of texts to papers, the fit of texts to people."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints

WORD_WEIGHT = 1.5  # of the TF-IDF cosine, beside the encoder's
PAPERS_COUNTED = 5
PAPERS_SHOWN = 3
RANK_WEIGHTS = 0.5 ** np.arange(PAPERS_COUNTED) / (0.5 ** np.arange(PAPERS_COUNTED)).sum()
MISSING_PAPER = 0.5  # of the closeness of a person's last paper, where they have fewer than are counted
LARGE_TEAM_POWER = 0.1
DECIMALS = 3


class Fits(NamedTuple):
    fit: Floats  # text x person, from 0 to 1
    closest: Ints  # text x person x a few papers, the closest first; -1 past their last


def closeness(meaning: Floats, words: Floats) -> Floats:
    """From 0 to 1, given the two cosines. Nothing is scaled by the other texts or people of a search."""
    return np.tanh(np.maximum(meaning + WORD_WEIGHT * words, 0))


def credit(team_size: Ints, full_team: int) -> Floats:
    """A paper says less of each author of a very large team: 0.93 at twice `full_team`, 0.63 at 100 times."""
    return ((full_team / np.maximum(team_size, full_team)) ** LARGE_TEAM_POWER).astype(np.float32)


def fits(close: Floats, papers_by_person: csr_array) -> Fits:
    """A weighted mean of each person's five closest papers, of which each counts half as much as the one before.

    >>> papers = csr_array(np.array([[1, 1, 1, 1, 1, 0], [0, 0, 0, 0, 0, 1]]))
    >>> fits(np.full((1, 6), 0.6), papers).fit.tolist()
    [[0.6, 0.455]]
    """
    counts = np.diff(papers_by_person.indptr)
    fit = np.zeros((len(close), len(counts)))
    closest = np.full((*fit.shape, PAPERS_SHOWN), -1, np.int32)
    for count in np.unique(counts[counts > 0]).tolist():
        people = np.flatnonzero(counts == count)
        papers = papers_by_person.indices[papers_by_person.indptr[people, None] + np.arange(count)]
        values = close[:, papers]
        order = np.argsort(-values, axis=2, kind="stable")[:, :, :PAPERS_COUNTED]
        weights = RANK_WEIGHTS[:count].copy()
        weights[-1] += MISSING_PAPER * RANK_WEIGHTS[count:].sum()
        fit[:, people] = np.take_along_axis(values, order, 2) @ weights
        closest[:, people, :count] = np.take_along_axis(papers[None], order[:, :, :PAPERS_SHOWN], 2)
    return Fits(fit.round(DECIMALS), closest)
