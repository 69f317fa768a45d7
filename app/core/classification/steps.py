"""One period's pairs of researchers, labelled by whether they wrote together in the next."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, triu

from app.core.arrays import Ints, Mask
from app.core.kernels.sparse import share_a_column
from app.core.layers.layer import Layer
from app.core.layers.network import Network


class Step:
    """Pairs are arrays of two columns that hold positions in `roster`, the lower first. None lists them all."""

    def __init__(self, before: Network, after: Network, roster: Ints, places: Ints) -> None:
        self.before, self.after, self.roster, self.places = before, after, roster, places
        self.pair_count = len(roster) * (len(roster) - 1) // 2

    def __str__(self) -> str:
        return f"{self.before.period} → {self.after.period}"

    @cached_property
    def _later_links(self) -> csr_array:
        return triu(self.after.layer("c").adjacency[self.roster][:, self.roster], format="csr")

    @cached_property
    def links(self) -> Ints:
        pairs: Ints = np.column_stack(self._later_links.sorted_indices().nonzero()).astype(np.int64)
        return pairs[self.are_candidates(pairs)]

    @property
    def candidate_count(self) -> int:
        return self.pair_count

    @property
    def non_link_count(self) -> int:
        return self.candidate_count - len(self.links)

    @property
    def repeat_count(self) -> int:
        """The links that the earlier period had too."""
        earlier = self.before.layer("c").adjacency[self.roster][:, self.roster]
        return int(earlier.multiply(self._later_links).count_nonzero())

    def are_candidates(self, pairs: Ints) -> Mask:
        return np.ones(len(pairs), np.bool_)

    def non_links_of(self, pairs: Ints) -> Ints:
        if not len(pairs):
            return pairs
        unlinked: Mask = self._later_links[pairs[:, 0], pairs[:, 1]] == 0
        return pairs[self.are_candidates(pairs) & unlinked]


class FirstTimeStep(Step):
    """Only pairs who had never shared a paper, of any size, by the end of the first period."""

    @cached_property
    def _earlier_papers(self) -> csr_array:
        corpus = self.before.corpus
        earlier = corpus.bylines[np.flatnonzero(corpus.year <= self.before.period.last)]
        return (earlier.T.tocsr()[self.roster] > 0).astype(np.int32)

    @cached_property
    def candidate_count(self) -> int:
        # As groups, papers with thousands of authors are counted without listing their pairs.
        acquaintances = Layer(len(self.roster), membership=self._earlier_papers).degrees
        return self.pair_count - int(acquaintances.sum()) // 2

    def are_candidates(self, pairs: Ints) -> Mask:
        return ~share_a_column(self._earlier_papers, *pairs.T)
