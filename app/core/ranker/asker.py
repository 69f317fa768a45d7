"""One asker's candidates: who is worth a close look in each scope, and the features of each pair."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.ranker import kernels
from app.core.ranker.features import FEATURES, LINK_SCALES, PAIR_FEATURES, PROFILES
from app.core.ranker.history import TIE_KINDS, History
from app.core.ranker.kernels import Vector
from app.core.ranker.traits import ADDRESSES, COAUTHORS

SHORTLIST = 150  # in each scope
FAINT = 2e-4  # a walk that has less chance than this of being somewhere goes no further from there
CLOSE_COAUTHOR = 0.01  # the least share of the asker's ties with which a co-author is in their circle
SPARE_PAPERS = 0.3  # added to a middle author's papers, so that one old paper does not make a strong link
_SCALES = np.array(list(LINK_SCALES.values()))[:, None]


class Scope(IntEnum):
    CLOSE_BY = 0  # at the same institution, or where that is not known
    ELSEWHERE = 1  # known to be at another


class Source(NamedTuple):
    """A cheap way to find candidates. It divides its share of affinity by activity x strength ** power."""

    share: float
    power: int = 1


SOURCES = {
    "walk of 2 steps": Source(0.2),
    "walk of 3 steps": Source(0.35),
    "topics": Source(0.12, power=3),
    "references": Source(0.1, power=2),
    "institutions": Source(0.07),
    "cities": Source(0.07),
    "cited": Source(0.02),
    "citing": Source(0.02),
}
_SHARES, _POWERS = map(np.array, zip(*SOURCES.values(), strict=True))


class Asker:
    """Belongs to one thread. `known` are the asker and everyone they have written with."""

    def __init__(self, history: History, number: int, known: Ints) -> None:
        self._history, self._number, self._known = history, number, known.astype(np.int64)
        self._scratch = kernels.scratch_row(history.width)
        self._own: Vector = np.array([number], np.int32), np.ones(1)
        self._step = self._spread(self._own, "steps")
        two_steps = self._spread(self._step, "steps", FAINT)
        work = self._spread(self._own, "work")
        self._profiles = {name: self._spread(self._own, name) for name in PROFILES}
        self._reached = {
            "walk of 2 steps": two_steps,
            "walk of 3 steps": self._spread(two_steps, "steps", FAINT),
            "cited": self._spread(self._spread(work, "cites"), "credit"),
            "citing": self._spread(self._spread(work, "cited by"), "credit"),
        }
        sources = tuple(
            self._reached.get(name) or self._spread(self._profiles[name], f"authors by {name}")
            for name in SOURCES
        )
        self._affinities = kernels.share_out(
            sources, _POWERS, _SHARES, history.activity, self._known, self._scratch
        )

    def _spread(self, vector: Vector, matrix: str, floor: float = 0.0) -> Vector:
        if not len(vector[0]):
            return vector
        return kernels.spread(vector, self._history.matrices[matrix], floor, self._scratch)

    def _gather(self, vector: Vector, matrix: str, rows: Ints) -> Floats:
        if not len(vector[0]):
            return np.zeros(len(rows))
        return kernels.gather(vector, self._history.matrices[matrix], rows, self._scratch)

    def _pick(self, vector: Vector, positions: Ints) -> Floats:
        return kernels.pick(vector, positions, self._scratch)

    @cached_property
    def elsewhere(self) -> Mask:
        return self._history.workplaces.outsiders(self._number)

    def in_scope(self, scope: Scope) -> Mask:
        return self._history.present & (self.elsewhere if scope else ~self.elsewhere)

    def affinity(self, others: Ints) -> Floats:
        """A cheap first guess, above 0 for every author of the period."""
        found = self._pick(self._affinities, others.astype(np.int32))
        affinity: Floats = self._history.base_affinity[others] + found
        return affinity

    def likeliest(self, count: int, allowed: Mask, barred: Ints) -> Ranked:
        """By affinity; among equals, the first."""
        history = self._history
        others, affinity = kernels.contenders(
            self._affinities,
            history.base_affinity,
            history.most_active,
            allowed,
            barred,
            count,
            self._scratch,
        )
        if len(others) > count:
            leading = np.flatnonzero(affinity >= np.partition(affinity, -count)[-count])
            others, affinity = others[leading], affinity[leading]
        order = np.lexsort((others, -affinity))[:count]
        return others[order], affinity[order]

    def shortlist(self, scope: Scope) -> Ints:
        """The scope's people of highest affinity who are not yet co-authors, best first."""
        allowed = self.in_scope(scope)
        return self.likeliest(SHORTLIST, allowed, self._known)[0] if allowed.any() else np.zeros(0, np.int32)

    def features(self, others: Ints) -> Floats:
        """Others x FEATURES. A row depends on its own pair alone."""
        history, others = self._history, others.astype(np.int32)
        links = np.array([*self._paths(others), *self._citations(others), *self._places(others)])
        return np.column_stack(
            [
                np.log1p(links / _SCALES).T,
                np.sqrt(self._cosines(others)).T,
                history.traits[others],
                np.tile(history.traits[self._number], (len(others), 1)),
                np.log(self.affinity(others) + np.finfo(np.float32).tiny),
                self.elsewhere[others],
            ]
        ).astype(np.float32)

    def _paths(self, others: Ints) -> list[Floats]:
        arrays, traits = self._history.arrays, self._history.traits
        ends, chances = three_steps = self._reached["walk of 3 steps"]
        # Ties are mutual, so a step to a candidate is a step from them, scaled by the two's co-authors.
        last_step = self._gather((ends, chances / np.exp(traits[ends, COAUTHORS])), "steps", others)
        found = [self._pick(three_steps, others), last_step * np.exp(traits[others, COAUTHORS])]
        for kind, papers in TIE_KINDS.items():
            middles, weights = self._spread(self._own, kind)
            found.append(
                self._gather((middles, weights / (arrays[papers][middles] + SPARE_PAPERS)), kind, others)
            )
        coauthors, weights = self._spread(self._own, "ties")
        return [*found, self._gather((coauthors, np.minimum(np.sqrt(weights), 1)), "steps", others)]

    def _citations(self, others: Ints) -> list[Floats]:
        return [self._pick(self._reached[name], others) for name in ("cited", "citing")]

    def _places(self, others: Ints) -> list[Floats]:
        shared = [f"shares in {name}" for name in ADDRESSES]
        own = self._spread(self._own, "employers")
        partners = self._spread(own, "institution steps")
        further, chances = self._spread(partners, "institution steps")
        by_size = further, chances / self._history.arrays["institution sizes"][further]
        return [
            *(self._gather(self._spread(self._own, name), name, others) for name in shared),
            *(
                self._gather(institutions, "employers", others)
                for institutions in (self._spread(own, "institution ties"), partners, by_size)
            ),
            self._gather(own, "co-authors' employers", others),
        ]

    def _cosines(self, others: Ints) -> list[Floats]:
        # Each candidate, then each member of a candidate's circle, is compared once.
        members = self._spread((others, np.ones(len(others))), "circle")[0]
        compared = np.concatenate([others, members])
        cosines = []
        for name, profile in self._profiles.items():
            direct = self._gather(profile, name, compared)
            cosines += [
                direct[: len(others)],
                self._gather(self._spread(self._step, name, CLOSE_COAUTHOR), name, others),
                self._gather((members, direct[len(others) :]), "circle", others),
            ]
        return cosines

    def without(self, features: Floats, group: str) -> Floats:
        """As if the two had nothing of this kind in common, or the candidate were as active as is usual."""
        plain, usual = np.zeros(len(FEATURES)), self._history.usual_traits
        plain[len(PAIR_FEATURES) :][: len(usual)] = usual
        return np.where([feature.group == group for feature in FEATURES], plain, features).astype(np.float32)
