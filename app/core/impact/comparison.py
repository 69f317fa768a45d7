"""A cohort's new ties against those that were to be expected."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.errors import MethodError
from app.core.impact.expectation import Distance, Whereabouts, forecast_ties
from app.core.impact.interval import ratio_interval, ties_per_paper
from app.core.impact.matching import matched_cohorts
from app.core.impact.population import Population
from app.core.progress import Progress, silent

FEWEST_PEOPLE, FEWEST_EXPECTED = 10, 10
LEAST_EXPECTED_PART = 1.0  # a part that expects fewer ties gets no ratio


class Estimate(NamedTuple):
    observed: int
    expected: float
    ratio: float | None
    low: float | None
    high: float | None


class Comparison:
    """The expectation is the mean of two: the forecast's, and the matched cohorts' own count."""

    def __init__(
        self,
        population: Population,
        where: Whereabouts,
        cohort: Ints,
        list_of: Callable[[int], Ranked],
        progress: Progress = silent,
    ) -> None:
        _check_size(population, cohort)
        self.matched = matched_cohorts(population, cohort, np.column_stack([where.community, where.country]))
        others = self.matched.ravel()
        self.is_member: Mask = np.isin(np.arange(len(population.usual)), cohort)
        ties = population.ties
        self.ties = ties.where(self.is_member[ties.u] | self.is_member[ties.v])
        self.among: Mask = self.is_member[self.ties.u] & self.is_member[self.ties.v]
        self.distances = where.of_ties(self.ties)

        # No match is exact, so the matched count is scaled by what is usual for each side.
        usual, gained = population.usual, population.gained
        matched_ends = usual[cohort].sum() * gained[others].sum() / usual[others].sum()
        if matched_ends < FEWEST_EXPECTED:
            raise MethodError(
                f"People like these {len(cohort):,} made about {matched_ends:.0f} new ties in {population.after}, "
                f"and a comparison needs {FEWEST_EXPECTED}. Give a larger cohort or more years, or load more papers."
            )
        forecast = forecast_ties(population, where, cohort, others, list_of, progress)
        by_forecast = forecast.ends / np.array([[1], [2]])
        self.by_forecast = float(by_forecast.sum())
        self.by_matching = float(self.by_forecast * matched_ends / forecast.ends.sum())
        self._expected: Floats = by_forecast * (1 + self.by_matching / self.by_forecast) / 2
        self._matched_ties = forecast.matched_ties
        self._luck = population.luck(cohort, others)
        theirs = np.isin(np.concatenate(ties[:2]), others)
        self._matched_burst = ties_per_paper(np.tile(ties.paper, 2)[theirs])
        self._usual_burst = population.burst

    def estimate(self, *, among: bool | None = None, distance: Distance | None = None) -> Estimate:
        """Of all the ties, or of those of one kind."""
        sides = [0, 1] if among is None else [int(among)]
        distances = list(Distance) if distance is None else [distance]
        kept = np.isin(self.among, sides) & np.isin(self.distances, distances)
        observed, expected = int(kept.sum()), float(self._expected[np.ix_(sides, distances)].sum())
        if expected < LEAST_EXPECTED_PART:
            return Estimate(observed, expected, None, None, None)
        burst = max(ties_per_paper(self.ties.paper[kept]), self._usual_burst)
        doubt = self._luck + self._matched_burst / max(self._matched_ties[distances].sum(), 1)
        # A tie among members needs both to be lucky.
        low, high = ratio_interval(observed, expected, burst, doubt * (4 if among else 1))
        return Estimate(observed, expected, observed / expected, low, high)


def _check_size(population: Population, cohort: Ints) -> None:
    others = np.count_nonzero(population.established) - len(cohort)
    if len(cohort) < FEWEST_PEOPLE:
        raise MethodError(
            f"Too small a cohort: {len(cohort)} of its people have a loaded paper in {population.before}, and a "
            f"comparison needs {FEWEST_PEOPLE}. Add people, or load their earlier papers."
        )
    if others < len(cohort):
        raise MethodError(
            f"Only {others:,} people outside the cohort of {len(cohort):,} have a paper in {population.before}, "
            "too few to compare it with. Load the papers of the whole field, not the grantees' alone."
        )
