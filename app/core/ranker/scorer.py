"""The fitted ranker as a score: the odds that two authors write a first paper together."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.layers import ties
from app.core.layers.corpus import Corpus
from app.core.ranker import kernels
from app.core.ranker.features import GROUPS, SHORTLIST, Viewpoint
from app.core.ranker.history import History
from app.core.scores.registry import Scorer

HEAD = 10  # places in a list that the shortlist alone competes for
LEAST_REASON = 0.05  # of all reasons' weight


class Model(NamedTuple):
    """A logistic regression and the trees that correct it, as `kernels.log_odds` reads them."""

    weights: Floats
    splits: Ints
    thresholds: Floats
    leaves: Floats

    def log_odds(self, features: Floats) -> Floats:
        odds: Floats = kernels.log_odds(features, *self)
        return odds


class Calibration(NamedTuple):
    """Turns the model's log-odds, which are for the next year, into those for `horizon` years."""

    horizon: int = 1
    slope: float = 1.0
    intercept: float = 0.0


class Validation(NamedTuple):
    """Top-10 hits in the period's last years, of a model that had not seen them and of its rival."""

    first_year: int
    last_year: int
    askers: int
    hits: int
    rival_hits: int


class Reason(NamedTuple):
    group: str
    text: str
    weight: float  # its share of what raises this pair above one with nothing in common


class Ranker(Scorer):
    """Scores are directed: (u, v) is v's score in u's list. It is 0 unless both published in the period."""

    gains_from_threads = False

    def __init__(
        self, corpus: Corpus, last_year: int, history: History, model: Model, calibration: Calibration
    ) -> None:
        self._corpus, self._last_year = corpus, last_year
        self._history, self._model, self._calibration = history, model, calibration
        self.horizon = calibration.horizon

    def viewpoint(self, author: int) -> Viewpoint:
        return Viewpoint(self._history, author, self._corpus.coauthors(author, self._last_year))

    def _list_of(self, author: int) -> "_List":
        return _List(self.viewpoint(author), self._model, self._calibration)

    def pairs(self, u: Ints, v: Ints) -> Floats:
        scores = np.zeros(len(u))
        order = np.argsort(u, kind="stable")
        askers, starts = np.unique(u[order], return_index=True)
        for asker, places in zip(askers, np.split(order, starts)[1:], strict=True):
            scores[places] = self.against(int(asker), v[places])
        return scores

    def against(self, author: int, others: Ints) -> Floats:
        if not self._history.activity[author]:
            return np.zeros(len(others))
        return self._list_of(author).scores(others)

    def top(self, author: int, count: int, allowed: Mask) -> Ranked:
        """Exactly the best of all allowed authors, though only those who could be among them are scored."""
        if not self._history.activity[author]:
            return np.zeros(0, np.int64), np.zeros(0)
        ranked = self._list_of(author)
        wanted = allowed[ranked.shortlist]
        found, scores = ties.best(ranked.shortlist[wanted], ranked.shortlist_scores[wanted], count)
        seen, batch = np.append(ranked.shortlist.astype(np.int64), author), 1
        while True:
            others, affinity = ranked.viewpoint.likeliest(batch, allowed, seen)
            others = others[ranked.ceiling(affinity) >= ties.cut_off(scores, count)]
            if not len(others):
                return found, scores
            found, scores = ties.best(
                np.append(found, others), np.append(scores, ranked.scores(others)), count
            )
            seen, batch = np.append(seen, others), max(SHORTLIST, 2 * batch)

    def chances(self, scores: Floats) -> Floats:
        """The probability of a first joint paper within `horizon` years of the period's end."""
        return scores / (1 + scores)

    def reasons(self, u: int, v: int) -> list[Reason]:
        return self.reasons_for(u, np.array([v]))[0]

    def reasons_for(self, author: int, others: Ints) -> list[list[Reason]]:
        """For each of the others, the groups of features without which the odds would fall, largest first."""
        viewpoint = self.viewpoint(author)
        features = viewpoint.features(others)
        whole = self._model.log_odds(features)
        falls = np.array([whole - self._model.log_odds(viewpoint.without(features, name)) for name in GROUPS])
        falls = np.maximum(falls, 0) * (viewpoint.affinity(others) * self._history.activity[author] > 0)
        return [
            sorted(
                (
                    Reason(group, text, float(share))
                    for (group, text), share in zip(GROUPS.items(), shares, strict=True)
                    if share >= LEAST_REASON
                ),
                key=lambda reason: -reason.weight,
            )
            for shares in (falls / np.maximum(falls.sum(axis=0), 1e-12)).T
        ]


class _List:
    """One author's ranking of everyone.

    Outside the shortlist, a score may not pass a ceiling that starts at the shortlist's tenth best and falls
    with the root of affinity. The search for the best under any filter can then stop early and be exact.
    """

    def __init__(self, viewpoint: Viewpoint, model: Model, calibration: Calibration) -> None:
        self.viewpoint, self._model, self._calibration = viewpoint, model, calibration
        self.shortlist = viewpoint.shortlist()
        self.shortlist_scores = self._odds(self.shortlist)
        self._ceiling_scale = 1.0
        if len(self.shortlist):
            last_of_head = np.sort(self.shortlist_scores)[-HEAD:][0]
            self._ceiling_scale = last_of_head / np.sqrt(viewpoint.affinity(self.shortlist[-1:])[0])

    def _odds(self, others: Ints) -> Floats:
        _, slope, intercept = self._calibration
        return np.exp(slope * self._model.log_odds(self.viewpoint.features(others)) + intercept)

    def ceiling(self, affinity: Floats) -> Floats:
        return np.sqrt(affinity) * self._ceiling_scale

    def scores(self, others: Ints) -> Floats:
        odds = self._odds(others)
        capped = np.minimum(odds, self.ceiling(self.viewpoint.affinity(others)))
        return np.where(np.isin(others, self.shortlist), odds, capped)
