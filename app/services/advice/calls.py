"""Partners for a call, and a team that covers it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from app.core import ties
from app.core.arrays import Ints, Mask
from app.core.corpus import UNKNOWN
from app.core.teams import Choice, Spread, TeamProblem
from app.core.topic_fit import TopicFit
from app.services.advice.call_topics import topics_of
from app.services.models.answers import Person
from app.services.models.calls import (
    MAX_TEAM,
    CallTopic,
    Member,
    Partner,
    Partners,
    PartnersRequest,
    Team,
    TeamRequest,
    TopicWork,
)
from app.services.people import filters, places
from app.services.people.lists import match_list, with_lists_abridged
from app.services.snapshot import Snapshot
from app.services.workspace import Workspace

PAPERS_SHOWN = 3


class _Call:
    def __init__(self, snapshot: Snapshot, request: PartnersRequest | TeamRequest) -> None:
        self.snapshot, self._request = snapshot, request
        self.period = period = snapshot.period(request.years)
        self.with_cv = places.reaches_present(snapshot, period)
        self.allowed = filters.select(snapshot, request, period, with_cv=self.with_cv)
        keywords = request.keywords or ([] if request.text else request.topic)
        self._topics = topics_of(snapshot, keywords, request.text, period)
        self.names = [topic.name for topic in self._topics]
        weights = np.array([topic.weight * bool(len(topic.matches.papers)) for topic in self._topics])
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
    call = _Call(workspace.snapshot(), request)
    allowed = np.flatnonzero(call.allowed)
    authors = ties.best(allowed, call.fit.fit[allowed], request.top)[0].tolist()
    people = filters.people_as_filtered(call.snapshot, authors, request, call.period)
    among = " who passes the filters" * bool(request.conditions())
    short = [f"No one{' else' * bool(authors)}{among} has a paper on these topics."] * (
        len(authors) < request.top
    )
    return Partners(partners=list(map(call.partner, authors, people)), **call.facts(*short))


def team(workspace: Workspace, request: TeamRequest) -> Team:
    snapshot = workspace.snapshot()
    call, fixed = _Call(snapshot, request), _fixed_members(snapshot, request.members)
    where = places.main_addresses(snapshot, call.period.last, with_cv=call.with_cv)
    limits = {
        "institution": (request.max_per_institution, request.min_institutions),
        "country": (request.max_per_country, request.min_countries),
    }
    spreads = {}
    for field, (most, fewest) in limits.items():
        if most or fewest:
            places.require_known(where, field)
            spreads[field] = Spread(
                where[field].rank("dense").cast(pl.Int64).fill_null(UNKNOWN).to_numpy(), most, fewest
            )
    problem = TeamProblem(
        call.fit.expertise, call.fit.weights, call.allowed, fixed, request.size, tuple(spreads.values())
    )
    choice = problem.solve()
    chosen = fixed[:0] if choice.members is None else choice.members
    others = np.setdiff1d(chosen, fixed)
    authors = np.concatenate([fixed[: len(chosen)], others[np.argsort(-call.fit.fit[others], kind="stable")]])
    fits = choice.members is not None and bool(choice.covered.all())
    unplaced = [
        f"The {field} of {snapshot.directory.person(author).name} is not known, so they count towards none."
        for field, spread in spreads.items()
        for author in fixed
        if spread.groups[author] == UNKNOWN
    ]
    return Team(
        fits=fits,
        why_not=[] if fits else list(_why_not(call, problem, list(spreads), choice)),
        members=_members(call, authors, len(fixed), where[authors]),
        uncovered=[name for name, covered in zip(call.names, choice.covered, strict=True) if not covered],
        **call.facts(*unplaced),
    )


def _fixed_members(snapshot: Snapshot, lines: list[str]) -> Ints:
    entries = match_list(snapshot, lines) if lines else []
    # Resolving an entry that is no one person gives the refusal, with the candidates.
    authors = [snapshot.directory.resolve(one.text) if one.author is None else one.author for one in entries]
    return np.array(list(dict.fromkeys(authors)), np.int64)


def _members(call: _Call, authors: Ints, fixed: int, where: pl.DataFrame) -> list[Member]:
    expertise = call.fit.expertise[authors].toarray()
    holders, members = np.count_nonzero(expertise, axis=0), []
    for row, person in enumerate(call.snapshot.directory.people(authors)):
        # The address that the limits were counted on.
        institution, person.country = where["institution"][row], where["country"][row]
        person.institution = None if institution is None else call.snapshot.institutions["name"][institution]
        leads = np.flatnonzero((expertise.argmax(axis=0) == row) & (holders > 0))
        alone, best = (
            [call.names[topic] for topic in leads if (holders[topic] == 1) == only] for only in (True, False)
        )
        adds = [f"The only one on {', '.join(alone)}."] * bool(alone) + [
            f"The most work on {', '.join(best)}."
        ] * bool(best)
        for field, name in (("country", person.country), ("institution", person.institution)):
            if name and not adds and (where[field] == where[field][row]).sum() == 1 and row >= fixed:
                adds.append(f"Brings another {field}, {name}.")
        members.append(
            Member(
                **dict(call.partner(int(authors[row]), person)),
                fixed=row < fixed,
                leads=[call.names[topic] for topic in leads],
                adds=" ".join(adds) or "Leads on none of the topics.",
            )
        )
    return members


def _why_not(call: _Call, problem: TeamProblem, fields: list[str], choice: Choice) -> Iterator[str]:
    fixed = problem.fixed
    held = (call.people_by_topic > 0) | (call.fit.expertise[fixed].sum(axis=0) > 0)
    if not held.all():
        yield f"No one who may join has a paper on {_named(call, ~held)}."
    if len(fixed) > problem.size:
        yield f"The {len(fixed)} fixed members are more than the size of {problem.size}."
        return
    for field, spread in zip(fields, problem.spreads, strict=True):
        groups = spread.groups[fixed]
        crowd = max(Counter(groups[groups != UNKNOWN].tolist()).values(), default=0)
        if spread.most_in_one and crowd > spread.most_in_one:
            yield f"{crowd} fixed members share one {field}, and the limit is {spread.most_in_one}."
            return
    if not held.any() or (choice.members is not None and (choice.covered == held).all()):
        return
    found = "There is no" if choice.is_proven else "The search was cut off, and found no"
    if choice.members is None:
        yield f"{found} team of people with papers on the topics that keeps the limits."
    else:
        lacking = _named(call, held & ~choice.covered)
        yield f"{found} team within the limits that covers all topics; the nearest lacks {lacking}."
    eased = {
        "a larger size": replace(
            problem,
            size=min(
                MAX_TEAM,
                problem.size + len(held) + max([0, *(one.fewest_groups or 0 for one in problem.spreads)]),
            ),
        )
    }
    for field, spread in zip(fields, problem.spreads, strict=True):
        eased[f"no limits by {field}"] = replace(
            problem, spreads=tuple(one for one in problem.spreads if one is not spread)
        )
    if remedies := [name for name, other in eased.items() if (other.widest().covered == held).all()]:
        yield f"There is one with {' or with '.join(remedies)}."


def _named(call: _Call, topics: Mask) -> str:
    return ", ".join(f"'{call.names[topic]}'" for topic in np.flatnonzero(topics))
