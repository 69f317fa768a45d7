"""The forward back-test: the lists an analyst would have seen at a cut-off, against what happened next."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.corpus import UNKNOWN, Floats, Ints, Mask, Period
from app.core.network import Network
from app.core.progress import Progress, silent
from app.core.scorers import Scorer

ASKER_PAPERS = 3
ASKER_RECENT_YEARS = 3
RESAMPLES = 2000
CHANCE_BINS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 1)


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
        new = ~share_any(earlier, u, v)
        return csr_array((np.ones(np.count_nonzero(new), np.int8), (u[new], v[new])), shape=joint.shape)

    def link_counts(self, askers: Ints) -> Ints:
        counts: Ints = self.links.indptr[askers + 1] - self.links.indptr[askers]
        return counts

    def hits(self, asker: int, others: Ints) -> Mask:
        partners = self.links.indices[self.links.indptr[asker] : self.links.indptr[asker + 1]]
        hits: Mask = (others[:, None] == partners).any(axis=1)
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
        known, same = placed[u] & placed[v], share_any(self.institutions, u, v)
        return {"same": same, "cross": known & ~same, "unknown": ~known}


def share_any(matrix: csr_array, u: Ints, v: Ints) -> Mask:
    """Whether rows u and v have a column in common. Pairs go in batches, as each copies its two rows."""
    shared = np.zeros(len(u), np.bool_)
    for start in range(0, len(u), 50_000):
        batch = slice(start, start + 50_000)
        shared[batch] = np.diff(matrix[u[batch]].multiply(matrix[v[batch]]).indptr) > 0
    return shared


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


def suggest_to(
    askers: Ints,
    scorer: Scorer,
    future: Future,
    top: int,
    eligible: Mask | None = None,
    progress: Progress = silent,
    stage: str = "",
) -> Lists:
    shape = (len(askers), top)
    lists = Lists(np.full(shape, UNKNOWN), np.zeros(shape), np.zeros(shape, np.bool_))
    candidates = future.candidates if eligible is None else future.candidates & eligible
    for row, asker in enumerate(askers.tolist()):
        if row % 100 == 0:
            progress(stage, row, len(askers))
        allowed = candidates.copy()
        allowed[future.corpus.coauthors(asker, future.train.last)] = False
        found, scores = scorer.top(asker, top, allowed)
        for column, values in zip(lists, (found, scores, future.hits(asker, found)), strict=True):
            column[row, : len(found)] = values
    return lists


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def ratios(numerators: Floats, denominators: Floats) -> list[Estimate]:
    """Each column's sum over its denominators' sum, with a 95% bootstrap interval over the rows: the askers."""
    askers = len(numerators)
    random = np.random.default_rng(0)
    both = np.hstack([numerators, denominators]).astype(np.float64)
    draws = (np.bincount(random.integers(askers, size=askers), minlength=askers) for _ in range(RESAMPLES))
    above, below = np.hsplit(np.array([both.sum(axis=0), *(draw @ both for draw in draws)]), 2)
    values = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    bounds = np.quantile(values[1:], [0.025, 0.975], axis=0)
    return [Estimate(*map(float, each)) for each in zip(values[0], *bounds, strict=True)]


class Quality(NamedTuple):
    precision: Estimate  # hits over askers times the length of a list
    recall: Estimate  # hits over new links
    mrr: Estimate  # this and nDCG are means over the askers who have a new link
    ndcg: Estimate


def quality(hits: Mask, link_counts: Ints) -> Quality:
    top = hits.shape[1]
    places = np.arange(1, top + 1)
    gains = 1 / np.log2(places + 1)
    ideal = np.cumsum(gains)[np.clip(link_counts, 1, top) - 1]
    found, linked = hits.sum(axis=1), link_counts > 0
    return Quality(
        *ratios(
            np.column_stack([found, found, (hits / places).max(axis=1), hits @ gains / ideal]),
            np.column_stack([np.full(len(hits), top), link_counts, linked, linked]),
        )
    )


class Concentration(NamedTuple):
    people: int  # who were suggested at all
    top_share: float  # of all suggestions, to the most suggested 1% of the candidates
    gini: float  # over all candidates: 0 if all are suggested equally often, near 1 if few ever are


def concentration(lists: Lists, candidates: Mask) -> Concentration:
    times = np.sort(np.bincount(lists.suggested[lists.filled], minlength=len(candidates))[candidates])
    if not times.any():
        return Concentration(0, 0.0, 0.0)
    shares, count = times / times.sum(), len(times)
    gini = shares @ (2 * np.arange(count) + 1 - count) / count
    return Concentration(
        int(np.count_nonzero(times)), float(shares[-max(count // 100, 1) :].sum()), float(gini)
    )


class ChanceBin(NamedTuple):
    suggestions: int
    stated: float  # their mean chance
    happened: Estimate


def reliability(chances: Floats, hits: Mask, filled: Mask) -> list[ChanceBin]:
    """How often suggestions came true, by their stated chance. All three are asker x place."""
    places = np.digitize(chances, CHANCE_BINS[1:-1])
    bins = [filled & (places == place) for place in np.unique(places[filled])]
    if not bins:
        return []
    happened = ratios(
        np.column_stack([(members & hits).sum(axis=1) for members in bins]),
        np.column_stack([members.sum(axis=1) for members in bins]),
    )
    return [
        ChanceBin(int(members.sum()), float(chances[members].mean()), share)
        for members, share in zip(bins, happened, strict=True)
    ]
