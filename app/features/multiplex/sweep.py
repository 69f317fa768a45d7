"""Sweeps MAA's weights, and tunes them without a look at the test years."""

import re
from collections.abc import Sequence

from app.core.errors import MethodError
from app.core.evaluation import sweep as core
from app.core.evaluation.split import Split
from app.core.layers.network import LAYER_NAMES
from app.core.scores.eta import DEFAULT_ETA, Eta
from app.features.multiplex.evaluation import layer_notes, split_facts, split_of
from app.features.multiplex.models.sweep import GridChoice, Objective, Sweep, SweepPoint, SweepRequest, Tuning
from app.workspace.cluster import block_map
from app.workspace.scoring import require_layers
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace


def grid_of(request: GridChoice) -> list[Eta]:
    return core.simplex(request.step, re.findall(r"[^,;\s]+", request.layers.lower()))


def sweep(workspace: Workspace, request: SweepRequest) -> Sweep:
    return sweep_snapshot(workspace, workspace.snapshot(), request)


def sweep_snapshot(workspace: Workspace, snapshot: Snapshot, request: SweepRequest) -> Sweep:
    grid = grid_of(request)
    layers = [layer for layer in LAYER_NAMES if any(eta.get(layer) for eta in grid)]
    workspace.progress("Building the layers", 0, 0)
    split = split_of(snapshot, request)
    require_layers(split.train, layers, "maa")
    *points, default = _swept(workspace, split, [*grid, DEFAULT_ETA])
    notes, tuning = layer_notes(split.train, layers), None
    if request.tune:
        try:
            tuning = _tune(workspace, split, points, request.objective)
        except MethodError as error:
            notes.append(f"η could not be tuned within {split.train.period}. {error}")
    return Sweep(
        **split_facts(split),
        layers=layers,
        objective=request.objective,
        points=list(map(_shown, points)),
        best=_shown(core.best_point(points, request.objective)),
        default=_shown(default),
        tuning=tuning,
        notes=notes,
        provenance=snapshot.provenance(
            request, split.train.period, "maa", max_team_size=split.train.max_team_size
        ),
    )


def _swept(workspace: Workspace, split: Split, etas: Sequence[Eta]) -> list[core.Point]:
    with block_map(workspace.settings) as map_blocks:
        return core.sweep(split, etas, map_blocks, workspace.progress)


def _tune(workspace: Workspace, split: Split, later: Sequence[core.Point], objective: Objective) -> Tuning:
    earlier = core.earlier_split(split)
    points = _swept(workspace, earlier, [point.eta for point in later])
    chosen = core.best_point(points, objective)
    return Tuning(
        train=str(earlier.train.period),
        test=str(earlier.test.period),
        new_links=earlier.new_link_count,
        eta=_shown(chosen).eta_text,
        earlier=_shown(chosen),
        later=_shown(later[points.index(chosen)]),
    )


def _shown(point: core.Point) -> SweepPoint:
    return SweepPoint(**point._asdict())
