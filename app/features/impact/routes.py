from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.impact import use_cases
from app.features.impact.models import Impact, ImpactRequest
from app.workspace.periods import train_and_test

router = APIRouter()
JOB_RESULTS = [Impact]


@router.post("/impact", status_code=202, response_model=Job)
def start_impact(workspace: CurrentWorkspace, jobs: JobQueue, request: ImpactRequest) -> Response:
    """A cohort's new ties in the test years, against the forecast and against matched cohorts."""
    train_and_test(workspace.snapshot(), request.train, request.test)
    return accepted(jobs.start("impact", "Impact of a programme", use_cases.impact, request))
