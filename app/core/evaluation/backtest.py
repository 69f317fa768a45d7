"""The forward back-test: the lists an analyst would have seen at a cut-off, against what happened next."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.kernels.sparse import row_of, share_a_column
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.scores.base import Scorer
from app.core.selection.suggesting import Suggester, lists_of

ASKER_PAPERS = 3
ASKER_RECENT_YEARS = 3


class Future:
    """Who could be asked about at the end of the training years, and whom each then first wrote with."""

    def __init__(self, network: Network, test: Period) -> None:
        train = network.period
        self.network, self.corpus, self.train, self.test = network, network.corpus, train, test
        papers = self._paper_counts(train)
        recent = Period(max(train.first, train.last - ASKER_RECENT_YEARS + 1), train.last)
        self.candidates: Mask = papers > 0
        self.askers: Ints = np.flatnonzero((papers >= ASKER_PAPERS) & (self._paper_counts(recent) > 0))

    def _paper_counts(self, period: Period) -> Ints:
        bylines = self.corpus.bylines[np.flatnonzero(period.holds(self.corpus.year))]
        return np.bincount(bylines.indices, minlength=self.corpus.author_count)

    @cached_property
    def links(self) -> csr_array:
        """Candidate x candidate: pairs whose first joint paper, of any size, is no earlier than the test years."""
        corpus = self.corpus
        joint = self.network.over(self.test).layer("c").adjacency
        u, v = joint.nonzero()
        both = self.candidates[u] & self.candidates[v]
        u, v = u[both], v[both]
        earlier = corpus.bylines[np.flatnonzero(corpus.year < self.test.first)].T.tocsr()
        new = ~share_a_column(earlier, u, v)
        return csr_array((np.ones(np.count_nonzero(new), np.int8), (u[new], v[new])), shape=joint.shape)

    def within(self, askers: Ints, suggester: Suggester) -> "Future":
        """The same, with only those links of the askers that the suggester's filters allow."""
        narrowed = copy(self)
        narrowed.links = links = self.links.copy()
        for asker in askers[self.link_counts(askers) > 0].tolist():
            row = slice(*links.indptr[asker : asker + 2])
            links.data[row] = suggester.allowed(asker)[links.indices[row]]
        links.eliminate_zeros()
        return narrowed

    def link_counts(self, askers: Ints) -> Ints:
        counts: Ints = self.links.indptr[askers + 1] - self.links.indptr[askers]
        return counts

    def hits(self, asker: int, others: Ints) -> Mask:
        hits: Mask = (others[:, None] == row_of(self.links, asker)).any(axis=1)
        return hits

    def career_years(self, authors: Ints) -> Ints:
        """From each one's first loaded paper to the cut-off, both years counted."""
        papers = self.corpus.papers_by_author[authors]
        years = self.corpus.year[papers.indices]
        first = np.minimum.reduceat(np.where(years == UNKNOWN, self.train.last, years), papers.indptr[:-1])
        careers: Ints = self.train.last - first + 1
        return careers

    @cached_property
    def institutions(self) -> csr_array:
        """Author x institution, in the training years."""
        stays = self.corpus.affiliations
        kept = self.train.holds(stays.year) & (stays.institution != UNKNOWN)
        shape = (self.corpus.author_count, int(stays.institution.max(initial=0)) + 1)
        return csr_array((np.ones(kept.sum()), (stays.author[kept], stays.institution[kept])), shape=shape)

    def institution_kinds(self, u: Ints, v: Ints) -> dict[str, Mask]:
        placed = np.diff(self.institutions.indptr) > 0
        known, same = placed[u] & placed[v], share_a_column(self.institutions, u, v)
        return {"same": same, "cross": known & ~same, "unknown": ~known}


def sample_of(authors: Ints, most: int) -> Ints:
    """The same sample each time."""
    if len(authors) <= most:
        return authors
    return np.sort(np.random.default_rng(0).choice(authors, most, replace=False))


class Popularity(Scorer):
    """The baseline that suggests to everyone those with the most co-authors."""

    def __init__(self, network: Network) -> None:
        self._degrees = network.layer("c").degrees.astype(np.float64)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        return self._degrees[v]


class Lists(NamedTuple):
    """Asker x place in the list. A method may leave places empty."""

    suggested: Ints
    scores: Floats
    hits: Mask

    @property
    def filled(self) -> Mask:
        filled: Mask = self.suggested != UNKNOWN
        return filled


def suggest_to(askers: Ints, scorer: Scorer, future: Future, top: int) -> Lists:
    """With no filter."""
    return lists_by(
        Suggester(scorer, future.corpus, future.train.last, top, future.candidates), askers, future
    )


def lists_by(
    suggester: Suggester, askers: Ints, future: Future, progress: Progress = silent, stage: str = ""
) -> Lists:
    shape = (len(askers), suggester.count)
    lists = Lists(np.full(shape, UNKNOWN), np.zeros(shape), np.zeros(shape, np.bool_))
    made: dict[int, Ranked] = {}
    for block in lists_of(suggester, askers.tolist()):
        made |= block
        progress(stage, len(made), len(askers))
    for row, asker in enumerate(askers.tolist()):
        found, scores = made[asker]
        for column, values in zip(lists, (found, scores, future.hits(asker, found)), strict=True):
            column[row, : len(found)] = values
    return lists
