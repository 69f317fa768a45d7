"""New ties: pairs of authors whose first joint paper falls in some years."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Ints, Mask
from app.core.kernels.sparse import ones, row_numbers, share_a_column
from app.core.layers.corpus import Corpus, Period


class Ties(NamedTuple):
    """Parallel arrays, with each pair once and u < v."""

    u: Ints
    v: Ints
    paper: Ints  # their first

    def where(self, kept: Mask) -> "Ties":
        return Ties(self.u[kept], self.v[kept], self.paper[kept])

    def by_author(self, author_count: int) -> Ints:
        return np.bincount(np.concatenate([self.u, self.v]), minlength=author_count)


def papers_before(corpus: Corpus, year: int) -> csr_array:
    """Author x paper, of any size. Undated papers count, as their authors know each other already."""
    return ones(corpus.bylines[np.flatnonzero(corpus.year < year)]).T.tocsr()


def new_ties(corpus: Corpus, period: Period, max_team_size: int) -> Ties:
    """The pairs with a paper within the size limit in the period, and no joint paper of any size before it."""
    papers = np.flatnonzero(period.holds(corpus.year) & corpus.small_teams(max_team_size))
    papers = papers[np.argsort(corpus.year[papers], kind="stable")]
    bylines = corpus.bylines[papers]
    rows = row_numbers(bylines)
    # Each authorship meets every other authorship of its paper.
    meetings = bylines[rows]
    u, v = bylines.indices[row_numbers(meetings)], meetings.indices
    pairs = Ties(u, v, papers[rows[row_numbers(meetings)]]).where(u < v)
    _, first = np.unique(pairs.u.astype(np.int64) * corpus.author_count + pairs.v, return_index=True)
    pairs = Ties(*(column[first] for column in pairs))
    return pairs.where(~share_a_column(papers_before(corpus, period.first), pairs.u, pairs.v))


def ties_of_any_size(corpus: Corpus, period: Period, cohort: Mask) -> int:
    """How many pairs with someone of the cohort have their first joint paper, of any size, in the period."""
    members = np.flatnonzero(cohort)

    def pairs_before(year: int) -> int:
        written = papers_before(corpus, year)
        met = written[members] @ written.T
        return int(np.count_nonzero(~cohort[met.indices] | (members[row_numbers(met)] < met.indices)))

    return pairs_before(period.last + 1) - pairs_before(period.first)
