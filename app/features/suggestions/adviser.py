"""Turns a request's options into a scorer, filters and finished lists."""

from functools import cached_property

from app.contracts.answers import Person, Provenance
from app.contracts.errors import RequestError
from app.contracts.methods import METHOD_TITLES, by_method
from app.contracts.requests import Request
from app.core.arrays import Ranked
from app.core.layers.corpus import CROWD
from app.core.progress import Progress, silent
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import Scorer
from app.core.selection.suggesting import Suggester, in_blocks
from app.directory import filters, places
from app.directory.search import directory_of
from app.features.suggestions.background import Background, background_of
from app.features.suggestions.drafts import Drafter, Row
from app.features.suggestions.models import ListOptions, Suggestion, Suggestions
from app.features.suggestions.namesakes import namesakes_of
from app.workspace.cluster import block_map
from app.workspace.provenance import provenance_of
from app.workspace.ranker import default_method, ranker_scorer
from app.workspace.scoring import empty_layer_notes, eta_of, network_of, scorer_of
from app.workspace.snapshot import Snapshot

NO_CHANCES = "No chance is stated: too few past suggestions came true in this corpus to tell it."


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
    def background(self) -> Background:
        return background_of(self.snapshot, self.period)

    @cached_property
    def suggester(self) -> Suggester:
        return self.suggester_by(self.scorer)

    def suggester_by(self, scorer: Scorer) -> Suggester:
        options, background = self.options, self.background
        if (options.other_institutions or options.same_institution) and not background.workplaces.known.any():
            raise RequestError(
                "No one's institution is known by the end of these years: the loaded records do not give it. "
                "Load records with addresses, or do without it."
            )
        return Suggester(
            scorer,
            background.corpus,
            self.period.last,
            options.top,
            self.passing,
            background.workplaces if options.other_institutions else None,
            background.workplaces if options.same_institution else None,
            background.introductions if options.worth_introducing else None,
        )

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
            notes.append(f"η weighs MAA's layers, so it changes nothing in “{METHOD_TITLES[self.method]}”.")
        if isinstance(self.scorer, Ranker) and not self.scorer.calibration.states_chances:
            notes.append(NO_CHANCES)
        if not self.with_cv:
            notes.append(f"This is as of the end of {self.period.last}: later papers are not counted.")
        return notes

    @property
    def shared_notes(self) -> list[str]:
        return [*filter(None, [self.why_method]), *self.notes]

    def asker(self, author: int) -> Person:
        return directory_of(self.snapshot).person(author)

    def list_for(self, author: int, ranked: Ranked) -> Suggestions:
        rows = Drafter(self.suggester, self.background).rows(author, ranked)
        return self._finished(author, rows, self._describe({row.other for row in rows}, {}))

    def lists_for(self, authors: list[int]) -> dict[int, Suggestions]:
        made: dict[int, Suggestions] = {}
        described: dict[int, Person] = {}
        drafter = Drafter(self.suggester, self.background)
        with block_map(self.snapshot.settings, processes=True) as map_blocks:
            for block in map_blocks(Drafter.lists, drafter, in_blocks(authors)):
                self._describe({row.other for rows in block.values() for row in rows}, described)
                made |= {author: self._finished(author, rows, described) for author, rows in block.items()}
                self.progress("Making lists", len(made), len(authors))
        return made

    def _finished(self, author: int, rows: list[Row], described: dict[int, Person]) -> Suggestions:
        asker, others = self.asker(author), [row.other for row in rows]
        ranker = self.scorer if isinstance(self.scorer, Ranker) else None
        return Suggestions(
            author=asker,
            method=self.method,
            why_method=self.why_method,
            horizon=ranker.horizon if ranker and ranker.calibration.states_chances else None,
            institution_known=bool(self.background.workplaces.known[author]),
            suggestions=[
                Suggestion(
                    author=described[other],
                    score=score,
                    chance=chance.value,
                    chance_range=chance.range,
                    reason=reason.text,
                    thin_evidence=reason.thin_evidence,
                    may_be_same_person=self.may_be_same(author, other),
                    may_be_coauthor=twin,
                )
                for (other, score, chance, reason), twin in zip(
                    rows, self.coauthors_under_other_records(author, others), strict=True
                )
            ],
            notes=self.notes + self._on_order(author, others) + self._why_short(author, asker, len(others)),
            provenance=self.provenance,
        )

    def _describe(self, authors: set[int], described: dict[int, Person]) -> dict[int, Person]:
        new = [author for author in authors if author not in described]
        people = filters.people_as_filtered(self.snapshot, new, self.options, self.period)
        described.update(zip(new, people, strict=True))
        by_scope = self.options.other_institutions or self.options.same_institution
        if by_scope and not self.with_cv and self.options.conditions().keys().isdisjoint(places.PLACE_FIELDS):
            # Someone who has since moved is shown where they were, since that is why they are listed.
            then = places.main_addresses(self.snapshot, self.period.last)[new].select("unit", "country")
            for person, (unit, country) in zip(people, then.rows(), strict=True):
                if unit is not None:
                    person.institution, person.country = self.snapshot.institutions["name"][unit], country
        return described

    def may_be_same(self, author: int, other: int) -> bool:
        return namesakes_of(self.snapshot).may_be_same(author, other)

    def coauthors_under_other_records(self, author: int, others: list[int]) -> list[Person | None]:
        """For each of the others, a co-author of the author's who may be the same person."""
        namesakes, directory = namesakes_of(self.snapshot), directory_of(self.snapshot)
        coauthors = self.background.corpus.coauthors(author, self.period.last)
        found = (namesakes.among(coauthors, author, other) for other in others)
        return [None if one is None else directory.person(one) for one in found]

    def why_unscored(self, author: int, name: str) -> str:
        """Why the method has nothing to go on for someone, or "" if it has."""
        corpus = self.background.corpus
        if not self.period.holds(corpus.year[corpus.papers_of(author)]).any():
            return f"{name} has no paper dated {self.period}"
        if isinstance(self.scorer, Ranker):
            crowds = f"{name} has no paper of under {CROWD} authors in {self.period}"
            return "" if self.scorer.knows(author) else crowds
        if self.network.active[author]:
            return ""
        return (
            f"{name} has no paper of at most {self.network.max_team_size} authors in {self.period} "
            "(the method leaves out larger teams, and bylines that were cut short)"
        )

    def _on_order(self, author: int, others: list[int]) -> list[str]:
        introductions = self.suggester.introductions
        if not introductions or not introductions.aware(author)[others].any():
            return []
        return ["People already linked by a citation come last, whatever their score."]

    def _why_short(self, author: int, asker: Person, found: int) -> list[str]:
        options = self.options
        if found == options.top:
            return []
        if not found and (cause := self.why_unscored(author, asker.name)):
            return [f"{cause}, so there is nothing to go on. Choose other years or another method."]
        by_place = options.other_institutions or options.same_institution
        if by_place and not self.background.workplaces.known[author]:
            where = "another" if options.other_institutions else "the same"
            return [f"The institution of {asker.name} is not known, so no one is known to be at {where}."]
        among = (
            " who passes the filters" if options.conditions() or by_place or options.worth_introducing else ""
        )
        return [
            f"No one{' else' if found else ''}{among} scores above 0 {by_method(self.method)} "
            "and is not yet a co-author."
        ]
