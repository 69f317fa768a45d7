"""Evaluates every method on the Core's candidate pairs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from app.contracts.methods import METHOD_TITLES
from app.core.evaluation import core_pairs as evaluation
from app.core.evaluation.metrics import Ranking
from app.core.evaluation.split import Split
from app.core.layers.network import LAYER_NAMES, Network
from app.core.scores.eta import DEFAULT_ETA, format_eta
from app.core.scores.registry import METHODS, MultiplexAdamicAdar, Scorer, make_scorer
from app.features.multiplex.models.evaluation import (
    EvaluateRequest,
    Evaluation,
    LayerSize,
    MethodResult,
    SplitRequest,
    TriadResult,
)
from app.output.curves import thinned_curve
from app.workspace.cluster import block_map
from app.workspace.periods import train_and_test
from app.workspace.scoring import (
    empty_layer_notes,
    eta_of,
    network_of,
    require_layers,
)
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace


def split_of(snapshot: Snapshot, request: SplitRequest) -> Split:
    train, test = train_and_test(snapshot, request.train, request.test)
    return Split(network_of(snapshot, train, request.max_team_size, request.venues), test, request.k_min)


def split_facts(split: Split) -> dict[str, Any]:
    return {
        "train": str(split.train.period),
        "test": str(split.test.period),
        "k_min": split.k_min,
        "authors": split.train.node_count,
        "core": len(split.core),
        "candidate_pairs": split.candidate_count,
        "new_links": split.new_link_count,
        "base_rate": split.new_link_count / split.candidate_count,
    }


def layer_notes(network: Network, layers: Sequence[str]) -> list[str]:
    return [f"{note} It adds nothing to any score." for note in empty_layer_notes(network, layers)]


def evaluate(workspace: Workspace, request: EvaluateRequest) -> Evaluation:
    return evaluate_snapshot(workspace, workspace.snapshot(), request)


def evaluate_snapshot(workspace: Workspace, snapshot: Snapshot, request: EvaluateRequest) -> Evaluation:
    workspace.progress("Building the layers", 0, 0)
    split = split_of(snapshot, request)
    network = split.train
    eta = eta_of(request.eta)
    scorers: dict[str, Scorer] = {}
    for method in request.methods or METHODS:
        if method == "ranker":
            from app.workspace.ranker import ranker_scorer

            scorers[method] = ranker_scorer(snapshot, network.period, workspace.progress)
        else:
            scorers[method] = make_scorer(method, network, eta)
        if request.methods or method == "maa":
            require_layers(network, scorers[method].layers, method)
    with block_map(workspace.settings) as map_blocks:
        rankings = evaluation.evaluate(split, scorers, map_blocks, workspace.progress)
    used = {layer for scorer in scorers.values() for layer in scorer.layers}
    notes = layer_notes(network, [code for code in LAYER_NAMES if code in used])
    if "ranker" in scorers and (request.venues or request.max_team_size):
        notes.append(
            "The ranker learns from the papers that suggestions use, whatever the venue or team size here."
        )
    return Evaluation(
        **split_facts(split),
        eta=eta,
        methods={method: _result(method, ranking) for method, ranking in rankings.items()},
        layers={code: _size(network, code) for code in LAYER_NAMES if code in DEFAULT_ETA or code in used},
        triads=_triads(split, scorers.get("maa")),
        notes=notes,
        provenance=snapshot.provenance(
            request, network.period, eta=format_eta(eta), max_team_size=network.max_team_size
        ),
    )


def _result(method: str, ranking: Ranking) -> MethodResult:
    worst, best = ranking.auc_bounds
    return MethodResult(
        title=METHOD_TITLES[method],
        precision=ranking.precision,
        auc=ranking.auc,
        auc_worst=worst,
        auc_best=best,
        average_precision=ranking.average_precision,
        precision_interval=ranking.precision_interval,
        auc_interval=ranking.auc_interval,
        average_precision_interval=ranking.average_precision_interval,
        roc=thinned_curve(*ranking.roc_curve()),
        precision_recall=thinned_curve(*ranking.precision_recall_curve()),
    )


def _size(network: Network, code: str) -> LayerSize:
    layer = network.layer(code)
    return LayerSize(
        name=LAYER_NAMES[code],
        linked_authors=int(np.count_nonzero(layer.degrees)),
        links=int(layer.degrees.sum()) // 2,
        mean_degree=layer.mean_degree,
    )


def _triads(split: Split, scorer: Scorer | None) -> dict[str, TriadResult]:
    if not isinstance(scorer, MultiplexAdamicAdar):
        return {}
    return {
        left + right: TriadResult(
            name=f"{LAYER_NAMES[left]} {'twice' if left == right else f'and {LAYER_NAMES[right]}'}",
            score_share=share.of_score,
            link_share=share.of_links,
        )
        for (left, right), share in evaluation.triad_shares(split, scorer).items()
    }
