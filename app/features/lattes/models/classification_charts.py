"""The figures of the classifiers' results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.features.lattes.models.terms import TITLES

if TYPE_CHECKING:
    from app.features.lattes.models.classification import PopulationResult

IMPORTANCE_TITLE = "Importance of the co-authorship features"


def charts_of(results: Sequence[PopulationResult]) -> list[Chart]:
    charts = [_came_true(results), _importance(results)]
    for one, suffix in zip(results, ("", "-versus"), strict=False):
        charts += [_roc(one, "study", suffix), _roc(one, "forward", suffix), _auc_lost(one, suffix)]
    return charts


def _came_true(results: Sequence[PopulationResult]) -> Chart:
    return BarChart(
        name="precision",
        title="Predicted pairs who did write together",
        caption="Each bar is the column “came true”. The study protocol's are long because half of its pairs are "
        "links, repeats included. The forward protocol's are what to expect in life.",
        x_label="Share of the predicted pairs",
        categories=[TITLES[name] for name in results[0].study],
        series={
            f"{protocol} protocol" + (f", {one.population}" if len(results) > 1 else ""): [
                scores.came_true for scores in by_classifier.values()
            ]
            for one in results
            for protocol, _, by_classifier in one.by_protocol()
        },
    )


def _importance(results: Sequence[PopulationResult]) -> Chart:
    shares = results[0].importance
    features = sorted(shares, key=lambda name: -shares[name])
    return BarChart(
        name="importance",
        title=IMPORTANCE_TITLE,
        caption="Which facts about a pair a random forest leans on most. The features overlap, so one can stand "
        "in for another: read the order loosely.",
        x_label="Share in a random forest",
        categories=[TITLES[name] for name in features],
        series={one.population: [one.importance[name] for name in features] for one in results},
    )


def _roc(result: PopulationResult, protocol: str, suffix: str) -> Chart:
    return LineChart(
        name=f"roc-{protocol}{suffix}",
        title=f"ROC curves, {protocol} protocol: {result.population}",
        caption="Going down each classifier's list, the links found against the other pairs taken with them. "
        "The area under a curve is its AUC, in brackets: 0.5 is guessing and 1 is perfect.",
        x_label="Share of the other pairs taken (false positive rate)",
        y_label="Share of the links found (true positive rate)",
        lines=[
            Line(f"{TITLES.get(name, name)} ({scores.auc:.2f})", scores.roc.x, scores.roc.y)
            for of_protocol, _, name, scores in result.scored()
            if of_protocol == protocol
        ],
        diagonal="Guessing",
    )


def _auc_lost(result: PopulationResult, suffix: str) -> Chart:
    best = max(result.study, key=lambda name: result.study[name].auc)
    losses = result.study[best].importance
    features = sorted(losses, key=lambda name: -losses[name])
    return BarChart(
        name=f"auc-lost{suffix}",
        title=f"{TITLES[best]}'s features: {result.population}",
        caption="How much worse the classifier ranks pairs without each feature. One that others can stand in for "
        "loses little.",
        x_label="AUC lost when the feature is shuffled",
        categories=[TITLES[name] for name in features],
        series={
            f"{protocol} protocol": [by_classifier[best].importance[name] for name in features]
            for protocol, _, by_classifier in result.by_protocol()
        },
    )
