"""The whole multiplex study: its preparation, then an evaluation and a sweep at each k_min."""

from app.contracts.requests import PaperChoice
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.features.multiplex.evaluation import evaluate_snapshot
from app.features.multiplex.models.evaluation import EvaluateRequest
from app.features.multiplex.models.study import CoreStudy, Study, StudyRequest
from app.features.multiplex.models.sweep import GridChoice, SweepRequest
from app.features.multiplex.preparation import preparation_of
from app.features.multiplex.sweep import grid_of, sweep_snapshot
from app.workspace.periods import train_and_test
from app.workspace.workspace import Workspace


def study(workspace: Workspace, request: StudyRequest) -> Study:
    snapshot = workspace.snapshot()
    train, test = train_and_test(snapshot, request.train, request.test)
    grid_of(request)
    cores: list[CoreStudy] = []
    notes = []
    for k_min in sorted(set(request.k_min)):
        split = request.model_dump(include=set(PaperChoice.model_fields))
        split |= {"train": str(train), "test": str(test), "k_min": k_min}
        grid = request.model_dump(include=set(GridChoice.model_fields))
        try:
            evaluation = evaluate_snapshot(workspace, snapshot, EvaluateRequest(**split, eta=request.eta))
        except MethodError as error:
            if not cores:
                raise
            notes.append(f"There are no results for a Core of {k_min}+ co-authors. {error}")
            continue
        sweep = sweep_snapshot(workspace, snapshot, SweepRequest(**split, **grid))
        cores.append(CoreStudy(evaluation=evaluation, sweep=sweep))
    workspace.progress("Measuring windows", 0, 0)
    settled = cores[0].evaluation.provenance.parameters | {"k_min": request.k_min}
    return Study(
        preparation=preparation_of(snapshot, request, Period(train.first, snapshot.period().last), train),
        cores=cores,
        notes=notes,
        provenance=snapshot.provenance(request, train, None, **settled),
    )
