"""Makes a newcomer's list with the model that was fitted on the loaded data."""

from dataclasses import replace

import numpy as np

from app.contracts.answers import Person
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from app.core.progress import Progress
from app.core.ranker.history import history_of
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import make_scorer
from app.directory import places
from app.features.newcomer.dossier import likeness_to
from app.features.newcomer.matching import Matches
from app.features.newcomer.visit import Visit
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser, workplaces_at
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of
from loaders.identity.likeness import Likeness
from loaders.identity.names import parse_name


class NewcomerAdviser(Adviser):
    """Filters and descriptions come from the loaded data; scores and facts from the visit."""

    def __init__(
        self, snapshot: Snapshot, options: ListOptions, progress: Progress, visit: Visit, matches: Matches
    ) -> None:
        super().__init__(snapshot, options, progress)
        self._visit, self._matches = visit, matches
        corpus, until = visit.corpus, self.period.last
        if self.with_cv:
            # An applicant's papers are often newer than the data. They count as of its last year.
            until, stays = max(until, int(corpus.year.max())), corpus.affiliations
            last = self.period.last
            stays = replace(stays, year=np.minimum(stays.year, last))
            corpus = replace(corpus, year=np.minimum(corpus.year, last), affiliations=stays)
        first = self.period.first if options.years else int(corpus.year[corpus.year != UNKNOWN].min())
        period, added = Period(first, self.period.last), (0, corpus.author_count - len(self.passing))
        scorer, background, texts = self.scorer, self.background, texts_of(visit)
        self.period, self.network = period, Network(corpus, period, self.network.max_team_size)
        self.passing = np.pad(self.passing, added)
        self.passing[matches.own_records] = False
        self.background = replace(
            background,
            corpus=corpus,
            texts=texts,
            period=period,
            workplaces=workplaces_at(visit, until, with_cv=self.with_cv),
            author_names=visit.authors["name"],
            institution_names=visit.institutions["name"],
            visible=np.pad(background.visible, added, constant_values=True),
        )
        if isinstance(scorer, Ranker):
            history = history_of(self.network, texts)
            self.scorer = Ranker(corpus, period.last, history, scorer.model, scorer.calibration)
        else:
            self.scorer = make_scorer(self.method, self.network, self.eta)
        self._address = places.main_addresses(visit, until, with_cv=self.with_cv).row(
            visit.newcomer, named=True
        )

    def asker(self, author: int) -> Person:
        unit = self._address["unit"]
        return Person(
            id="",
            name=self._visit.authors["name"][author],
            institution=None if unit is None else self._visit.institutions["name"][unit],
            country=self._address["country"],
        )

    def may_be_same(self, author: int, other: int) -> bool:
        people = self._visit.authors
        alike = likeness_to([parse_name(people["name"][author])], [people["name"][other]]) > Likeness.NONE
        return alike and not (people["orcid"][author] and people["orcid"][other])

    def coauthors_under_other_records(self, author: int, others: list[int]) -> list[Person | None]:
        names, strangers = self._visit.authors["name"], self._visit.strangers
        written = {
            one: Person(id="", name=names[strangers[person]], institution=None, country=None)
            for person, candidates in self._matches.doubtful.items()
            for one in candidates
        }
        loaded = super().coauthors_under_other_records(author, others)
        return [written.get(other, found) for other, found in zip(others, loaded, strict=True)]
