"""How well each person fits a call, and those who fit it best."""

from typing import Any

import numpy as np

from app.contracts.answers import Person
from app.core.layers import ties
from app.core.selection.topic_fit import TopicFit
from app.directory import filters, places
from app.features.calls.models import (
    CallTopic,
    Partner,
    Partners,
    PartnersRequest,
    TeamRequest,
    TopicWork,
)
from app.features.calls.topics import topics_of
from app.workspace.provenance import with_lists_abridged
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

PAPERS_SHOWN = 3


class Call:
    def __init__(self, snapshot: Snapshot, request: PartnersRequest | TeamRequest) -> None:
        self.snapshot, self._request = snapshot, request
        self.period = period = snapshot.period(request.years)
        self.with_cv = places.reaches_present(snapshot, period)
        self.allowed = filters.select(snapshot, request, period, with_cv=self.with_cv)
        keywords = request.keywords or ([] if request.text else request.topic)
        self._topics = topics_of(snapshot, keywords, request.text, period)
        self.names = [topic.name for topic in self._topics]
        weights = np.array([topic.weight if len(topic.matches.papers) else 0 for topic in self._topics])
        self.fit = TopicFit(
            snapshot.corpus,
            [topic.matches for topic in self._topics],
            weights / weights.sum(),
            filters.last_year(snapshot, period),
            snapshot.settings.max_team_size,
        )
        self.people_by_topic = self.allowed.astype(np.int64) @ (self.fit.expertise > 0)

    def partner(self, author: int, person: Person) -> Partner:
        counts, papers = self.fit.evidence(author)
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return Partner(
            author=person,
            fit=self.fit.fit[author],
            topics=[TopicWork(topic=self.names[topic], papers=counts[topic]) for topic in order],
            papers=self.snapshot.paper_summaries(papers[:PAPERS_SHOWN]),
        )

    def facts(self, *notes: str) -> dict[str, Any]:
        """The fields of a CallAnswer."""
        topics = [
            CallTopic(name=topic.name, weight=weight, papers=len(topic.matches.papers), people=people)
            for topic, weight, people in zip(
                self._topics, self.fit.weights, self.people_by_topic, strict=True
            )
        ]
        empty = [
            f"No keyword or title of {self.period} holds '{one.name}'." for one in topics if not one.papers
        ]
        return {
            "topics": topics,
            "notes": [*notes, *empty, *filters.filter_notes(self.snapshot, self._request)],
            "provenance": self.snapshot.provenance(
                with_lists_abridged(self._request),
                self.period,
                "topic_fit",
                max_team_size=self.snapshot.settings.max_team_size,
            ),
        }


def partners(workspace: Workspace, request: PartnersRequest) -> Partners:
    call = Call(workspace.snapshot(), request)
    allowed = np.flatnonzero(call.allowed)
    authors = ties.best(allowed, call.fit.fit[allowed], request.top)[0].tolist()
    people = filters.people_as_filtered(call.snapshot, authors, request, call.period)
    short = []
    if len(authors) < request.top:
        among = " who passes the filters" if request.conditions() else ""
        short.append(f"No one{' else' if authors else ''}{among} has a paper on these topics.")
    return Partners(partners=list(map(call.partner, authors, people)), **call.facts(*short))
