"""A period's papers, weighted by their age and the size of their teams."""

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints
from app.core.kernels.sparse import row_numbers, scaled, with_values
from app.core.layers.corpus import CROWD, Corpus, Period
from app.core.layers.network import Network

RECENT, LASTING = 1.5, 4.0  # half-lives of a paper's weight, in years
OLDEST = 40  # years; anything older weighs as if it were this old
LARGEST_TEAM = 40  # a longer byline says little about who knows whom
THIN_YEAR = 0.05  # of the fullest year's papers


class Papers:
    """The period's papers that have authors. A crowd's says nothing of any one of them, and is costly."""

    def __init__(self, network: Network) -> None:
        corpus, period = network.corpus, network.period
        self.today = today = max(years_with_papers(corpus, period), default=period.last)
        sizes = np.diff(corpus.bylines.indptr)
        self.numbers = np.flatnonzero(period.holds(corpus.year) & (sizes > 0) & (sizes < CROWD))
        self.positions = corpus.bylines[self.numbers]
        self.bylines = with_values(self.positions, np.ones(self.positions.nnz))
        self.written = self.bylines.T.tocsr()
        self.age = np.clip(today - corpus.year[self.numbers], 0, OLDEST)
        self.size = np.maximum(corpus.team_size[self.numbers], np.diff(self.bylines.indptr))
        self.recent, self.lasting = 0.5 ** (self.age / RECENT), 0.5 ** (self.age / LASTING)
        self.small = corpus.small_teams(network.max_team_size)[self.numbers]
        self.credit = (self.size <= LARGEST_TEAM) / np.sqrt(self.size)

    def weighted(self, weights: Floats) -> csr_array:
        """Author x paper."""
        return scaled(self.written, columns=weights)

    def ties(self, weights: Floats) -> csr_array:
        """Author x co-author; the value sums the weights of their joint papers."""
        joint = self.weighted(weights) @ self.bylines
        return with_values(joint, joint.data * (joint.indices != row_numbers(joint)))

    def shared_terms(self, terms: csr_array) -> csr_array:
        """These papers x the terms that at least two of them use."""
        own = terms[self.numbers]
        return own[:, np.flatnonzero(np.bincount(own.indices) > 1)]


def years_with_papers(corpus: Corpus, period: Period) -> list[int]:
    """A few papers dated ahead of the rest make no year of their own."""
    dated = corpus.year[period.holds(corpus.year) & (np.diff(corpus.bylines.indptr) > 0)]
    years, papers = np.unique(dated, return_counts=True)
    full = np.flatnonzero(papers >= THIN_YEAR * papers.max(initial=0))
    return [int(year) for year in years[: full.max(initial=-1) + 1]]


def coded(rows: Ints, codes: Ints, weights: Floats, height: int) -> csr_array:
    """Row x code, with the weights of repeats summed."""
    return csr_array((weights, (rows, codes)), shape=(height, int(codes.max(initial=0)) + 1))
