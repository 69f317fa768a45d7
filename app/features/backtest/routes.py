from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.backtest import use_cases
from app.features.backtest.models import Backtest, BacktestRequest
from app.workspace.periods import train_and_test

router = APIRouter()
JOB_RESULTS = [Backtest]


@router.post("/backtest", status_code=202, response_model=Job)
def start_backtest(workspace: CurrentWorkspace, jobs: JobQueue, request: BacktestRequest) -> Response:
    """How many of each method's suggestions at the end of the training years came true in the test years."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    return accepted(jobs.start("backtest", "Back-test", use_cases.backtest, request))
