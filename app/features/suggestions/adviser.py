"""Turns a request's options into a scorer, filters and finished lists."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from app.contracts.answers import Person, Provenance
from app.contracts.requests import Request
from app.core.arrays import Ranked
from app.core.layers.corpus import Period
from app.core.progress import Progress, silent
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import Scorer
from app.core.selection.suggesting import Memberships, Strangers, Suggester
from app.directory import filters, places
from app.directory.search import directory_of
from app.directory.topics import topic_index
from app.features.suggestions.models import (
    ListOptions,
    Suggestion,
    Suggestions,
)
from app.features.suggestions.reasons import INDIRECT, Reasons
from app.workspace.caches import per_period
from app.workspace.provenance import provenance_of
from app.workspace.ranker import default_method, ranker_scorer
from app.workspace.scoring import empty_layer_notes, eta_of, network_of, scorer_of
from app.workspace.snapshot import Snapshot


class Adviser:
    """Makes anyone's list under one set of options."""

    def __init__(self, snapshot: Snapshot, options: ListOptions, progress: Progress = silent) -> None:
        self.snapshot, self.options, self.progress = snapshot, options, progress
        self.period = snapshot.period(options.years)
        self.network = network_of(snapshot, self.period)
        self.with_cv = places.reaches_present(snapshot, self.period)
        self.passing = filters.select(snapshot, options, self.period, with_cv=self.with_cv)
        self.eta = eta_of(options.eta)
        self.method: str = options.method or "maa"
        self.why_method: str | None = None
        if not options.method and not options.eta:
            self.method, self.why_method = default_method(snapshot, self.period, progress)

    @cached_property
    def scorer(self) -> Scorer:
        if self.method == "ranker":
            return ranker_scorer(self.snapshot, self.period, self.progress)
        return scorer_of(self.snapshot, self.method, self.period, self.eta)

    @cached_property
    def suggester(self) -> Suggester:
        options = self.options
        return Suggester(
            self.scorer,
            self.snapshot.corpus,
            self.period.last,
            options.top,
            self.passing,
            _institutions(self.snapshot, self.period) if options.other_institutions else None,
            _strangers(self.snapshot, self.period) if options.worth_introducing else None,
        )

    @cached_property
    def reasons(self) -> Reasons:
        return _reasons(self.snapshot, self.period)

    @cached_property
    def provenance(self) -> Provenance:
        return self.provenance_of(self.options)

    def provenance_of(self, request: Request) -> Provenance:
        eta = self.eta if self.method == "maa" else None
        return provenance_of(self.snapshot, request, self.period, self.method, eta)

    @cached_property
    def notes(self) -> list[str]:
        notes = filters.filter_notes(self.snapshot, self.options)
        if self.method == "maa":
            notes += empty_layer_notes(self.network, self.scorer.layers)
        elif self.options.eta:
            notes.append(f"η weighs MAA's layers, so it changes nothing in {self.method}.")
        return notes

    @property
    def shared_notes(self) -> list[str]:
        return [*filter(None, [self.why_method]), *self.notes]

    def lists_for(self, authors: list[int], blocks: Iterable[dict[int, Ranked]]) -> dict[int, Suggestions]:
        made: dict[int, Suggestions] = {}
        described: dict[int, Person] = {}
        for block in blocks:
            self._describe({other for others, _ in block.values() for other in others.tolist()}, described)
            made |= {author: self.list_for(author, ranked, described) for author, ranked in block.items()}
            self.progress("Making lists", len(made), len(authors))
        return made

    def list_for(
        self, author: int, ranked: Ranked, described: dict[int, Person] | None = None
    ) -> Suggestions:
        others, scores = ranked[0].tolist(), ranked[1]
        described = described or self._describe(set(others), {})
        asker, people = directory_of(self.snapshot).person(author), [described[other] for other in others]
        reasons = self.reasons.for_list(author, asker, ranked[0], people)
        texts = [reason.text for reason in reasons]
        ranker = self.scorer if isinstance(self.scorer, Ranker) else None
        if ranker and (bare := [row for row, text in enumerate(texts) if not text]):
            for row, found in zip(bare, ranker.reasons_for(author, ranked[0][bare]), strict=True):
                texts[row] = f"{'; '.join(one.text for one in found[:2]).capitalize()}." if found else ""
        chances = ranker.chances(scores).tolist() if ranker else [None] * len(others)
        return Suggestions(
            author=asker,
            method=self.method,
            why_method=self.why_method,
            horizon=ranker.horizon if ranker else None,
            suggestions=[
                Suggestion(
                    author=person,
                    score=score,
                    chance=chance,
                    reason=text or INDIRECT,
                    thin_evidence=reason.thin_evidence,
                    may_be_same_person=reason.may_be_same_person,
                )
                for person, score, chance, text, reason in zip(
                    people, scores.tolist(), chances, texts, reasons, strict=True
                )
            ],
            notes=self.notes + self._why_short(author, asker, len(others)),
            provenance=self.provenance,
        )

    def _describe(self, authors: set[int], described: dict[int, Person]) -> dict[int, Person]:
        new = [author for author in authors if author not in described]
        described.update(
            zip(new, filters.people_as_filtered(self.snapshot, new, self.options, self.period), strict=True)
        )
        return described

    def _why_short(self, author: int, asker: Person, found: int) -> list[str]:
        if found == self.options.top:
            return []
        if not found and not self.network.active[author]:
            limit = self.network.max_team_size
            return [
                f"{asker.name} has no paper of at most {limit} authors in {self.period}, so there is nothing to "
                "go on. Choose other years, or raise COLLABCAST_MAX_TEAM_SIZE."
            ]
        if self.suggester.institutions and not self.suggester.institutions.known[author]:
            return [f"The institution of {asker.name} is not known, so no one is known to be at another."]
        filtered = (
            self.options.conditions() or self.options.other_institutions or self.options.worth_introducing
        )
        among = " who passes the filters" if filtered else ""
        return [
            f"No one{' else' if found else ''}{among} scores above 0 by {self.method} and is not yet a co-author."
        ]


@per_period
def _institutions(snapshot: Snapshot, period: Period) -> Memberships:
    known = places.addresses(snapshot, period.last, with_cv=places.reaches_present(snapshot, period))
    places.require_known(known, "institution")
    authors, institutions = known.select("author", "institution").drop_nulls().to_numpy().T
    groups = places.likely_same(snapshot)[institutions]
    shape = len(snapshot.authors), len(snapshot.institutions)
    return Memberships(csr_array((np.ones(len(authors), np.bool_), (authors, groups)), shape))


@per_period
def _strangers(snapshot: Snapshot, period: Period) -> Strangers:
    network = network_of(snapshot, period)
    titles = topic_index(snapshot).titles.texts_by_word.T.tocsr()[network.papers]
    terms = hstack([network.layer("k").membership, network.bylines.T.tocsr() @ titles], format="csr")
    return Strangers(terms, network.layer("c").adjacency)


@per_period
def _reasons(snapshot: Snapshot, period: Period) -> Reasons:
    return Reasons(snapshot, network_of(snapshot, period))
