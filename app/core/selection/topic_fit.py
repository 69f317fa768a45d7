"""How much recent work each author has on each of a call's topics."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints
from app.core.layers.corpus import UNKNOWN, Corpus

HALF_LIFE = 8  # years
HALF_EXPERTISE = 2  # recent papers


class TopicFit:
    """Expertise is w / (w + 2) of the work w on a topic, so breadth counts as well as volume.

    A paper's worth halves every 8 years, and is shared out where its team is larger than `full_team`.
    An undated paper counts half.
    """

    def __init__(
        self,
        corpus: Corpus,
        matches: Sequence[tuple[Ints, Floats]],
        weights: Floats,
        last_year: int,
        full_team: int,
    ) -> None:
        self._corpus, self.weights = corpus, weights
        papers, strengths = (np.concatenate(parts) for parts in zip(*matches, strict=True))
        topics = np.repeat(np.arange(len(matches)), [len(found) for found, _ in matches])
        ages = np.where(
            corpus.year[papers] == UNKNOWN, HALF_LIFE, np.maximum(last_year - corpus.year[papers], 0)
        )
        worth = strengths * 0.5 ** (ages / HALF_LIFE)
        worth *= full_team / np.maximum(corpus.team_size[papers], full_team)
        self._worth = csr_array((worth, (papers, topics)), (len(corpus.year), len(matches)))
        authorships = corpus.bylines[papers].tocoo()
        work = csr_array(
            (worth[authorships.row], (authorships.col, topics[authorships.row])),
            (corpus.author_count, len(matches)),
        )
        work.data /= work.data + HALF_EXPERTISE
        self.expertise = work  # author x topic
        self.fit: Floats = work @ weights

    def evidence(self, author: int) -> tuple[Ints, Ints]:
        """The author's number of papers on each topic, and those papers, the weightiest first."""
        papers = self._corpus.papers_of(author)
        worth = self._worth[papers].toarray()
        totals = worth @ self.weights
        return (worth > 0).sum(axis=0), papers[np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]]
