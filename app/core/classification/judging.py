"""Fitting each classifier on a design, and measuring it and its features on the held-out pairs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.metrics import precision_recall_fscore_support, precision_score
from sklearn.pipeline import Pipeline
from threadpoolctl import ThreadpoolController

from app.core.arrays import Floats
from app.core.classification.classifiers import fit, forest, margins
from app.core.classification.features import TOPOLOGICAL, feature_columns
from app.core.classification.protocols import Design, Examples
from app.core.evaluation.metrics import Ranking
from app.core.layers import ties
from app.core.mapping import thread_map
from app.core.progress import Progress

IMPORTANCE_PAIRS = 1000  # of each class


class Verdict(NamedTuple):
    margins: Floats  # of the test pairs
    importance: dict[str, float]


class Metrics(NamedTuple):
    precision: float
    recall: float
    f1: float


def weighted_ranking(scores: Floats, examples: Examples) -> Ranking:
    """The ranking of all the pairs that the examples stand for."""
    order = np.argsort(-scores)
    levels = np.cumsum(ties.starts_level(scores[order])) - 1
    labels, weights = examples.labels[order], examples.weights[order]
    return Ranking(np.bincount(levels, weights * labels), np.bincount(levels, weights * ~labels), zero_bin=-1)


def over_both_classes(scores: Floats, examples: Examples) -> Metrics:
    """The paper's metrics: each class's, averaged by its size."""
    found = precision_recall_fscore_support(examples.labels, scores > 0, average="weighted", zero_division=0)
    return Metrics(*map(float, found[:3]))


def link_precision(scores: Floats, examples: Examples) -> float:
    """Of the pairs predicted to link, the share that did."""
    return float(precision_score(examples.labels, scores > 0, zero_division=0))


def at_the_top(ranking: Ranking, links: int) -> Metrics:
    """As many pairs are predicted as there are links, so the three are equal."""
    share = ranking.hits_at(links) / links
    return Metrics(share, share, share)


def judge(
    design: Design, names: Sequence[str], seed: int, progress: Progress, stage: str
) -> dict[str, Verdict]:
    # One thread for each classifier: sums and ties then come out alike on any number of cores.
    libraries = ThreadpoolController()
    verdicts: dict[str, Verdict] = {}
    with libraries.limit(limits=1, user_api="blas"):
        progress(stage, 0, len(names))
        for name, verdict in thread_map(partial(_judge_one, libraries, seed), design, names):
            verdicts[name] = verdict
            progress(stage, len(verdicts), len(names))
    return verdicts


def _judge_one(libraries: ThreadpoolController, seed: int, design: Design, name: str) -> tuple[str, Verdict]:
    with libraries.select(user_api="openmp").limit(limits=1):
        pipeline = fit(name, design.train.features, design.train.labels, seed)
        return name, Verdict(margins(pipeline, design.test.features), _auc_losses(pipeline, design, seed))


def _auc_losses(pipeline: Pipeline, design: Design, seed: int) -> dict[str, float]:
    """The AUC lost on held-out pairs when one feature is shuffled among them."""
    random, test = np.random.default_rng(seed), design.test
    classes = [test.weights * members for members in (test.labels, ~test.labels)]
    rows = np.concatenate([random.choice(len(one), IMPORTANCE_PAIRS, p=one / one.sum()) for one in classes])
    columns = feature_columns(design.scores)
    trials = np.tile(test.features[rows], (1 + len(columns), 1, 1))
    for trial, column in zip(trials[1:], columns.values(), strict=True):
        trial[:, column] = random.permutation(trial[:, column])
    scores = margins(pipeline, np.concatenate(trials)).reshape(len(trials), -1)
    intact, *shuffled = (Ranking.of(one, test.labels[rows]).auc for one in scores)
    return {name: intact - auc for name, auc in zip(columns, shuffled, strict=True)}


def topological_importance(design: Design, seed: int) -> dict[str, float]:
    """As in the paper's figure 4, from the topological features alone: their shares of a forest's splits' gain."""
    fitted = forest(seed).fit(design.train.features[:, : len(TOPOLOGICAL)], design.train.labels)
    return dict(zip(TOPOLOGICAL, fitted.feature_importances_.tolist(), strict=True))
