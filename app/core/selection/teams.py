"""Chooses a team as a small integer programme: cover the topics first, then with the most expertise."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from app.core.arrays import Floats, Ints, Mask
from app.core.layers.corpus import UNKNOWN

LEADERS = 12  # on each topic, whose expertise the programme weighs
NEAR_ENOUGH = 0.005  # of the best expertise; far less than one topic in thirty
TIE_BREAK = 0.001  # the worth of a member's fit to topics that others lead
MEMBER_COST = 0.02  # so that no one joins who adds next to nothing
MAX_NODES = 2000


class Spread(NamedTuple):
    """Limits on one way of grouping people: by institution, or by country."""

    groups: Ints  # the main one of each author, or UNKNOWN; it counts towards `fewest_groups`
    memberships: csr_array  # author x group, with all of each author's; they count towards `most_in_one`
    most_in_one: int | None
    fewest_groups: int | None


class Choice(NamedTuple):
    members: Ints | None  # None where no team keeps the limits
    covered: Mask
    is_proven: bool  # False where the search was cut off, so that a team which covers more may exist


@dataclass(frozen=True)
class TeamProblem:
    expertise: csr_array  # author x topic
    weights: Floats
    allowed: Mask
    fixed: Ints
    size: int
    spreads: tuple[Spread, ...]

    def solve(self) -> Choice:
        """Of the teams that cover the most topics, the one with the most expertise among the leaders."""
        widest = self.widest()
        if widest.members is None:
            return widest
        best = self._among(np.union1d(self._leaders, widest.members), int(widest.covered.sum()))
        return widest if best.members is None else best._replace(is_proven=widest.is_proven)

    def widest(self) -> Choice:
        """Any team that covers as many topics as the limits allow. The leaders are usually enough."""
        covers = self.expertise[self._candidates].toarray() > 0
        coverable = covers.any(axis=0) | (self.expertise[self.fixed].sum(axis=0) > 0)
        choice = self._among(self._leaders)
        if choice.members is not None and (choice.covered == coverable).all():
            return choice._replace(is_proven=True)
        return self._among(np.union1d(self.fixed, self._stand_ins(self._candidates, covers)))

    @cached_property
    def _candidates(self) -> Ints:
        """The best fit first. A limit on numbers per group cannot be checked for someone whose group is unknown."""
        fit = self.expertise @ self.weights
        usable = self.allowed & (fit > 0)
        for spread in self.spreads:
            usable &= (spread.groups != UNKNOWN) | (spread.most_in_one is None)
        candidates = np.flatnonzero(usable)
        return candidates[np.argsort(-fit[candidates], kind="stable")]

    @cached_property
    def _leaders(self) -> Ints:
        expertise = self.expertise[self._candidates].toarray()
        rankings = [*expertise.T, expertise @ self.weights]
        return np.unique(
            np.concatenate([self.fixed, *(self._leading(self._candidates, one) for one in rankings)])
        )

    def _leading(self, candidates: Ints, values: Floats) -> Ints:
        """The best, and the best of each of the leading groups, since the limits may rule out the former."""
        ranked = candidates[np.argsort(-values, kind="stable")[: np.count_nonzero(values)]]
        firsts = [np.sort(np.unique(spread.groups[ranked], return_index=True)[1]) for spread in self.spreads]
        return np.concatenate(
            [ranked[:LEADERS], *(ranked[first[: max(LEADERS, self.size)]] for first in firsts)]
        )

    def _stand_ins(self, candidates: Ints, covers: Mask) -> Ints:
        """For each set of topics, people in so many places that any member can be swapped for one of them.

        The rest of a team takes up fewer than `taken` groups of each kind, and the unknown group is one more.
        Someone who is in several groups of a kind stands in for no one, and is always kept.
        """
        groups_held = np.ones(len(candidates), np.int64)
        for spread in self.spreads:
            if spread.most_in_one:
                groups_held = np.maximum(groups_held, np.diff(spread.memberships.indptr)[candidates])
        of_fixed = sum(spread.memberships[self.fixed].nnz for spread in self.spreads)
        taken = self.size * int(groups_held.max(initial=1)) + of_fixed
        kept = candidates[groups_held > 1].tolist()
        candidates, covers = candidates[groups_held == 1], covers[groups_held == 1]
        columns = [
            covers @ 2 ** np.arange(covers.shape[1]),
            *(spread.groups[candidates] for spread in self.spreads),
        ]
        firsts = np.sort(np.unique(np.column_stack(columns), axis=0, return_index=True)[1])
        in_one_group = taken + 1
        in_all = 2 * taken * in_one_group + 1 if len(self.spreads) > 1 else in_one_group
        held: Counter[tuple[int, ...]] = Counter()
        for author, topics, *place in np.column_stack([candidates, *columns])[firsts].tolist():
            groups = [(topics, kind, group) for kind, group in enumerate(place)]
            if held[topics,] < in_all and all(held[group] < in_one_group for group in groups):
                kept.append(author)
                held.update([*groups, (topics,)])
        return np.array(kept, np.int64)

    def _among(self, pool: Ints, covering: int | None = None) -> Choice:
        """The team that covers the most topics or, given that number, the most expert one that covers so many."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        topics = len(self.weights)
        if not len(pool):
            return Choice(None, np.zeros(topics, np.bool_), True)
        expertise = self.expertise[pool]
        leads = (expertise[:0] if covering is None else expertise).tocoo()
        mains = [_one_hot(spread.groups[pool]) for spread in self.spreads]
        # Variables: who is in; which topics are covered; who leads which topic; which groups are present.
        worth = [
            np.zeros(len(pool)) if covering is None else TIE_BREAK * (expertise @ self.weights) - MEMBER_COST,
            np.full(topics, covering is None),
            leads.data * self.weights[leads.col],
            *(np.zeros(main.shape[0]) for main in mains),
        ]

        def limit(blocks: dict[int, csr_array], least: float, most: float) -> LinearConstraint:
            rows = next(iter(blocks.values())).shape[0]
            matrix = hstack(
                [blocks.get(place, csr_array((rows, len(part)))) for place, part in enumerate(worth)]
            )
            return LinearConstraint(matrix, least, most)

        constraints = [
            limit({0: _total(len(pool))}, 1, self.size),
            limit({1: _total(topics)}, covering or 0, np.inf),
            limit({0: (expertise.T > 0).astype(np.float64), 1: -eye_array(topics)}, 0, np.inf),
            limit({0: _selector(leads.row, len(pool)), 2: -eye_array(leads.nnz)}, 0, np.inf),
            limit({2: _selector(leads.col, topics).T}, 0, 1),
        ]
        for place, (spread, main) in enumerate(zip(self.spreads, mains, strict=True), 3):
            constraints += [
                limit({0: _occupied(spread.memberships[pool])}, 0, spread.most_in_one or np.inf),
                limit({0: main, place: -eye_array(main.shape[0])}, 0, np.inf),
                limit({place: _total(main.shape[0])}, spread.fewest_groups or 0, np.inf),
            ]
        costs = -np.concatenate(worth)
        is_whole, is_fixed = np.zeros((2, len(costs)))
        is_whole[: len(pool) + topics], is_fixed[: len(pool)] = 1, np.isin(pool, self.fixed)
        result = milp(
            costs,
            constraints=constraints,
            integrality=is_whole,
            bounds=Bounds(is_fixed, 1),
            options={"node_limit": MAX_NODES, "mip_rel_gap": NEAR_ENOUGH},
        )
        if result.x is None:
            return Choice(None, np.zeros(topics, np.bool_), result.status == 2)
        members = pool[result.x[: len(pool)] > 0.5]
        return Choice(members, self.expertise[members].sum(axis=0) > 0, result.status == 0)


def _total(count: int) -> csr_array:
    return csr_array(np.ones((1, count)))


def _selector(columns: Ints, width: int) -> csr_array:
    return csr_array((np.ones(len(columns)), (np.arange(len(columns)), columns)), (len(columns), width))


def _occupied(memberships: csr_array) -> csr_array:
    """Group x person, for the groups that have anyone."""
    return memberships.T.tocsr()[np.unique(memberships.indices)]


def _one_hot(groups: Ints) -> csr_array:
    """Known group x person."""
    distinct, numbers = np.unique(groups, return_inverse=True)
    return _selector(numbers, len(distinct)).T.tocsr()[distinct != UNKNOWN]
