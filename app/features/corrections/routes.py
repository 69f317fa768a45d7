from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from app.api.dependencies import DOWNLOADS, WRITES, CurrentWorkspace, JobQueue, accepted, respond
from app.contracts.jobs import Job
from app.contracts.requests import Download
from app.features.corrections import use_cases
from app.features.corrections.models import Changes, Corrected, Corrections

router = APIRouter()
JOB_RESULTS = [Corrected]


@router.get("/corrections", response_model=Corrections, responses=DOWNLOADS)
def list_corrections(workspace: CurrentWorkspace, query: Annotated[Download, Query()]) -> Response:
    """The corrections in force."""
    return respond(use_cases.list_corrections(workspace, query), query, "corrections")


@router.post("/corrections", status_code=202, response_model=Job, dependencies=WRITES)
def make_corrections(workspace: CurrentWorkspace, jobs: JobQueue, changes: Changes) -> Response:
    """Make or undo any number of corrections in one step. They outlive later loads."""
    use_cases.check_changes(workspace, changes)
    return accepted(jobs.start("correct", "Corrections", use_cases.correct, changes, changes_data=True))


@router.delete("/corrections/{id}", status_code=202, response_model=Job, dependencies=WRITES)
def undo_correction(
    workspace: CurrentWorkspace,
    jobs: JobQueue,
    id: Annotated[int, Path(description="As GET /corrections lists it")],
) -> Response:
    """Take one correction back."""
    return make_corrections(workspace, jobs, Changes(undo=[id]))
