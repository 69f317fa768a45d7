"""One data version as integer arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from app.core.arrays import Ints, Mask
from app.core.kernels.sparse import row_of

UNKNOWN = -1
CROWD = 256  # authors on a paper from which its byline is merged as bits, not as a list


class Period(NamedTuple):
    """A range of years that includes both ends."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    def holds(self, years: Ints) -> Mask:
        return (years >= self.first) & (years <= self.last)


@dataclass(frozen=True)
class Affiliations:
    """Parallel arrays: one entry for each author, year and address. Codes are UNKNOWN where not given."""

    author: Ints
    year: Ints
    institution: Ints
    city: Ints  # a city within its country
    country: Ints


@dataclass(frozen=True, eq=False)
class Links:
    """What layers are made of. Authors, papers and keywords are numbered in order of their ids."""

    bylines: csr_array  # paper x author
    citations: csr_array  # citing paper x cited paper; ones
    keywords: csr_array  # paper x keyword; ones
    affiliations: Affiliations


@dataclass(frozen=True, eq=False)
class Corpus(Links):
    """Every paper, of any size or year. The values of `bylines` are positions, from 1."""

    year: Ints  # of each paper, or UNKNOWN
    team_size: Ints  # of each paper
    venue: Ints  # of each paper, or UNKNOWN
    byline_cut: Mask | bool = False  # of each paper: whether its source left authors out

    def small_teams(self, limit: int) -> Mask:
        """The papers within a team-size limit. A cut byline is over every limit."""
        small: Mask = (self.team_size <= limit) & np.logical_not(self.byline_cut)
        return small

    @property
    def author_count(self) -> int:
        return int(self.bylines.shape[1])

    @cached_property
    def papers_by_author(self) -> csr_array:
        return self.bylines.T.tocsr()

    def papers_of(self, author: int) -> Ints:
        return row_of(self.papers_by_author, author)

    def newest_first(self, papers: Ints) -> Ints:
        return papers[np.argsort(-self.year[papers], kind="stable")]

    @cached_property
    def _crowds(self) -> dict[int, NDArray[np.uint8]]:
        everyone = np.arange(self.author_count)
        papers = np.flatnonzero(np.diff(self.bylines.indptr) >= CROWD).tolist()
        return {paper: np.packbits(np.isin(everyone, row_of(self.bylines, paper))) for paper in papers}

    def coauthors(self, author: int, until: int) -> Ints:
        """Everyone who shared a paper of any size with `author` up to a year, the author included.

        An undated paper counts: the two already know each other.
        """
        papers = self.papers_of(author)
        shared = papers[self.year[papers] <= until].tolist()
        bylines = [row_of(self.bylines, paper) for paper in shared if paper not in self._crowds]
        found = np.concatenate([[author], *bylines])
        if len(bylines) == len(shared):
            return np.unique(found)
        bits = np.bitwise_or.reduce([self._crowds[paper] for paper in shared if paper in self._crowds])
        known = np.unpackbits(bits).view(np.bool_)
        known[found] = True
        return np.flatnonzero(known)
