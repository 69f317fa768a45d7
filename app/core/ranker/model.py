"""The ranker's model: a logistic regression in which each feature's line may bend once."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Floats, Mask
from app.core.ranker.features import FEATURES

# On each standardised weight's distance from the prior, and on each bend.
PENALTY, BEND_PENALTY = 700.0, 1500.0
PRIOR_PENALTY = 7.0  # on the scale of the prior as a whole
LEAST_SPREAD = 0.02  # added to standard deviations, so that a feature which a corpus lacks is harmless
MOST_STEPS, LONGEST_STEP, SETTLED = 30, 4.0, 0.1


class Examples(NamedTuple):
    features: Floats
    linked: Mask
    weights: Floats  # how many pairs each stands for
    offsets: Floats  # the logarithm of the time that each pair had to link


class Model(NamedTuple):
    weights: Floats
    knots: Floats
    bends: Floats  # what a weight gains above its feature's knot
    intercept: Floats

    def log_odds(self, features: Floats) -> Floats:
        # Summed row by row: a matrix product would round a pair's result by the size of its batch.
        terms = features * self.weights + np.maximum(features - self.knots, 0) * self.bends
        odds: Floats = terms.sum(axis=1) + self.intercept
        return odds


def learn(examples: Examples) -> Model:
    """With few links to learn from, the weights stay near a multiple of the prior's, and the lines straight."""
    features, linked, weights, offsets = examples
    prior, width = np.array([feature.prior for feature in FEATURES]), len(FEATURES)
    knots = np.average(features[linked], axis=0, weights=weights[linked])
    inputs = np.ones((len(linked), 2 * width + 2))
    inputs[:, :width], inputs[:, -2] = features, features @ prior
    np.maximum(features - knots, 0, out=inputs[:, width:-2])
    centres = np.append(inputs[:, :-1].mean(axis=0), 0)
    inputs -= centres
    spreads = np.sqrt(np.einsum("ij,ij->j", inputs, inputs) / len(inputs)) + LEAST_SPREAD
    penalties = np.repeat([PENALTY, BEND_PENALTY, PRIOR_PENALTY, 0], [width, width, 1, 1]) * spreads**2
    start = np.zeros(len(penalties))
    start[-1] = np.log(weights[linked].sum() / (weights @ np.exp(offsets)))
    # The prior alone is quick to fit, and leaves few steps to take with all the inputs.
    start[-2:] = logistic_regression(inputs[:, -2:], linked, weights, offsets, penalties[-2:], start[-2:])
    fitted = logistic_regression(inputs, linked, weights, offsets, penalties, start)
    return Model(fitted[:width] + fitted[-2] * prior, knots, fitted[width:-2], fitted[-1] - centres @ fitted)


def logistic_regression(
    inputs: Floats, linked: Mask, weights: Floats, offsets: Floats, penalties: Floats, start: Floats
) -> Floats:
    """Newton's method. scikit-learn's takes neither offsets nor a penalty for each coefficient.

    >>> one, linked = np.ones(4), np.array([True, False, False, False])
    >>> fitted = logistic_regression(one[:, None], linked, 1000 * one, 0 * one, np.zeros(1), np.zeros(1))
    >>> float(np.exp(fitted[0]).round(3))
    0.333
    """
    coefficients, log_odds = start.copy(), inputs @ start + offsets
    for _ in range(MOST_STEPS):
        chances = (1 + np.tanh(log_odds / 2)) / 2
        gradient = (weights * (linked - chances)) @ inputs - penalties * coefficients
        scaled = inputs * np.sqrt(weights * chances * (1 - chances))[:, None]
        step = np.linalg.solve(scaled.T @ scaled + np.diag(penalties), gradient)
        change = inputs @ step
        length = LONGEST_STEP / max(np.abs(change).max(), LONGEST_STEP)
        coefficients += length * step
        log_odds += length * change
        if gradient @ step < SETTLED:
            break
    return coefficients
