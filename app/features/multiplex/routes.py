from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.multiplex import evaluation, study, sweep
from app.features.multiplex.models.evaluation import EvaluateRequest, Evaluation
from app.features.multiplex.models.preparation import Preparation, PrepareRequest
from app.features.multiplex.models.study import Study, StudyRequest
from app.features.multiplex.models.sweep import Sweep, SweepRequest
from app.features.multiplex.preparation import prepare
from app.workspace.periods import train_and_test

router = APIRouter()
JOB_RESULTS = [Evaluation, Sweep, Preparation, Study]


@router.post("/evaluate", status_code=202, response_model=Job)
def start_evaluation(workspace: CurrentWorkspace, jobs: JobQueue, request: EvaluateRequest) -> Response:
    """Precision, AUC and curves of each method over every candidate pair of the Core."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    return accepted(jobs.start("evaluate", "Evaluation", evaluation.evaluate, request))


@router.post("/sweep", status_code=202, response_model=Job)
def start_sweep(workspace: CurrentWorkspace, jobs: JobQueue, request: SweepRequest) -> Response:
    """MAA's precision and AUC at every η of a grid, and the η tuned on earlier years."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    sweep.grid_of(request)
    return accepted(jobs.start("sweep", "Sweep of η", sweep.sweep, request))


@router.post("/prepare", status_code=202, response_model=Job)
def start_preparation(workspace: CurrentWorkspace, jobs: JobQueue, request: PrepareRequest) -> Response:
    """Network size and giant component by window, a recommended window, and the top keywords and venues."""
    workspace.snapshot().period(request.years)
    return accepted(jobs.start("prepare", "Choice of window", prepare, request))


@router.post("/study", status_code=202, response_model=Job)
def start_study(workspace: CurrentWorkspace, jobs: JobQueue, request: StudyRequest) -> Response:
    """The preparation, then an evaluation and a sweep at each k_min, in one report."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    sweep.grid_of(request)
    return accepted(jobs.start("study", "Multiplex study", study.study, request))
