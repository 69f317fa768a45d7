"""The programme behind an assignment, solved by HiGHS with column generation.

Few of the millions of pairs can be in a good assignment. The programme starts with each proposal's and each
reviewer's best, and takes in any other whose reduced cost shows that it could help, until none does. The
optimum is then that of the whole programme.
"""

from typing import Any, NamedTuple

import numpy as np
from highspy import Highs, HighsVarType, ObjSense
from scipy.sparse import csc_array, hstack

from app.core.arrays import Floats, Ints, Mask

PAIRS_ADDED = 4  # at a time, for each proposal and for each reviewer
LOAD_STEPS = 30  # loads beyond this count as equally heavy in the last tie-break
SEARCH_WIDTH = 10_000  # pairs, beyond the relaxation's, among which a whole solution is sought
NEAR_ENOUGH = 1e-5  # of the best total, where a round has more pairs than that
PENALTY = 1e5  # for a pair so poor that its proposal could not reach the floor
MAX_NODES = 300
TOLERANCE = 1e-6
FLOOR_GAP = 0.01  # less than any two means of up to ten whole numbers differ by
Solver = Any  # highspy's stubs lack some of its methods


class Relaxed(NamedTuple):
    pairs: Floats  # proposal x reviewer, perhaps fractions
    objective: float
    reduced_costs: Floats


class Found(NamedTuple):
    pairs: Mask  # none where there is no solution
    bound: float  # on every solution among the pairs searched
    cheapest_left_out: float  # the least that any other pair would cost, by the relaxation


class Programme:
    """Rows: each proposal's places, each reviewer's load, each proposal's floor, and the earlier pairs kept.

    Columns: each place left empty, each step of a load, the floor under every mean fit, then the pairs.
    """

    def __init__(
        self, fit: Floats, usable: Mask, earlier: Mask, places: Ints, room: Ints, fixed: Mask
    ) -> None:
        self._fit, self._usable, self._earlier, self._places = fit, usable, earlier, places
        self._is_small = usable.sum() <= SEARCH_WIDTH
        self._fixed_count, self._fixed_fit = fixed.sum(axis=1), (fit * fixed).sum(axis=1)
        proposals, reviewers = fit.shape
        self._floor_rows = proposals + reviewers + np.arange(proposals)
        self._kept_row = 2 * proposals + reviewers
        self._row_least = np.concatenate([places, np.zeros(reviewers), np.full(proposals + 1, -np.inf)])
        self._row_most = np.concatenate([places, np.zeros(reviewers), np.full(proposals + 1, np.inf)])

        proposal, self._shortfall = _steps(places)
        reviewer, step = _steps(np.minimum(room, LOAD_STEPS))
        self._load = fixed.sum(axis=0)[reviewer] + step
        rows = np.concatenate([proposal, proposals + reviewer])
        signs = np.concatenate([np.ones(len(proposal)), -np.ones(len(reviewer))])
        self._floor = len(rows)  # its column, which is filled in once it is known who is served
        self._others = csc_array((signs, (rows, np.arange(len(rows)))), (self._kept_row + 1, len(rows) + 1))
        last_step = np.where(step == LOAD_STEPS, room[reviewer] - LOAD_STEPS + 1, 1)
        self._least = np.zeros(len(rows) + 1)
        self._most = np.concatenate([np.ones(len(proposal)), last_step, [0]])

        self._pairs: Ints = np.zeros(0, np.int64)  # those taken in, as indices into the flattened fits
        self._solver = self._new_solver()

    def fill(self) -> Mask:
        """The most places, then the most earlier pairs, then the highest total fit."""
        # A change that improves one aim is a cycle through at most so many pairs, whose worth it must outweigh.
        cycle = min(self._fit.shape) + 1
        keeping = cycle * (self._fit.max() + 1)
        filling = keeping * cycle if self._earlier.any() else keeping
        costs = np.zeros(len(self._most))
        costs[: len(self._shortfall)] = -filling * self._shortfall
        self._take_in(np.flatnonzero(self._earlier))
        self._take_in(_most_promising(np.where(self._usable, self._fit + 1, 0), 3 * PAIRS_ADDED))
        return self._relax(self._fit + keeping * self._earlier, costs).pairs > 0.5

    def serve_the_worst(self, pairs: Mask) -> tuple[Mask, float, float]:
        """Fills the places that `pairs` does. Also gives upper bounds on the lowest mean fit and on the total."""
        self._hold_to(pairs)
        # No floor is higher than what the neediest proposal would get with first choice, and most rounds reach that.
        bound = self._lowest_mean(self._first_choices(0))
        if self._lowest_mean((self._fit * pairs).sum(axis=1)) < bound:
            guide, relaxed_bound = self._relax_floor(bound)
            if relaxed_bound > bound - TOLERANCE and (best := self._raise_total(bound, None)):
                return best[0], bound, best[1]
            pairs, bound = self._raise_floor(guide, pairs, relaxed_bound)
        best = self._raise_total(self._lowest_mean((self._fit * pairs).sum(axis=1)), pairs)
        assert best, "the pairs in hand reach their own floor"
        return best[0], bound, best[1]

    def _lowest_mean(self, sums: Floats) -> float:
        served = self._counts + self._fixed_count
        return float(((sums + self._fixed_fit)[served > 0] / served[served > 0]).min())

    def _first_choices(self, but: int) -> Floats:
        """The sum of each proposal's best fits, for all its places `but` so many."""
        ranked = -np.sort(-np.where(self._usable, self._fit, 0), axis=1)[:, : self._counts.max()]
        sums: Floats = (ranked * (np.arange(ranked.shape[1]) < self._counts[:, None] - but)).sum(axis=1)
        return sums

    def _hold_to(self, pairs: Mask) -> None:
        """Binds later stages to the places filled and the number of pairs kept."""
        counts = self._counts = pairs.sum(axis=1)
        served = counts + self._fixed_count
        self._most[: len(self._shortfall)] = 0
        self._row_least[: len(counts)] = self._row_most[: len(counts)] = counts
        self._row_least[self._floor_rows] = -self._fixed_fit
        self._row_least[self._kept_row] = (pairs & self._earlier).sum()
        column = csc_array((-served, (self._floor_rows, np.zeros_like(served))), (self._kept_row + 1, 1))
        self._others = hstack([self._others[:, :-1], column], "csc")
        for row, count in zip(self._floor_rows.tolist(), served.tolist(), strict=True):
            self._solver.changeCoeff(row, self._floor, -count)
        rows = np.arange(self._kept_row + 1, dtype=np.int32)
        self._solver.changeRowsBounds(len(rows), rows, self._row_least, self._row_most)

    def _bound_floor(self, least: float, most: float) -> None:
        self._least[self._floor], self._most[self._floor] = least, most
        columns = np.arange(len(self._most), dtype=np.int32)
        self._solver.changeColsBounds(len(columns), columns, self._least, self._most)

    def _relax_floor(self, bound: float) -> tuple[Relaxed, float]:
        """The highest floor if pairs could be fractions, with a solution near it that has a high total too."""
        self._bound_floor(0, bound)
        guide = self._relax(self._fit, self._floor_only() * 10 * self._places.sum())
        if self._solver.getSolution().col_value[self._floor] < bound - TOLERANCE:
            bound = self._relax(np.zeros_like(self._fit), self._floor_only()).objective
        return guide, bound

    def _floor_only(self) -> Floats:
        return np.eye(1, len(self._most), self._floor).ravel()

    def _raise_floor(self, guide: Relaxed, pairs: Mask, bound: float) -> tuple[Mask, float]:
        self._bound_floor(0, bound)
        gaps = (FLOOR_GAP, 0.0) if self._is_small else (FLOOR_GAP, 0.01)
        found = self._search(guide, self._usable, pairs, np.zeros_like(self._fit), self._floor_only(), gaps)
        return found.pairs, min(bound, found.bound) if found.cheapest_left_out == np.inf else bound

    def _raise_total(self, floor: float, known: Mask | None) -> tuple[Mask, float] | None:
        """The highest total above a floor, and a bound on it. None if no such assignment is found."""
        self._bound_floor(floor, floor)
        needed = floor * (self._counts + self._fixed_count) - self._fixed_fit - self._first_choices(1)
        viable = self._usable & (self._fit > needed[:, None] - TOLERANCE)
        # All the steps of all the loads together cost less than half a unit of fit.
        step = 0.5 / (self._counts.sum() * self._load.max() + 1)
        costs = np.concatenate([np.zeros(len(self._shortfall)), -step * self._load, [0]])
        relaxed = self._relax(np.where(viable, self._fit, -PENALTY), costs)
        pairs, bound = relaxed.pairs > 0.5, relaxed.objective
        if np.abs(relaxed.pairs - pairs).max() > TOLERANCE or (pairs & ~viable).any():
            gaps = (step / 2, 0.0) if self._is_small else (0.4, NEAR_ENOUGH)
            found = self._search(relaxed, viable, known, self._fit, costs, gaps)
            pairs, bound = found.pairs, max(found.bound, bound - found.cheapest_left_out)
        return (pairs, np.floor(bound + 0.5) + self._fixed_fit.sum()) if pairs.any() else None

    def _relax(self, worth: Floats, costs: Floats) -> Relaxed:
        """The optimum of the whole programme, where pairs may be fractions."""
        proposals, reviewers = worth.shape
        while True:
            _set_costs(self._solver, np.concatenate([costs, worth.flat[self._pairs]]))
            self._solver.run()
            solution = self._solver.getSolution()
            duals = np.array(solution.row_dual)
            reduced = worth - duals[:proposals, None] - duals[proposals : proposals + reviewers]
            reduced -= duals[self._floor_rows, None] * self._fit + duals[self._kept_row] * self._earlier
            gains = np.where(self._usable, reduced, 0)
            gains.flat[self._pairs] = 0
            if gains.max() <= TOLERANCE:
                return Relaxed(
                    self._chosen(self._solver, self._pairs), self._solver.getObjectiveValue(), reduced
                )
            self._take_in(_most_promising(gains, PAIRS_ADDED))

    def _search(
        self,
        relaxed: Relaxed,
        usable: Mask,
        known: Mask | None,
        worth: Floats,
        costs: Floats,
        gaps: tuple[float, float],
    ) -> Found:
        """A whole solution, no worse than `known`, among the relaxation's pairs and the cheapest others."""
        is_searched = (usable & (relaxed.pairs > TOLERANCE) | (known is not None and known)).ravel()
        price = np.where(usable.ravel() & ~is_searched, -relaxed.reduced_costs.ravel(), np.inf)
        cheapest = np.argpartition(price, min(SEARCH_WIDTH, len(price)) - 1)[:SEARCH_WIDTH]
        is_searched[cheapest[price[cheapest] < np.inf]] = True
        pairs = np.flatnonzero(is_searched)
        solver = self._new_solver()
        _add(solver, self._columns(pairs), np.zeros(len(pairs)), np.ones(len(pairs)))
        _set_costs(solver, np.concatenate([costs, worth.flat[pairs]]))
        columns = (len(costs) + np.arange(len(pairs))).astype(np.int32)
        solver.changeColsIntegrality(
            len(pairs), columns, np.full(len(pairs), HighsVarType.kInteger.value, np.uint8)
        )
        if known is not None:
            solver.setSolution(len(pairs), columns, known.flat[pairs] * 1.0)
        for option, value in zip(
            ("mip_abs_gap", "mip_rel_gap", "mip_max_nodes"), (*gaps, MAX_NODES), strict=True
        ):
            solver.setOptionValue(option, value)
        solver.run()
        return Found(
            (self._chosen(solver, pairs) > 0.5) & solver.getSolution().value_valid,
            solver.getInfo().mip_dual_bound,
            price[~is_searched].min(initial=np.inf),
        )

    def _new_solver(self) -> Solver:
        solver = Highs()  # type: ignore[no-untyped-call]
        solver.silent()
        solver.setOptionValue("threads", 1)
        solver.changeObjectiveSense(ObjSense.kMaximize)
        solver.addRows(len(self._row_least), self._row_least, self._row_most, 0, [], [], [])
        _add(solver, self._others, self._least, self._most)
        return solver

    def _take_in(self, pairs: Ints) -> None:
        pairs = np.setdiff1d(pairs, self._pairs)
        self._pairs = np.concatenate([self._pairs, pairs])
        _add(self._solver, self._columns(pairs), np.zeros(len(pairs)), np.ones(len(pairs)))

    def _columns(self, pairs: Ints) -> csc_array:
        proposal, reviewer = np.unravel_index(pairs, self._fit.shape)
        ones = np.ones(len(pairs))
        rows = [
            proposal,
            len(self._fit) + reviewer,
            self._floor_rows[proposal],
            np.full(len(pairs), self._kept_row),
        ]
        values = [ones, ones, self._fit.flat[pairs], self._earlier.flat[pairs]]
        columns = np.tile(np.arange(len(pairs)), len(rows))
        matrix = csc_array(
            (np.concatenate(values), (np.concatenate(rows), columns)), (self._kept_row + 1, len(pairs))
        )
        matrix.eliminate_zeros()
        return matrix

    def _chosen(self, solver: Solver, pairs: Ints) -> Floats:
        values = np.zeros(self._fit.shape)
        values.flat[pairs] = solver.getSolution().col_value[len(self._most) :]
        return values


def _steps(counts: Ints) -> tuple[Ints, Ints]:
    """For counts 2, 0, 1: the owners 0, 0, 2 and the steps 1, 2, 1."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners] + 1


def _most_promising(gains: Floats, count: int) -> Ints:
    """The few largest gains of each row and each column, as flat indices."""
    chosen = np.zeros(gains.shape, np.bool_)
    for axis, length in enumerate(gains.shape):
        best = np.argpartition(-gains, min(count, length) - 1, axis).take(np.arange(min(count, length)), axis)
        np.put_along_axis(chosen, best, True, axis)
    return np.flatnonzero(chosen & (gains > TOLERANCE))


def _add(solver: Solver, columns: csc_array, least: Floats, most: Floats) -> None:
    count = columns.shape[1]
    solver.addCols(
        count, np.zeros(count), least, most, columns.nnz, columns.indptr[:-1], columns.indices, columns.data
    )


def _set_costs(solver: Solver, costs: Floats) -> None:
    solver.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
