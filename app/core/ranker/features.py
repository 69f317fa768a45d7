"""One author's view of everyone else: who is worth a close look, and what the model is told of each."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.ranker import kernels
from app.core.ranker.history import ADDRESSES, TRAITS, History
from app.core.ranker.kernels import Vector

SHORTLIST = 150
FAINT = 2e-4  # a walk that has less chance than this of being somewhere goes no further from there

# What each group of features measures. None says that a pair has something in common: the facts do that.
GROUPS = {
    "paths": "closeness along chains of co-authors",
    "citations": "citations from one to the other",
    "topics": "likeness of titles and keywords, theirs or their co-authors'",
    "references": "likeness of cited works, theirs or their co-authors'",
    "venues": "likeness of venues, theirs or their co-authors'",
    "places": "nearness of workplaces, theirs or their co-authors'",
    "activity": "the suggested person's recent activity",
}
ASKER = "asker"  # the asker's own traits change the chances of all suggestions, and are no reason for any

PROFILES = {
    "topics": "topics",
    "references": "references",
    "venues": "venues",
    "institutions": "places",
    "cities": "places",
    "countries": "places",
}


class Feature(NamedTuple):
    group: str
    name: str
    prior: float  # its weight before any corpus is seen


# Each with the strength below which it hardly counts.
_LINKS = {
    Feature("paths", "walk of 3 steps", 0.06): 1e-4,
    Feature("paths", "walk of 4 steps", 0.08): 1e-4,
    Feature("paths", "walk of 3 steps through small teams", 0.1): 2e-4,
    Feature("paths", "resource allocation", 0.1): 0.01,
    Feature("paths", "recent resource allocation", 0.12): 0.003,
    Feature("paths", "candidate's work with the asker's co-authors", 0.03): 0.1,
    Feature("citations", "asker cites candidate", 0.1): 0.03,
    Feature("citations", "candidate cites asker", 0.15): 0.03,
    Feature("places", "share in the same institution", 0.1): 0.002,
    Feature("places", "share in the same city", 0.3): 0.002,
}
_SIDES = ("the two", "asker's circle", "candidate's circle", "both circles")
_PROFILE_PRIORS = {"topics": 0.5, "references": 0.4, "venues": 0.2, "places": 0.15}
_TRAIT_PRIORS = {
    "recent papers": 0.15,
    "papers": 0.1,
    "recent small-team papers": 0.1,
    "active years": 0.1,
    "new co-authors": 0.1,
    "team size": -0.4,
    "co-authors' recent papers": -0.1,
}
FEATURES = (
    *_LINKS,
    *(
        Feature(group, f"{name}: {sides}", _PROFILE_PRIORS[group])
        for name, group in PROFILES.items()
        for sides in _SIDES
    ),
    *(Feature("activity", trait, _TRAIT_PRIORS.get(trait, 0)) for trait in TRAITS),
    *(Feature(ASKER, trait, 0) for trait in TRAITS),
)
_NOTICEABLE = np.array(list(_LINKS.values()))[:, None]
_PAIR_FEATURES = len(FEATURES) - 2 * len(TRAITS)


class Viewpoint:
    """Belongs to one thread. `known` are the asker and everyone they have written with."""

    def __init__(self, history: History, asker: int, known: Ints) -> None:
        self._history, self._asker, self.known = history, asker, known
        self._scratch = kernels.scratch_row(history.width)
        own: Vector = np.array([asker], np.int32), np.ones(1)
        self._walks = [own]
        for _ in range(3):
            self._walks.append(self._spread(self._walks[-1], "steps", FAINT))
        self._small_team_walk = own
        for _ in range(3):
            self._small_team_walk = self._spread(self._small_team_walk, "small-team steps", FAINT)
        self._ties, self._recent_ties = self._spread(own, "ties"), self._spread(own, "recent ties")

        work = self._spread(own, "work")
        self._cited = self._spread(self._spread(work, "cites"), "credit")
        self._citing = self._spread(self._spread(work, "cited by"), "credit")
        self._workplaces = {f"shares in {name}": self._spread(own, f"shares in {name}") for name in ADDRESSES}
        self._profiles = {
            name: (self._spread(own, name), self._spread(self._walks[1], name, 0.01)) for name in PROFILES
        }
        self._leads = self._shared_out()

    def _spread(self, vector: Vector, matrix: str, floor: float = 0.0) -> Vector:
        return kernels.spread(vector, self._history.matrices[matrix], floor, self._scratch)

    def _gather(self, vector: Vector, matrix: str, rows: Ints) -> Floats:
        return kernels.gather(vector, self._history.matrices[matrix], rows, self._scratch)

    def _shared_out(self) -> Vector:
        """Each source of candidates shares out its part, mostly to the active."""

        def alike(name: str) -> Vector:
            return self._spread(self._profiles[name][0], f"{name} holders")

        sources, powers, shares = zip(
            (self._walks[2], 1, 0.2),
            (self._walks[3], 1, 0.35),
            (alike("topics"), 3, 0.12),
            (alike("references"), 2, 0.1),
            (alike("institutions"), 1, 0.07),
            (alike("cities"), 1, 0.07),
            (self._cited, 1, 0.02),
            (self._citing, 1, 0.02),
            strict=True,
        )
        activity = self._history.activity
        return kernels.share_out(
            sources, np.array(powers), np.array(shares), activity, self.known, self._scratch
        )

    def affinity(self, others: Ints) -> Floats:
        """A cheap first guess, above 0 for every author of the period."""
        leads = kernels.pick(self._leads, others.astype(np.int32), self._scratch)
        affinity: Floats = self._history.base_affinity[others] + leads
        return affinity

    def likeliest(self, count: int, allowed: Mask, barred: Ints) -> Ranked:
        """By affinity; among equals, the first."""
        history = self._history
        others, affinity = kernels.contenders(
            self._leads, history.base_affinity, history.most_active, allowed, barred, count, self._scratch
        )
        if len(others) > count:
            leading = np.flatnonzero(affinity >= np.partition(affinity, -count)[-count])
            others, affinity = others[leading], affinity[leading]
        order = np.lexsort((others, -affinity))[:count]
        return others[order], affinity[order]

    def shortlist(self) -> Ints:
        """The strangers of highest affinity, best first."""
        return self.likeliest(SHORTLIST, self._history.present, self.known)[0]

    def features(self, others: Ints) -> Floats:
        """Others x FEATURES. A row depends on its own pair alone."""
        history, others = self._history, others.astype(np.int32)

        def pick(vector: Vector) -> Floats:
            return kernels.pick(vector, others, self._scratch)

        def allocation(ties: Vector, kind: str) -> Floats:
            middles, weights = ties
            per_paper = weights / (history.arrays[f"{kind}papers"][middles] + 0.3)
            return self._gather((middles, per_paper), f"{kind}ties", others)

        def through_steps(vector: Vector) -> Floats:
            return self._gather(vector, "steps", others)

        traits, coauthors = history.traits[others], TRAITS.index("co-authors")
        ends, chances = self._walks[3]
        # Ties are mutual, so a step to a candidate is a step from them, scaled by the two's co-authors.
        last_step = through_steps((ends, chances / np.exp(history.traits[ends, coauthors])))
        links = (
            pick(self._walks[3]),
            last_step * np.exp(traits[:, coauthors]),
            pick(self._small_team_walk),
            allocation(self._ties, ""),
            allocation(self._recent_ties, "recent "),
            through_steps((self._ties[0], np.minimum(np.sqrt(self._ties[1]), 1))),
            pick(self._cited),
            pick(self._citing),
            *(self._gather(shares, name, others) for name, shares in self._workplaces.items()),
        )

        # Each candidate, then each member of a candidate's circle, is compared once.
        members = self._spread((others, np.ones(len(others))), "circle")[0]
        compared = np.concatenate([others, members])
        cosines = []
        for name, profiles in self._profiles.items():
            both = [self._gather(profile, name, compared) for profile in profiles]
            cosines += [each[: len(others)] for each in both]
            cosines += [self._gather((members, each[len(others) :]), "circle", others) for each in both]

        features = np.empty((len(others), len(FEATURES)), np.float32)
        features[:, : len(links)] = np.log1p(np.array(links) / _NOTICEABLE).T
        features[:, len(links) : _PAIR_FEATURES] = np.sqrt(cosines).T
        features[:, _PAIR_FEATURES : -len(TRAITS)] = traits
        features[:, -len(TRAITS) :] = history.traits[self._asker]
        return features

    def without(self, features: Floats, group: str) -> Floats:
        """As if the two had nothing of this kind in common, or the candidate were as active as is usual."""
        plain = np.concatenate([np.zeros(_PAIR_FEATURES), *[self._history.usual_traits] * 2])
        return np.where([feature.group == group for feature in FEATURES], plain, features).astype(np.float32)
