"""One line on what links two people, cheap enough for every row of a list."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.network import Network
from app.core.suggesting import row_of
from app.services.models.answers import Person, counted
from app.services.snapshot import Snapshot
from loaders.identity.names import may_be_same_person

NAMED = 2  # co-authors and topics that a line names
ENOUGH_TOPICS = 3  # for a pair with no co-author or citation in common not to be thin
INDIRECT = "Linked only through other people: no co-author, citation or keyword in common."


class Reason(NamedTuple):
    text: str  # empty where nothing links the two directly
    thin_evidence: bool
    may_be_same_person: bool


class Overlap:
    """What two authors have in common in an author x item matrix of paper counts.

    The most telling item comes first: one that both have often, and that few others have.
    """

    def __init__(self, counts: csr_array) -> None:
        counts.sort_indices()
        self.counts = counts
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        self._rarity = np.log1p(np.count_nonzero(np.diff(counts.indptr)) / np.maximum(holders, 1))

    def shared(self, author: int, others: Sequence[int]) -> list[list[int]]:
        starts, items, papers = self.counts.indptr, self.counts.indices, self.counts.data
        own = row_of(self.counts, author)
        if not len(own) or not others:
            return [[] for _ in others]
        theirs = np.concatenate([np.arange(starts[other], starts[other + 1]) for other in others])
        rows = np.repeat(np.arange(len(others)), starts[1:][others] - starts[others])
        mine = starts[author] + np.minimum(own.searchsorted(items[theirs]), len(own) - 1)
        common = items[mine] == items[theirs]
        rows, mine, theirs = rows[common], mine[common], theirs[common]
        worth = np.minimum(papers[mine], papers[theirs]) * self._rarity[items[mine]]
        ordered = items[mine[np.lexsort((-worth, rows))]].tolist()
        return [
            ordered[start:stop] for start, stop in pairwise(rows.searchsorted(np.arange(len(others) + 1)))
        ]


class Reasons:
    """What a period's layers say of a pair."""

    def __init__(self, snapshot: Snapshot, network: Network) -> None:
        self.coauthors = Overlap(network.layer("c").adjacency)
        self.keywords = Overlap(network.bylines.T.tocsr() @ network.corpus.keywords[network.papers])
        self._citations = network.citations
        self._papers = np.bincount(network.bylines.indices, minlength=network.corpus.author_count)
        self._names, self._keyword_names = snapshot.authors["name"], snapshot.keywords["name"]
        self._orcids, self._visible = snapshot.authors["orcid"], snapshot.directory.visible

    def for_list(self, author: int, asker: Person, others: list[int], people: list[Person]) -> list[Reason]:
        coauthors = self.coauthors.shared(author, others)
        keywords = self.keywords.shared(author, others)
        cited = set(row_of(self._citations, author).tolist())
        reasons = []
        for other, person, common, topics in zip(others, people, coauthors, keywords, strict=True):
            cites, is_cited = other in cited, author in row_of(self._citations, other).tolist()
            facts = [
                self._on_coauthors(common),
                _on_citations(asker, cites=cites, is_cited=is_cited),
                self._on_topics(topics),
                f"both at {asker.institution}"
                if asker.institution and asker.institution == person.institution
                else "",
            ]
            text = "; ".join(filter(None, facts))
            direct = common or cites or is_cited or len(topics) >= ENOUGH_TOPICS
            reasons.append(
                Reason(
                    text and f"{text[0].upper()}{text[1:].rstrip('.')}.",
                    not direct or bool(min(self._papers[author], self._papers[other]) < 2),
                    may_be_same_person(asker.name, person.name)
                    and not (self._orcids[author] and self._orcids[other]),
                )
            )
        return reasons

    def _on_coauthors(self, common: list[int]) -> str:
        if not common:
            return ""
        names = [self._names[one] for one in common[:NAMED] if self._visible[one]]
        listed = f" ({'; '.join(names + ['…'] * (len(names) < len(common)))})" * bool(names)
        return f"{counted(len(common), 'co-author')} in common{listed}"

    def _on_topics(self, topics: list[int]) -> str:
        if not topics:
            return ""
        names = [f"“{self._keyword_names[one]}”" for one in topics[:NAMED]]
        if len(topics) > NAMED:
            return f"both write on {', '.join(names)} and {len(topics) - NAMED:,} more"
        return f"both write on {' and '.join(names)}"


def _on_citations(asker: Person, *, cites: bool, is_cited: bool) -> str:
    if cites and is_cited:
        return "they cite each other"
    surname = asker.name.partition(",")[0]
    return f"cited by {surname}" if cites else f"cites {surname}" if is_cited else ""
