"""What two authors have in common, counted over every paper up to a year: of any size, and undated too."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask
from app.core.kernels.bits import compiled
from app.core.kernels.sparse import columns_of, row_of, scaled
from app.core.layers.corpus import Corpus


class Shared(NamedTuple):
    total: int
    leading: list[int]  # the most telling first; an item whose weight is 0 is counted but never listed


class Facts:
    """`references` is paper x cited work, whether or not the work is loaded."""

    def __init__(self, corpus: Corpus, until: int, references: csr_array) -> None:
        self.corpus, self.until, self._references = corpus, until, references
        self._counted: Mask = corpus.year <= until
        self._written = scaled(corpus.papers_by_author, columns=self._counted.astype(np.float32))
        self.paper_counts: Ints = np.diff(self._written.indptr)

    def papers_of(self, author: int) -> Ints:
        return row_of(self._written, author)

    def joint_papers(self, author: int, other: int) -> Ints:
        return np.intersect1d(self.papers_of(author), self.papers_of(other))

    def within_two_steps(self, author: int) -> Mask:
        """The author, their co-authors, and everyone who has a co-author in common with them."""
        reached = np.zeros(self.corpus.author_count, np.bool_)
        reached[self.corpus.coauthors(author, self.until)] = True
        papers = np.zeros(len(self._counted), np.bool_)
        papers[columns_of(self._written, np.flatnonzero(reached))] = True
        reached[columns_of(self.corpus.bylines, np.flatnonzero(papers))] = True
        return reached

    def cited_by(self, author: int) -> Mask:
        """Those whose papers the author cites."""
        return self._authors_of(columns_of(self.corpus.citations, self.papers_of(author)))

    def citing(self, author: int) -> Mask:
        """Those who cite a paper of the author's."""
        return self._authors_of(columns_of(self._citers, self.papers_of(author)))

    def coauthors(self, author: int, others: Ints, weights: Floats, most: int) -> list[Shared]:
        """Co-authors in common, in order of their weight times their papers with both, small teams' most."""
        return self._shared(self.corpus.bylines, self._closeness, weights, author, others, most, people=True)

    def keywords(self, author: int, others: Ints, weights: Floats, most: int) -> list[Shared]:
        """Keywords in common, in order of their weight times the papers that both have on them."""
        return self._shared(self.corpus.keywords, self._ones, weights, author, others, most)

    def references(self, author: int, others: Ints) -> list[int]:
        """How many works both cite."""
        unlisted = np.broadcast_to(0.0, self._references.shape[1])
        return [one.total for one in self._shared(self._references, self._ones, unlisted, author, others, 0)]

    @cached_property
    def _citers(self) -> csr_array:
        return self.corpus.citations.T.tocsr()

    @cached_property
    def _closeness(self) -> Floats:
        closeness: Floats = 1 / np.maximum(np.diff(self.corpus.bylines.indptr), 1)
        return closeness

    @cached_property
    def _ones(self) -> Floats:
        return np.ones(len(self._counted))

    def _authors_of(self, papers: Ints) -> Mask:
        authors = np.zeros(self.corpus.author_count, np.bool_)
        authors[columns_of(self.corpus.bylines, np.unique(papers[self._counted[papers]]))] = True
        return authors

    def _shared(
        self,
        items: csr_array,
        paper_weights: Floats,
        item_weights: Floats,
        author: int,
        others: Ints,
        most: int,
        *,
        people: bool = False,
    ) -> list[Shared]:
        """`items` is paper x item. Where the items are people, neither of the pair is one of them."""
        held = (
            self.corpus.coauthors(author, self.until)  # quick even on papers of thousands
            if people
            else np.unique(columns_of(items, self.papers_of(author)))
        )
        # Each of the author's items has a column of `uses`, and column 0 takes all other items.
        columns = np.zeros(items.shape[1], np.int32)
        columns[held] = np.arange(1, len(held) + 1)
        everyone = np.append(author, others)
        uses = np.zeros((len(everyone), len(held) + 1))
        arrays = self._written.indptr, self._written.indices, items.indptr, items.indices, everyone
        _add_uses(tuple(np.asarray(one, np.int32) for one in arrays), paper_weights, columns, uses)
        if people:
            uses[np.arange(len(everyone)), columns[everyone]] = 0
        both = np.minimum(uses[0, 1:], uses[1:, 1:])
        telling = both * item_weights[held]
        order = np.argsort(-telling[:, : len(held) if most else 0], axis=1, kind="stable")[:, :most]
        listed = np.minimum(np.count_nonzero(telling, axis=1), most)
        rows = zip(np.count_nonzero(both, axis=1).tolist(), held[order].tolist(), listed, strict=True)
        return [Shared(total, leading[:length]) for total, leading, length in rows]


@compiled
def _add_uses(rows: tuple[Ints, ...], paper_weights: Floats, columns: Ints, uses: Floats) -> None:
    """uses[row, columns[item]] gains the weight of each paper of authors[row] that holds the item."""
    paper_starts, papers, item_starts, items, authors = rows
    for row in range(len(authors)):
        for written in range(paper_starts[authors[row]], paper_starts[authors[row] + 1]):
            paper = papers[written]
            for at in range(item_starts[paper], item_starts[paper + 1]):
                uses[row, columns[items[at]]] += paper_weights[paper]
