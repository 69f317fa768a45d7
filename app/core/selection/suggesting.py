"""Who may be on one author's list, and the lists of many authors."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Mask, Ranked
from app.core.kernels.sparse import row_of, scaled, unit_rows
from app.core.layers import ties
from app.core.layers.corpus import Corpus
from app.core.mapping import BlockMap, thread_map
from app.core.scores.registry import Scorer
from app.core.selection.facts import Facts

# Close in topic: this similar at the least, and among so many of the most similar.
LEAST_COSINE, MOST_CLOSE = 0.05, 1000
AUTHORS_PER_BLOCK = 128


class Memberships:
    """Who belongs to which groups, such as institutions."""

    def __init__(self, groups_by_author: csr_array) -> None:
        self.groups = groups_by_author
        self._members = groups_by_author.T.tocsr()
        self.known: Mask = np.diff(groups_by_author.indptr) > 0

    def fellows(self, author: int) -> Mask:
        """Those who share a group with the author."""
        fellows = np.zeros(len(self.known), np.bool_)
        for group in row_of(self.groups, author):
            fellows[row_of(self._members, group)] = True
        return fellows

    def outsiders(self, author: int) -> Mask:
        """Those who are known to share no group with the author."""
        outside: Mask = self.known & self.known[author] & ~self.fellows(author)
        return outside


class Introductions:
    """Who is worth introducing to an author: close in topic, with no co-author in common on any paper.

    Closeness is the cosine of rarity-weighted terms.
    """

    def __init__(self, terms_by_author: csr_array, facts: Facts) -> None:
        used = (terms_by_author > 0).astype(np.float64)
        users = np.bincount(used.indices, minlength=used.shape[1])
        rarity = np.log(max(np.count_nonzero(np.diff(used.indptr)), 1) / np.maximum(users, 1))
        self._terms = unit_rows(scaled(used, columns=rarity))
        self._users = self._terms.T.tocsr()
        self._facts = facts

    def candidates(self, author: int) -> Mask:
        own = slice(*self._terms.indptr[author : author + 2])
        closeness = self._terms.data[own] @ self._users[self._terms.indices[own]]
        closeness[self._facts.within_two_steps(author) | (closeness < LEAST_COSINE)] = 0
        least = ties.cut_off(closeness[closeness > 0], MOST_CLOSE)
        close: Mask = (closeness > 0) & (closeness >= least)
        return close

    def aware(self, author: int) -> Mask:
        """Those who cite the author or are cited by them, and so need an introduction less."""
        return self._facts.citing(author) | self._facts.cited_by(author)


@dataclass(frozen=True)
class Suggester:
    scorer: Scorer
    corpus: Corpus
    until: int
    count: int
    passing: Mask  # the filters that are alike for every author
    elsewhere: Memberships | None = None  # keeps those at other institutions
    close_by: Memberships | None = None  # keeps those at the same
    introductions: Introductions | None = None

    def own_filters(self, author: int) -> Iterator[tuple[str, Mask]]:
        if self.elsewhere:
            yield "other_institutions", self.elsewhere.outsiders(author)
        if self.close_by:
            yield "same_institution", self.close_by.fellows(author)
        if self.introductions:
            yield "worth_introducing", self.introductions.candidates(author)

    def allowed(self, author: int) -> Mask:
        allowed = self.passing.copy()
        allowed[self.corpus.coauthors(author, self.until)] = False
        for _, passing in self.own_filters(author):
            allowed &= passing
        return allowed

    def top(self, author: int) -> Ranked:
        """Among those worth introducing, anyone linked by a citation comes after everyone who is not."""
        allowed = self.allowed(author)
        if not self.introductions:
            return self.scorer.top(author, self.count, allowed)
        aware = self.introductions.aware(author)
        found, scores = self.scorer.top(author, self.count, allowed & ~aware)
        if len(found) == self.count:
            return found, scores
        more, their_scores = self.scorer.top(author, self.count - len(found), allowed & aware)
        return np.append(found, more), np.append(scores, their_scores)


def in_blocks(authors: list[int]) -> list[list[int]]:
    return [authors[start : start + AUTHORS_PER_BLOCK] for start in range(0, len(authors), AUTHORS_PER_BLOCK)]


def _block_of_lists(suggester: Suggester, authors: list[int]) -> dict[int, Ranked]:
    return {author: suggester.top(author) for author in authors}


def lists_of(
    suggester: Suggester, authors: list[int], block_map: BlockMap = thread_map
) -> Iterable[dict[int, Ranked]]:
    """The authors' lists, a block at a time."""
    blocks = in_blocks(authors)
    if block_map is thread_map and not suggester.scorer.gains_from_threads:
        return (_block_of_lists(suggester, block) for block in blocks)
    return block_map(_block_of_lists, suggester, blocks)
