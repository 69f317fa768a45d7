"""The ties that the forecast at the start expects of a cohort.

Pairs are put in cells by their place in the forecast and by how far apart they work. The share of each
cell's pairs that came true for the matched cohorts is then applied to the funded one. So any score will
serve, and a rise or fall of the whole field is expected too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.impact.population import Population
from app.core.impact.ties import Ties
from app.core.kernels.sparse import row_of
from app.core.layers.corpus import UNKNOWN
from app.core.progress import Progress

LIST_LENGTH = 100
SCORE_QUANTILES = (0.5, 0.75, 0.9, 0.97, 0.99)
# Below the lists' levels are two more: off the list in another community, and in the same one.
OFF_LIST = 2
LEVELS = OFF_LIST + len(SCORE_QUANTILES) + 1


class Distance(IntEnum):
    SAME_INSTITUTION = 0
    SAME_COUNTRY = 1
    ABROAD = 2
    NOT_KNOWN = 3


class Whereabouts:
    """Where each author was at the start."""

    def __init__(self, institutions: csr_array, country: Ints, community: Ints) -> None:
        self.institutions, self.country, self.community = institutions, country, community
        self._staff = institutions.T.tocsr()
        self._placed = (np.diff(institutions.indptr) > 0) & (country != UNKNOWN)

    def distances(self, author: int) -> Ints:
        """From one author to everyone."""
        found = np.full(len(self.country), Distance.NOT_KNOWN, np.int8)
        if self._placed[author]:
            found[self._placed] = Distance.ABROAD
            found[self._placed & (self.country == self.country[author])] = Distance.SAME_COUNTRY
        for institution in row_of(self.institutions, author):
            found[row_of(self._staff, institution)] = Distance.SAME_INSTITUTION
        return found

    def of_ties(self, ties: Ties) -> Ints:
        found = np.empty(len(ties.u), np.int8)
        for author in np.unique(ties.u).tolist():
            found[ties.u == author] = self.distances(author)[ties.v[ties.u == author]]
        return found


@dataclass(frozen=True)
class Expectation:
    ends: Floats  # (with others, with members) x Distance. A tie of two members has two ends.
    matched_ties: Ints  # by Distance: how many of the matched cohorts' ties that rests on


def forecast_ties(
    population: Population,
    where: Whereabouts,
    cohort: Ints,
    matched: Ints,
    list_of: Callable[[int], Ranked],
    progress: Progress,
) -> Expectation:
    people = [*matched.tolist(), *cohort.tolist()]
    lists: dict[int, Ranked] = {}
    for author in people:
        progress("Forecasting from the start", len(lists), len(people))
        lists[author] = list_of(author)
    scores = np.concatenate([scores for _, scores in lists.values()])
    steps = np.quantile(scores, SCORE_QUANTILES) if len(scores) else np.zeros(0)
    u, v, _ = population.ties
    size, usual, cell_count = len(population.usual), population.usual, LEVELS * len(Distance)
    partners = csr_array((np.ones(2 * len(u)), (np.append(u, v), np.append(v, u))), shape=(size, size))
    is_member: Mask = np.isin(np.arange(size), cohort)
    hits: Floats = np.zeros(cell_count)
    tried: Floats = np.zeros(cell_count)
    exposed = np.zeros((2, cell_count))
    for author in people:
        listed, scores = lists[author]
        levels = (where.community == where.community[author]).astype(np.int8)
        levels[listed] = OFF_LIST + np.searchsorted(steps, scores)
        cells = levels * len(Distance) + where.distances(author)
        # Off the list, a pair is as likely as both are to make new ties at all.
        weights = usual[author] * usual
        weights[listed] = 1
        weights[population.corpus.coauthors(author, population.after.first - 1)] = 0
        if is_member[author]:
            exposed += np.bincount(cells + cell_count * is_member, weights, 2 * cell_count).reshape(2, -1)
        else:
            tried += np.bincount(cells, weights, cell_count)
            hits += np.bincount(cells[row_of(partners, author)], minlength=cell_count)
    hits, tried = hits.reshape(LEVELS, -1), tried.reshape(LEVELS, -1)
    # A cell with few pairs leans on its level's rate, which counts for one tie.
    level_rates = (hits.sum(axis=1, keepdims=True) + 1e-6) / (tried.sum(axis=1, keepdims=True) + 1)
    rates = (hits + 1) / (tried + 1 / level_rates)
    return Expectation(
        (exposed.reshape(2, LEVELS, -1) * rates).sum(axis=1), hits.sum(axis=0).astype(np.int64)
    )
