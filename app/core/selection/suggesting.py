"""Who may be on one author's list, and the lists of many authors."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from app.core.arrays import Mask, Ranked
from app.core.kernels.sparse import row_of
from app.core.layers import ties
from app.core.layers.corpus import Corpus
from app.core.mapping import BlockMap, thread_map
from app.core.scores.registry import Scorer

# Close in topic: this similar at the least, and among so many of the most similar.
LEAST_COSINE, MOST_CLOSE = 0.05, 1000
AUTHORS_PER_BLOCK = 128


class Memberships:
    """Who belongs to which groups, such as institutions."""

    def __init__(self, groups_by_author: csr_array) -> None:
        self.groups = groups_by_author
        self._members = groups_by_author.T.tocsr()
        self.known: Mask = np.diff(groups_by_author.indptr) > 0

    def outsiders(self, author: int) -> Mask:
        """Those who are known to share no group with the author."""
        outside: Mask = self.known & self.known[author]
        for group in row_of(self.groups, author):
            outside[row_of(self._members, group)] = False
        return outside


class Strangers:
    """Finds those close to an author in topic, by the cosine of rarity-weighted terms, who share no co-author."""

    def __init__(self, terms_by_author: csr_array, coauthors: csr_array) -> None:
        used = (terms_by_author > 0).astype(np.float64)
        users = np.bincount(used.indices, minlength=used.shape[1])
        weighted = used @ diags_array(
            np.log(max(np.count_nonzero(np.diff(used.indptr)), 1) / np.maximum(users, 1))
        )
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        self._terms = (diags_array(1 / np.maximum(lengths, 1e-12)) @ weighted).tocsr()
        self._users = self._terms.T.tocsr()
        self._coauthors = coauthors

    def near(self, author: int) -> Mask:
        own = slice(*self._terms.indptr[author : author + 2])
        closeness = self._terms.data[own] @ self._users[self._terms.indices[own]]
        known = row_of(self._coauthors, author)
        closeness[self._coauthors[known].indices] = closeness[known] = closeness[author] = 0
        closeness[closeness < LEAST_COSINE] = 0
        least = ties.cut_off(closeness[closeness > 0], MOST_CLOSE)
        close: Mask = (closeness > 0) & (closeness >= least)
        return close


@dataclass(frozen=True)
class Suggester:
    scorer: Scorer
    corpus: Corpus
    until: int
    count: int
    passing: Mask  # the filters that are alike for every author
    institutions: Memberships | None = None
    strangers: Strangers | None = None

    def own_filters(self, author: int) -> Iterator[tuple[str, Mask]]:
        if self.institutions:
            yield "other_institutions", self.institutions.outsiders(author)
        if self.strangers:
            yield "worth_introducing", self.strangers.near(author)

    def allowed(self, author: int) -> Mask:
        allowed = self.passing.copy()
        allowed[self.corpus.coauthors(author, self.until)] = False
        for _, passing in self.own_filters(author):
            allowed &= passing
        return allowed

    def top(self, author: int) -> Ranked:
        return self.scorer.top(author, self.count, self.allowed(author))


def _block_of_lists(suggester: Suggester, authors: list[int]) -> dict[int, Ranked]:
    return {author: suggester.top(author) for author in authors}


def lists_of(
    suggester: Suggester, authors: list[int], block_map: BlockMap = thread_map
) -> Iterable[dict[int, Ranked]]:
    """The authors' lists, a block at a time."""
    blocks = [
        authors[start : start + AUTHORS_PER_BLOCK] for start in range(0, len(authors), AUTHORS_PER_BLOCK)
    ]
    if block_map is thread_map and not suggester.scorer.gains_from_threads:
        return (_block_of_lists(suggester, block) for block in blocks)
    return block_map(_block_of_lists, suggester, blocks)
