"""From the model's results to chances, and how far those can be trusted."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Ints, Mask
from app.core.ranker.asker import Scope
from app.core.ranker.model import logistic_regression

# On the slope's distance from 1, on the shift, and on each scope's distance from that shift.
SLOPE_PENALTY, SHIFT_PENALTY, SCOPE_PENALTY = 40.0, 4.0, 40.0
FEWEST_HITS = 10  # in the calibration's lists, below which no chance is stated
ENOUGH_HITS = 100  # in a scope's lists, from which a chance is stated as one figure and not as a range
LINKS_PER_PAPER = 2  # hits come in groups, so that they tell less than their number
DRIFT = 0.2  # the standard deviation of log(stated / happened) that no number of hits removes


class Calibration(NamedTuple):
    """Turns the model's log-odds into those for `horizon` years. The arrays have an entry for each scope."""

    horizon: int
    slope: float
    intercepts: Floats
    hits: Ints  # that it was fitted on

    def odds(self, log_odds: Floats, scopes: Ints | int) -> Floats:
        odds: Floats = np.exp(self.slope * log_odds + self.intercepts[scopes])
        return odds

    @property
    def states_chances(self) -> bool:
        return bool(self.hits.sum() >= FEWEST_HITS)

    def margin(self, scope: int) -> float | None:
        """The factor by which odds may be off, 19 times in 20. None where there were hits enough."""
        if self.hits[scope] >= ENOUGH_HITS:
            return None
        return float(
            np.exp(1.96 * np.sqrt(LINKS_PER_PAPER / max(self.hits[scope], FEWEST_HITS / 2) + DRIFT**2))
        )


def calibrate(log_odds: Floats, scopes: Ints, linked: Mask, horizon: int, shift: float) -> Calibration:
    """Platt scaling, with an intercept for each scope. With few outcomes it only adds `shift`."""
    centre = float(np.median(log_odds))
    inputs = np.column_stack([log_odds - centre, np.ones(len(linked)), *(scopes == one for one in Scope)])
    penalties = np.array([SLOPE_PENALTY, SHIFT_PENALTY, *[SCOPE_PENALTY] * len(Scope)])
    fitted = logistic_regression(
        inputs, linked, np.ones(len(linked)), log_odds + shift, penalties, np.zeros(len(penalties))
    )
    intercepts = shift - fitted[0] * centre + fitted[1] + fitted[2:]
    return Calibration(
        horizon, 1 + float(fitted[0]), intercepts, np.bincount(scopes[linked], minlength=len(Scope))
    )
