"""The papers behind the links between two people."""

import numpy as np
from scipy.sparse import csr_array

from app.contracts.answers import PaperSummary
from app.core.arrays import Ints
from app.core.kernels.sparse import row_of
from app.directory.search import directory_of
from app.features.pair.models import (
    Citation,
    Introducer,
    SharedTopic,
)
from app.features.suggestions.use_cases import Adviser

MOST_LISTED = 10


class Evidence:
    """Counts every paper up to the period's end, of any size. The lists hold the first few."""

    def __init__(self, adviser: Adviser, a: int, b: int) -> None:
        self._snapshot, self._topics = adviser.snapshot, adviser.background.topics
        self._corpus = corpus = adviser.snapshot.corpus
        facts, other = adviser.background.facts, np.array([b])
        self.joint = corpus.newest_first(facts.joint_papers(a, b))
        self.later = np.setdiff1d(np.intersect1d(corpus.papers_of(a), corpus.papers_of(b)), self.joint)
        self._papers = [corpus.newest_first(facts.papers_of(one)) for one in (a, b)]
        [self.coauthors] = facts.coauthors(a, other, adviser.background.introducer_weights, MOST_LISTED)
        # General keywords are listed too, but last.
        [self.keywords] = facts.keywords(a, other, self._topics.weights + 1e-9, MOST_LISTED)
        [self.references] = facts.references(a, other)
        of_a, of_b = self._papers
        cites = [("a", *link) for link in self._cites(of_a, of_b)] + [
            ("b", *link) for link in self._cites(of_b, of_a)
        ]
        self.cites = sorted(cites, key=lambda link: -corpus.year[link[1]])

    def _cites(self, citing: Ints, cited: Ints) -> list[tuple[int, int]]:
        targets = set(cited.tolist())
        return [
            (paper, target)
            for paper in citing.tolist()
            for target in row_of(self._corpus.citations, paper).tolist()
            if target in targets and target != paper
        ]

    def _uses(self, items_by_paper: csr_array, items: list[int]) -> list[list[tuple[int, PaperSummary]]]:
        """For each of the two, and each item: on how many of their papers it is, and the latest of them."""
        sides = []
        for papers in self._papers:
            holding = items_by_paper[papers][:, items].toarray() > 0
            latest = self._snapshot.paper_summaries(papers[holding.argmax(axis=0)]) if items else []
            sides.append(list(zip(holding.sum(axis=0).tolist(), latest, strict=True)))
        return sides

    def introducers(self) -> list[Introducer]:
        authors = self.coauthors.leading
        return [
            Introducer(
                author=person, papers_with_a=a[0], latest_with_a=a[1], papers_with_b=b[0], latest_with_b=b[1]
            )
            for person, a, b in zip(
                directory_of(self._snapshot).people(authors),
                *self._uses(self._corpus.bylines, authors),
                strict=True,
            )
        ]

    def shared_topics(self) -> list[SharedTopic]:
        keywords = self.keywords.leading
        names = map(self._topics.name, keywords)
        return [
            SharedTopic(name=name, papers_of_a=a[0], latest_of_a=a[1], papers_of_b=b[0], latest_of_b=b[1])
            for name, a, b in zip(names, *self._uses(self._corpus.keywords, keywords), strict=True)
        ]

    def citations(self) -> list[Citation]:
        links = self.cites[:MOST_LISTED]
        papers = self._snapshot.paper_summaries(
            np.array([paper for link in links for paper in link[1:]], np.int64)
        )
        return [
            Citation(by=link[0], citing=citing, cited=cited)
            for link, citing, cited in zip(links, papers[::2], papers[1::2], strict=True)
        ]
