"""A period's research communities, named by the terms that set each apart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from app.contracts.errors import RequestError
from app.core.arrays import Arrays, Ints
from app.core.communities.contrast import distinctiveness
from app.core.communities.detection import detect
from app.core.kernels.sparse import ones, row_shares, with_values
from app.core.layers.corpus import UNKNOWN, Period
from app.directory.search import directory_of
from app.directory.terms import Terms, terms_of
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot

TOPICS, TOPICS_IN_LABEL = 8, 3
LABEL_LENGTH = 48


@dataclass(frozen=True)
class Communities:
    """Numbered from 0, the largest first. Users see the numbers from 1."""

    of_author: Ints  # UNKNOWN for hidden people, and those in no community
    papers: Ints  # the period's, of any size
    bylines: csr_array  # those papers x authors; ones
    terms: Terms

    @cached_property
    def members(self) -> csr_array:
        """Author x community; ones."""
        placed = np.flatnonzero(self.of_author != UNKNOWN)
        shape = len(self.of_author), int(self.of_author.max(initial=UNKNOWN)) + 1
        return csr_array((np.ones(len(placed), np.int32), (placed, self.of_author[placed])), shape=shape)

    @cached_property
    def paper_shares(self) -> csr_array:
        """Community x paper: the part of the byline that its members make."""
        return (row_shares(self.bylines) @ self.members).T.tocsr()

    @cached_property
    def profiles(self) -> csr_array:
        """Community x term: how much the term sets it apart, with each paper counted by its share."""
        used = self.terms.used[self.papers]
        shares = row_shares(self.paper_shares) @ used
        # One paper more, so that a community that is the whole field is named by its commonest terms.
        field_shares = used.sum(axis=0) / (len(self.papers) + 1)
        return with_values(shares, distinctiveness(shares.data, field_shares[shares.indices]))

    @cached_property
    def topics(self) -> list[list[str]]:
        return [self.terms.telling(profile, TOPICS) for profile in self.profiles.toarray()]

    @cached_property
    def labels(self) -> list[str]:
        def label(topics: list[str]) -> str:
            longest_first = (", ".join(topics[:count]) for count in range(TOPICS_IN_LABEL, 0, -1))
            return next(text for text in longest_first if len(text) <= LABEL_LENGTH) or "no common topic"

        return list(map(label, self.topics))

    @cached_property
    def names(self) -> list[str]:
        return [f"{number}. {label}" for number, label in enumerate(self.labels, 1)]

    def meant(self, text: str) -> int:
        """The community with this number, name or label."""
        for community, (name, label) in enumerate(zip(self.names, self.labels, strict=True)):
            if text.strip().lower() in (str(community + 1), name, label):
                return community
        raise RequestError(
            f"There is no community '{text}'. The map of these years has {len(self.names)}: give one's number."
        )


@per_period
def communities_of(snapshot: Snapshot, period: Period) -> Communities:
    corpus, terms = snapshot.corpus, terms_of(snapshot)
    papers = np.flatnonzero(period.holds(corpus.year) & (np.diff(corpus.bylines.indptr) > 0))
    bylines = ones(corpus.bylines[papers])

    def find() -> Arrays:
        citations, visible = corpus.citations[papers][:, papers], directory_of(snapshot).visible
        return {"of_author": detect(bylines, citations, terms.used[papers], visible)}

    return Communities(
        snapshot.cached_arrays(f"communities-{period}", find)["of_author"], papers, bylines, terms
    )
