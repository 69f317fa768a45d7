from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.services.models.backtest import BacktestRequest
from app.services.models.jobs import Job
from app.services.studies import backtest
from app.services.studies.periods import train_and_test

router = APIRouter(tags=["back-test"])


@router.post("/backtest", status_code=202, response_model=Job)
def start_backtest(workspace: CurrentWorkspace, jobs: JobQueue, request: BacktestRequest) -> Response:
    """How many of each method's suggestions at the end of the training years came true in the test years."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    return accepted(jobs.start("backtest", "Back-test", backtest.backtest, request))
