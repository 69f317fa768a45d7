"""One line on what links two people, cheap enough for every row of a list."""

from typing import NamedTuple

import numpy as np

from app.contracts.answers import Person, counted
from app.core.arrays import Ints
from app.core.layers.network import Network
from app.core.layers.overlap import Directions, Overlap
from app.directory.search import directory_of
from app.workspace.snapshot import Snapshot
from loaders.identity.names import may_be_same_person

NAMED = 2  # co-authors and topics that a line names
ENOUGH_TOPICS = 3  # for a pair with no co-author or citation in common not to be thin
INDIRECT = "Linked only through other people: no co-author, citation or keyword in common."


class Reason(NamedTuple):
    text: str  # empty where nothing links the two directly
    thin_evidence: bool
    may_be_same_person: bool


class Reasons:
    """What a period's layers say of a pair."""

    def __init__(self, snapshot: Snapshot, network: Network) -> None:
        self.coauthors = Overlap(network.layer("c").adjacency)
        self.keywords = Overlap(network.bylines.T.tocsr() @ network.corpus.keywords[network.papers])
        self._citations = Directions(network.citations)
        self._is_new = np.bincount(network.bylines.indices, minlength=network.corpus.author_count) < 2
        self._names, self._keyword_names = snapshot.authors["name"], snapshot.keywords["name"].to_list()
        self._orcids, self._visible = snapshot.authors["orcid"], directory_of(snapshot).visible

    def for_list(self, author: int, asker: Person, others: Ints, people: list[Person]) -> list[Reason]:
        rows = zip(
            others.tolist(),
            people,
            self.coauthors.leading(author, others, NAMED),
            self.keywords.leading(author, others, NAMED),
            self._citations.between(author, others),
            strict=True,
        )
        reasons = []
        for other, person, (coauthors, closest), (topics, main_topics), (cites, is_cited) in rows:
            are_colleagues = asker.institution and asker.institution == person.institution
            facts = (
                self._on_coauthors(coauthors, closest),
                _on_citations(asker, cites=cites, is_cited=is_cited),
                self._on_topics(topics, main_topics),
                f"both at {asker.institution}" if are_colleagues else "",
            )
            text = "; ".join(filter(None, facts))
            direct = coauthors or cites or is_cited or topics >= ENOUGH_TOPICS
            reasons.append(
                Reason(
                    text and f"{text[0].upper()}{text[1:].rstrip('.')}.",
                    not direct or bool(self._is_new[author] or self._is_new[other]),
                    may_be_same_person(asker.name, person.name)
                    and not (self._orcids[author] and self._orcids[other]),
                )
            )
        return reasons

    def _on_coauthors(self, count: int, closest: list[int]) -> str:
        if not count:
            return ""
        fact = f"{counted(count, 'co-author')} in common"
        if not (names := [self._names[one] for one in closest if self._visible[one]]):
            return fact
        return f"{fact} ({'; '.join(names)}{'; …' if len(names) < count else ''})"

    def _on_topics(self, count: int, main: list[int]) -> str:
        if not count:
            return ""
        names = [f"“{self._keyword_names[one]}”" for one in main]
        if count > NAMED:
            return f"both write on {', '.join(names)} and {count - NAMED:,} more"
        return f"both write on {' and '.join(names)}"


def _on_citations(asker: Person, *, cites: bool, is_cited: bool) -> str:
    if cites and is_cited:
        return "they cite each other"
    surname = asker.name.partition(",")[0]
    return f"cited by {surname}" if cites else f"cites {surname}" if is_cited else ""
