"""One data version as integer arrays: what every layer, score and model is computed from."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Ints, Mask
from app.core.kernels.sparse import row_of

UNKNOWN = -1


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
class Corpus:
    """Authors, papers and keywords are numbered in order of their ids, so ties break by number."""

    year: Ints  # of each paper, or UNKNOWN
    team_size: Ints  # of each paper
    venue: Ints  # of each paper, or UNKNOWN
    bylines: csr_array  # paper x author; the value is the position, from 1
    citations: csr_array  # citing paper x cited paper; ones
    keywords: csr_array  # paper x keyword; ones
    affiliations: Affiliations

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

    def coauthors(self, author: int, until: int) -> Ints:
        """Everyone who shared a paper of any size with `author` up to a year, the author included.

        An undated paper counts: the two already know each other.
        """
        papers = self.papers_of(author)
        bylines = [row_of(self.bylines, paper) for paper in papers[self.year[papers] <= until].tolist()]
        return np.unique(np.concatenate([[author], *bylines]))
