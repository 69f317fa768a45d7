from fastapi import APIRouter, Response

from app.api.dependencies import WRITES, JobQueue, accepted
from app.contracts.jobs import Job
from app.contracts.requests import Request as NoOptions
from app.features.backups import use_cases

router = APIRouter()


@router.post("/rebuild", status_code=202, response_model=Job, dependencies=WRITES)
def rebuild(jobs: JobQueue) -> Response:
    """Build the graph again from the ledger, which repairs edits made by hand."""
    return accepted(jobs.start("rebuild", "Rebuild", use_cases.rebuild, NoOptions(), changes_data=True))
