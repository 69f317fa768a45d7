"""How well each person fits a call, and those who fit it best."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.contracts.answers import Person
from app.contracts.errors import RequestError
from app.contracts.experts import RELATED, match_of
from app.core.arrays import Ints
from app.core.layers import ties
from app.core.progress import Progress
from app.core.selection.topic_fit import TopicFit
from app.directory import filters, places
from app.directory.expertise.careers import career_of
from app.directory.lists import read_people
from app.directory.search import directory_of
from app.directory.topics import topic_index
from app.features.calls.models import CallTopic, Partner, Partners, PartnersRequest, TeamRequest, TopicWork
from app.features.calls.topics import MAX_TOPICS, Topic, typed
from app.features.conflicts.use_cases import tied_to
from app.workspace.provenance import with_lists_abridged
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

if TYPE_CHECKING:
    from app.features.calls.meaning import Meaning

PAPERS_SHOWN = 3
NO_ONE = np.zeros(0, np.int64)


class Call:
    """`work` is what people have written on each topic. `fit` follows it, or with a text, the text's meaning."""

    def __init__(
        self,
        snapshot: Snapshot,
        request: PartnersRequest | TeamRequest,
        progress: Progress,
        fixed: Ints = NO_ONE,
    ) -> None:
        self.snapshot, self._request = snapshot, request
        self.period = period = snapshot.period(request.years)
        self.when = f" of {period}" if request.years else ""
        self.with_cv = places.reaches_present(snapshot, period)
        self.allowed = filters.select(snapshot, request, period, with_cv=self.with_cv)
        self._conflict_notes = self._leave_out_conflicts()
        self.is_filtered = bool(request.conditions() or request.free_of_conflict)
        self.meaning: Meaning | None = None
        if request.text.strip():
            from app.features.calls import meaning  # keywords need no encoder, which is slow to import

            self.meaning = meaning.Meaning(snapshot, request, period, fixed, progress)
        self.topics = self.meaning.topics if self.meaning else self._typed_topics()
        self.names = [topic.name for topic in self.topics]
        weights = np.array([topic.weight if len(topic.matches.papers) else 0 for topic in self.topics])
        self.work = TopicFit(
            snapshot.corpus,
            [topic.matches for topic in self.topics],
            weights / (weights.sum() or 1),
            snapshot.now_in(period),
            snapshot.settings.max_team_size,
        )
        self.fit = self.meaning.fit if self.meaning else self.work.fit
        self.people_by_topic = self.allowed.astype(np.int64) @ (self.work.expertise > 0)

    def _leave_out_conflicts(self) -> list[str]:
        request = self._request
        if not request.free_of_conflict:
            if request.on or request.blocked or request.rules != "nsf":
                raise RequestError(
                    "Conflict rules need people to apply to. List those to be free of conflict with."
                )
            return []
        reading = read_people(self.snapshot, request.free_of_conflict)
        if not reading.entries:
            raise RequestError(
                "The list to be free of conflict with names no one. Write one person on each line."
            )
        tied = tied_to(self.snapshot, reading.entries, request)
        left_out = np.count_nonzero(self.allowed & tied.mask)
        self.allowed &= ~tied.mask
        found = (
            f"Left out for a conflict or a possible one in the loaded data: {left_out:,}, with those listed."
        )
        return [found, *tied.notes, *reading.notes()]

    def _typed_topics(self) -> list[Topic]:
        names = typed(self._request.keywords or self._request.topic)
        if not names or self._request.without:
            raise RequestError(
                "Topics can be removed only from a call's text. Give the text, or leave the keyword out."
                if names
                else f"Give the call's topics: from 1 to {MAX_TOPICS} keywords, or its text."
            )
        topics = [Topic(name, 1, topic_index(self.snapshot).papers_on(name, self.period)) for name in names]
        if not any(len(topic.matches.papers) for topic in topics):
            raise RequestError(
                f"No keyword or title of {self.period} matches the call. "
                "Try broader words in the papers' own language, or give them as a text, which is matched by meaning."
            )
        return topics

    def partner(self, author: int, person: Person) -> Partner:
        counts, papers = self.work.evidence(author)
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        if self.meaning and isinstance(self._request, PartnersRequest):
            papers = self.meaning.closest_papers(author)
        return Partner(
            author=person,
            fit=self.fit[author],
            match=match_of(self.fit[author]) if self.meaning else None,
            career=career_of(self.snapshot, author),
            topics=[
                TopicWork(
                    topic=self.names[topic], papers=counts[topic], by_meaning=self.topics[topic].by_meaning
                )
                for topic in order
            ],
            papers=self.snapshot.paper_summaries(papers[:PAPERS_SHOWN]),
        )

    def misfit(self) -> list[str]:
        """Says so where no one's work is near the text."""
        if not self.meaning or (best := self.fit[self.allowed].max(initial=0)) >= RELATED:
            return []
        who = "who passes the filters" if self.is_filtered else "here"
        return [
            f"No one {who} fits this call: the best fit is {best:.3g}, and related work starts at {RELATED}."
        ]

    def topics_missed_by(self, authors: list[int]) -> list[str]:
        """A call with several themes can fill a list with one of them."""
        notes = []
        for topic in np.flatnonzero(
            (self.work.expertise[authors].sum(axis=0) == 0) & (self.people_by_topic > 0)
        ):
            work = self.work.expertise[:, [topic]].toarray().ravel() * self.allowed
            name = directory_of(self.snapshot).person(int(work.argmax())).name
            notes.append(
                f"No one listed has a paper on '{self.names[topic]}'; the best fit on it is {name.rstrip('.')}."
            )
        return notes

    def facts(self, *notes: str) -> dict[str, Any]:
        """The fields of a CallAnswer."""
        topics = [
            CallTopic(
                name=topic.name,
                weight=weight,
                papers=len(topic.matches.papers),
                people=people,
                by_meaning=topic.by_meaning,
            )
            for topic, weight, people in zip(
                self.topics, self.work.weights, self.people_by_topic, strict=True
            )
        ]
        empty = [
            f"No keyword or title of {self.period} holds '{one.name}'." for one in topics if not one.papers
        ]
        derived: dict[str, Any] = {"max_team_size": self.snapshot.settings.max_team_size}
        if self.meaning:
            encoded = "titles and abstracts" if self.meaning.matcher.with_abstracts else "titles"
            derived |= {"encoder": self.snapshot.settings.encoder, "encoded": encoded}
        return {
            "topics": topics,
            "passages": self.meaning.passages if self.meaning else [],
            "notes": [
                *self.misfit(),
                *(self.meaning.notes if self.meaning else ()),
                *notes,
                *empty,
                *self._conflict_notes,
                *filters.filter_notes(self.snapshot, self._request),
            ],
            "provenance": self.snapshot.provenance(
                with_lists_abridged(self._request),
                self.period,
                "expertise" if self.meaning else "topic_fit",
                **derived,
            ),
        }


def partners(workspace: Workspace, request: PartnersRequest) -> Partners:
    call = Call(workspace.snapshot(), request, workspace.progress)
    allowed = np.flatnonzero(call.allowed)
    authors = ties.best(allowed, call.fit[allowed], request.top)[0].tolist()
    people = filters.people_as_filtered(call.snapshot, authors, request, call.period)
    short = []
    if len(authors) < request.top:
        among = " who passes the filters" if call.is_filtered else ""
        on = "near this text" if call.meaning else "on these topics"
        short.append(f"No one{' else' if authors else ''}{among} has a paper{call.when} {on}.")
    return Partners(
        anyone_fits=bool(authors) and not call.misfit(),
        partners=list(map(call.partner, authors, people)),
        **call.facts(*short, *call.topics_missed_by(authors)),
    )
