"""The multiplex study's protocol: the Core, its candidate pairs, and the new links among them."""

import numpy as np
from scipy.sparse import triu

from app.core.arrays import Ints
from app.core.errors import MethodError
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from app.core.scores.registry import BLOCK_WIDTH, Block


def require_papers(network: Network) -> None:
    if len(network.papers):
        return
    corpus = network.corpus
    years = corpus.year[corpus.year != UNKNOWN]
    if not len(years):
        raise MethodError("No dated papers are loaded. Load some with `collabcast load PATH`.")
    if not network.period.holds(years).any():
        raise MethodError(
            f"No papers are dated {network.period}. Choose years within {years.min()}-{years.max()}."
        )
    venues = "" if network.venues is None else " in the chosen venues"
    raise MethodError(
        f"No paper of {network.period}{venues} has from 1 to {network.max_team_size} authors. "
        f"Choose other years{venues and ' or venues'}, or raise the team-size limit."
    )


def check_order(train: Period, test: Period) -> None:
    if test.first <= train.last:
        fault = "overlap" if test.last >= train.first else "come before"
        raise MethodError(
            f"The test years {test} {fault} the training years {train}. "
            "Start the test years after the last training year."
        )


class Split:
    """A training network, and the later years that show which of its Core pairs came together."""

    def __init__(self, train: Network, test: Period, k_min: int) -> None:
        check_order(train.period, test)
        if k_min < 1:
            raise MethodError(f"k_min is {k_min}. It counts co-authors, so choose 1 or more.")
        self.train, self.test, self.k_min = train, train.over(test), k_min
        require_papers(train)
        require_papers(self.test)
        before, after = train.layer("c"), self.test.layer("c")
        self.core: Ints = np.flatnonzero((before.degrees >= k_min) & (after.degrees >= k_min))
        advice = f"{'Ask for fewer co-authors, or c' if k_min > 1 else 'C'}hoose longer or closer periods."
        if len(self.core) < 2:
            raise MethodError(
                f"The Core is empty: fewer than two authors have {k_min} or more co-authors in both "
                f"{train.period} and {test}. {advice}"
            )

        old, later = (
            triu(layer.adjacency[self.core][:, self.core], format="csr") > 0 for layer in (before, after)
        )
        self._linked = (old + later).tocsr()
        self.new_links: tuple[Ints, Ints] = tuple(self.core[ends] for ends in (later > old).nonzero())
        self.new_link_count = len(self.new_links[0])
        self.candidate_count = len(self.core) * (len(self.core) - 1) // 2 - int(old.nnz)
        self.negative_count = self.candidate_count - self.new_link_count
        if not self.new_link_count:
            raise MethodError(
                f"There are no new links to predict: no two of the Core's {len(self.core)} authors "
                f"first wrote together in {test}. {advice}"
            )
        if not self.negative_count:
            raise MethodError(
                f"Every candidate pair of the Core wrote together in {test}, so there is nothing to rank. "
                "Load more papers, or ask for fewer co-authors."
            )

    @property
    def block_starts(self) -> range:
        return range(0, len(self.core), BLOCK_WIDTH)

    def block(self, start: int) -> tuple[Block, Ints]:
        """Some of the Core against the rest from there on, and the flat places that hold no negative."""
        block = Block(self.core[start:], self.core[start : start + BLOCK_WIDTH])
        width = len(block.columns)
        columns, rows = self._linked[start : start + width].nonzero()
        repeats = np.ravel_multi_index(np.triu_indices(width), (width, width))
        return block, np.concatenate([repeats, (rows - start).astype(np.int64) * width + columns])
