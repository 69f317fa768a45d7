from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from app.api.dependencies import DOWNLOADS, WRITES, CurrentWorkspace, JobQueue, accepted, respond
from app.services.data import corrections, duplicates
from app.services.models.corrections import Changes, Corrections
from app.services.models.duplicates import Duplicates, DuplicatesRequest
from app.services.models.jobs import Job
from app.services.models.requests import Download

router = APIRouter(tags=["corrections"])


class DuplicatesQuery(Download, DuplicatesRequest):
    pass


@router.get("/duplicates", response_model=Duplicates, responses=DOWNLOADS)
def list_duplicates(workspace: CurrentWorkspace, query: Annotated[DuplicatesQuery, Query()]) -> Response:
    """Pairs of authors who may be one person, the likeliest first."""
    return respond(duplicates.likely_duplicates(workspace, query), query, "duplicates")


@router.get("/corrections", response_model=Corrections, responses=DOWNLOADS)
def list_corrections(workspace: CurrentWorkspace, query: Annotated[Download, Query()]) -> Response:
    """The corrections in force."""
    return respond(corrections.list_corrections(workspace, query), query, "corrections")


@router.post("/corrections", status_code=202, response_model=Job, dependencies=WRITES)
def make_corrections(workspace: CurrentWorkspace, jobs: JobQueue, changes: Changes) -> Response:
    """Make or undo any number of corrections in one step. They outlive later loads."""
    corrections.check_changes(workspace, changes)
    return accepted(jobs.start("correct", "Corrections", corrections.correct, changes, changes_data=True))


@router.delete("/corrections/{id}", status_code=202, response_model=Job, dependencies=WRITES)
def undo_correction(
    workspace: CurrentWorkspace,
    jobs: JobQueue,
    id: Annotated[int, Path(description="As GET /corrections lists it")],
) -> Response:
    """Take one correction back."""
    return make_corrections(workspace, jobs, Changes(undo=[id]))
