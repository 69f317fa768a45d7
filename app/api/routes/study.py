from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.services.models.evaluation import EvaluateRequest
from app.services.models.jobs import Job
from app.services.models.preparation import PrepareRequest
from app.services.models.study import StudyRequest
from app.services.models.sweep import SweepRequest
from app.services.studies import evaluation, study, sweep
from app.services.studies.periods import train_and_test
from app.services.studies.preparation import prepare

router = APIRouter(tags=["multiplex study"])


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
