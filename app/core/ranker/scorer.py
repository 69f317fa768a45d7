"""The fitted ranker as a score: the odds that two authors write a first paper together."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.layers import ties
from app.core.layers.corpus import Corpus
from app.core.ranker.asker import SHORTLIST, Asker, Scope
from app.core.ranker.calibration import Calibration
from app.core.ranker.features import GROUPS
from app.core.ranker.history import History
from app.core.ranker.model import Model
from app.core.scores.base import Scorer

HEAD = 10  # places in a scope's list that its shortlist alone competes for
LEAST_REASON = 0.05  # of all reasons' weight


class Reason(NamedTuple):
    group: str
    text: str
    weight: float  # its share of what raises this pair above one with nothing in common


class Chance(NamedTuple):
    value: float | None  # None where too few past suggestions came true to tell
    range: tuple[float, float] | None  # given where they were too few for one figure


class Ranker(Scorer):
    """Scores are directed: (u, v) is v's score in u's list. It is 0 unless both published in the period."""

    gains_from_threads = False

    def __init__(
        self, corpus: Corpus, last_year: int, history: History, model: Model, calibration: Calibration
    ) -> None:
        self._corpus, self._last_year, self._history = corpus, last_year, history
        self.model, self.calibration, self.horizon = model, calibration, calibration.horizon

    def knows(self, author: int) -> bool:
        return bool(self._history.present[author])

    def asker(self, author: int) -> Asker:
        return Asker(self._history, author, self._corpus.coauthors(author, self._last_year))

    def pairs(self, u: Ints, v: Ints) -> Floats:
        scores = np.zeros(len(u))
        order = np.argsort(u, kind="stable")
        askers, starts = np.unique(u[order], return_index=True)
        for asker, places in zip(askers, np.split(order, starts)[1:], strict=True):
            scores[places] = self.against(int(asker), v[places])
        return scores

    def against(self, author: int, others: Ints) -> Floats:
        scores = np.zeros(len(others))
        if self.knows(author):
            asker = self.asker(author)
            for scope in Scope:
                if (inside := asker.in_scope(scope)[others]).any():
                    scores[inside] = _Ranking(self, asker, scope).scores(others[inside])
        return scores

    def top(self, author: int, count: int, allowed: Mask) -> Ranked:
        """Exactly the best of all allowed authors, though only those who could be among them are scored."""
        best: Ranked = np.zeros(0, np.int64), np.zeros(0)
        if not self.knows(author):
            return best
        asker = self.asker(author)
        by_scope = {scope: allowed & asker.in_scope(scope) for scope in Scope}
        rankings = [(_Ranking(self, asker, scope), mask) for scope, mask in by_scope.items() if mask.any()]
        for ranking, mask in rankings:
            wanted = mask[ranking.shortlist]
            best = _merged(best, ranking.shortlist[wanted], ranking.shortlist_scores[wanted], count)
        for ranking, mask in rankings:
            seen, batch = np.append(ranking.shortlist.astype(np.int64), author), 1
            while True:
                others, affinity = asker.likeliest(batch, mask, seen)
                others = others[ranking.ceiling(affinity) >= ties.cut_off(best[1], count)]
                if not len(others):
                    break
                best = _merged(best, others, ranking.scores(others), count)
                seen, batch = np.append(seen, others), max(SHORTLIST, 2 * batch)
        return best

    def chances(self, scores: Floats) -> Floats:
        """The probability of a first joint paper within `horizon` years of the period's end."""
        return scores / (1 + scores)

    def stated_chances(self, author: int, others: Ints, scores: Floats) -> list[Chance]:
        """The chances as they may be shown."""
        if not self.calibration.states_chances:
            return [Chance(None, None)] * len(others)
        margins = [self.calibration.margin(scope) for scope in Scope]
        scopes = self._history.workplaces.outsiders(author)[others].tolist()
        return [
            Chance(odds / (1 + odds), (odds / (by + odds), odds * by / (1 + odds * by)) if by else None)
            for odds, by in zip(scores.tolist(), map(margins.__getitem__, scopes), strict=True)
        ]

    def reasons(self, u: int, v: int) -> list[Reason]:
        """The groups of features without which the odds would fall, largest first."""
        if not (self.knows(u) and self.knows(v)):
            return []
        asker = self.asker(u)
        features = asker.features(np.array([v]))
        lessened = np.vstack([asker.without(features, group) for group in GROUPS])
        falls = np.maximum(self.model.log_odds(features) - self.model.log_odds(lessened), 0)
        shares = (falls / max(falls.sum(), 1e-12)).tolist()
        found = [Reason(*group, share) for group, share in zip(GROUPS.items(), shares, strict=True)]
        return sorted((one for one in found if one.weight >= LEAST_REASON), key=lambda one: -one.weight)


def _merged(best: Ranked, others: Ints, scores: Floats, count: int) -> Ranked:
    return ties.best(np.append(best[0], others), np.append(best[1], scores), count)


class _Ranking:
    """One asker's ranking of everyone in a scope.

    Outside the shortlist, a score may not pass a ceiling that starts at the shortlist's tenth best and falls
    with the root of affinity. The search for the best under any filter can then stop early and be exact.
    """

    def __init__(self, ranker: Ranker, asker: Asker, scope: Scope) -> None:
        self._ranker, self._asker, self._scope = ranker, asker, scope
        self.shortlist = asker.shortlist(scope)
        self.shortlist_scores = self._odds(self.shortlist)
        self._ceiling_scale = 1.0
        if len(self.shortlist):
            last_of_head = np.sort(self.shortlist_scores)[-HEAD:][0]
            self._ceiling_scale = last_of_head / np.sqrt(asker.affinity(self.shortlist[-1:])[0])

    def _odds(self, others: Ints) -> Floats:
        log_odds = self._ranker.model.log_odds(self._asker.features(others))
        return self._ranker.calibration.odds(log_odds, self._scope)

    def ceiling(self, affinity: Floats) -> Floats:
        return np.sqrt(affinity) * self._ceiling_scale

    def scores(self, others: Ints) -> Floats:
        odds = self._odds(others)
        capped = np.minimum(odds, self.ceiling(self._asker.affinity(others)))
        return np.where(np.isin(others, self.shortlist), odds, capped)
