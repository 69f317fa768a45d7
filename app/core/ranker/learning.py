"""From labelled pairs to a model, and from a model's results to a calibration."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.tree import ExtraTreeRegressor

from app.core.arrays import Floats, Ints, Mask
from app.core.ranker.features import FEATURES
from app.core.ranker.scorer import Calibration, Model

PENALTY = 300.0  # on each standardised weight's distance from the prior
PRIOR_FREEDOM = 10.0  # how much more freely the prior as a whole may be scaled
TREES, DEPTH, LEARNING_RATE = 60, 4, 0.2
TREE_SAMPLE = 10_000
LEAF_PENALTY = 30.0  # about the number of links that a leaf needs before it is half believed


class Examples(NamedTuple):
    features: Floats
    linked: Mask
    weights: Floats  # how many pairs each stands for


def learn(examples: Examples) -> Model:
    weights = _regression(examples)
    return Model(weights, *_trees(examples, examples.features @ weights[:-1] + weights[-1]))


def _regression(examples: Examples) -> Floats:
    """With few links to learn from, the weights stay near a multiple of the prior's."""
    features = examples.features.astype(np.float64)
    prior = np.array([feature.prior for feature in FEATURES])
    centre = features.mean(axis=0)
    features -= centre
    # The last input is the prior's own verdict, and is hardly penalised.
    inputs = np.column_stack(
        [
            np.diag(1 / (features.std(axis=0) + 0.02)),
            PRIOR_FREEDOM * prior / ((features @ prior).std() + 0.02),
        ]
    )
    fitted = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky", tol=1e-6)
    fitted.fit(features @ inputs, examples.linked, examples.weights)
    weights = inputs @ fitted.coef_[0]
    return np.append(weights, fitted.intercept_[0] - centre @ weights)


def _trees(examples: Examples, linear: Floats) -> tuple[Ints, Floats, Floats]:
    """Newton boosting that starts from the regression, which scikit-learn's own boosters cannot do."""
    inputs = np.column_stack([examples.features, linear.astype(np.float32)])
    random = np.random.default_rng(0)
    inner = 2**DEPTH - 1
    splits, thresholds = np.zeros((TREES, inner), np.int32), np.zeros((TREES, inner))
    leaves = np.zeros((TREES, inner + 1))
    log_odds = linear.copy()
    for number in range(TREES):
        chances = expit(log_odds)
        errors = examples.weights * (examples.linked - chances)
        curvature = examples.weights * np.maximum(chances * (1 - chances), 1e-4)
        # A tree's shape comes from a sample of the pairs that matter most, and its values from them all.
        odds = np.minimum(np.abs(errors) * TREE_SAMPLE / np.abs(errors).sum(), 1)
        sample = np.flatnonzero(random.random(len(odds)) < odds)
        tree = ExtraTreeRegressor(
            max_depth=DEPTH, max_features=0.25, min_weight_fraction_leaf=0.01, random_state=number
        ).fit(
            inputs[sample], (errors / curvature)[sample], curvature[sample] / odds[sample], check_input=False
        )
        nodes, ends = tree.tree_, tree.apply(inputs, check_input=False)
        steps = LEARNING_RATE * np.bincount(ends, errors) / (np.bincount(ends, curvature) + LEAF_PENALTY)
        log_odds += steps[ends]
        # A branch that ends early is continued by splits whose two sides are the same.
        layout = [0]
        for place in range(inner):
            node = layout[place]
            children = [nodes.children_left[node], nodes.children_right[node]]
            layout += children if children[0] >= 0 else [node, node]
        splits[number] = np.maximum(nodes.feature[layout[:inner]], 0)
        thresholds[number], leaves[number] = nodes.threshold[layout[:inner]], steps[layout[inner:]]
    return splits, thresholds, leaves


def calibrate(log_odds: Floats, linked: Mask, horizon: int) -> Calibration:
    """Platt scaling. With few outcomes it stays near the odds for one year times the number of years."""
    centre = float(np.median(log_odds))

    def loss(line: Floats) -> float:
        fitted = line[0] * (log_odds - centre) + centre + line[1]
        strayed = 20 * (line[0] - 1) ** 2 + 2 * (line[1] - np.log(horizon)) ** 2
        return float(np.logaddexp(0, np.where(linked, -fitted, fitted)).sum() + strayed)

    slope, shift = minimize(loss, [1, np.log(horizon)], bounds=[(0.25, 2), (None, None)]).x
    return Calibration(horizon, float(slope), float(centre * (1 - slope) + shift))
