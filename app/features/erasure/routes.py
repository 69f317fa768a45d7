from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import WRITES, CurrentWorkspace, JobQueue, accepted, respond
from app.contracts.jobs import Job
from app.features.erasure import use_cases
from app.features.erasure.models import Erased, EraseRequest, ErasurePlan, ErasureQuery

router = APIRouter()
JOB_RESULTS = [Erased]


@router.get("/erasure", response_model=ErasurePlan)
def plan_erasure(workspace: CurrentWorkspace, query: Annotated[ErasureQuery, Query()]) -> Response:
    """What erasing a person would do, and what it cannot reach."""
    return respond(use_cases.plan(workspace, query))


@router.post("/erasure", status_code=202, response_model=Job, dependencies=WRITES)
def erase(workspace: CurrentWorkspace, jobs: JobQueue, request: EraseRequest) -> Response:
    """Erase a person for good. Their papers stay for their co-authors."""
    by_id = use_cases.confirmed(workspace, request)
    return accepted(
        jobs.start("erase", "Erase a person", use_cases.erase, by_id, changes_data=True, confidential=True)
    )
