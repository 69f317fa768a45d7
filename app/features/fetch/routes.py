from fastapi import APIRouter, Response

from app.api.dependencies import WRITES, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.fetch import use_cases
from app.features.fetch.models import FetchRequest, WorkCount
from app.features.fetch.selection import Selection

router = APIRouter()
JOB_RESULTS = [WorkCount]


@router.post("/fetch/openalex", status_code=202, response_model=Job, dependencies=WRITES)
def fetch_openalex(jobs: JobQueue, request: FetchRequest) -> Response:
    """Fetch and load works from OpenAlex. The job's result is the load report, or with `count` their number."""
    Selection(request)  # refuses a bad id now, and not in the job
    return accepted(
        jobs.start("fetch", "Fetch from OpenAlex", use_cases.fetch, request, changes_data=not request.count)
    )
