from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.services.models.backtest import BacktestRequest
from app.services.models.jobs import Job
from app.services.studies import backtest

router = APIRouter(tags=["back-test"])


@router.post("/backtest", status_code=202, response_model=Job)
def start_backtest(workspace: CurrentWorkspace, jobs: JobQueue, request: BacktestRequest) -> Response:
    """How many of each method's suggestions at the end of the training years came true in the test years."""
    backtest.periods_of(workspace.snapshot(), request)
    return accepted(jobs.start("backtest", "Back-test", backtest.backtest, request))
