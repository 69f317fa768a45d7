from fastapi import APIRouter, Response

from app.api.dependencies import WRITES, JobQueue, accepted
from app.contracts.jobs import Job
from app.contracts.requests import Request as NoOptions
from app.features.backups import use_cases
from app.features.backups.models import Recovered

router = APIRouter()
JOB_RESULTS = [Recovered]


@router.post("/rebuild", status_code=202, response_model=Job, dependencies=WRITES)
def rebuild(jobs: JobQueue) -> Response:
    """Build the graph again from the ledger, which repairs edits made by hand."""
    return accepted(jobs.start("rebuild", "Rebuild", use_cases.rebuild, NoOptions(), changes_data=True))


@router.post("/recover", status_code=202, response_model=Job, dependencies=WRITES)
def recover(jobs: JobQueue) -> Response:
    """Make a new ledger from the graph, when the ledger is lost and there is no backup."""
    return accepted(jobs.start("recover", "Recover", use_cases.recover, NoOptions(), changes_data=True))
