from typing import Annotated

from fastapi import APIRouter, Query, Response, UploadFile

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, JobQueue, accepted, respond
from app.contracts.jobs import Job
from app.directory.prose import MAX_FILE_BYTES, prose_of
from app.features.calls import encoding
from app.features.calls.models import (
    CallText,
    Encoding,
    EncodingRequest,
    Partners,
    PartnersRequest,
    Team,
    TeamRequest,
)
from app.features.calls.partners import partners
from app.features.calls.team import team

router = APIRouter()
JOB_RESULTS = [Encoding]


@router.post("/partners", response_model=Partners, responses=DOWNLOADS)
def find_partners(workspace: CurrentWorkspace, request: PartnersRequest, download: AsFile) -> Response:
    """People by their fit to a call's keywords or text, with the papers as evidence."""
    return respond(partners(workspace, request), download, "partners")


@router.post("/team", response_model=Team, responses=DOWNLOADS)
def build_team(workspace: CurrentWorkspace, request: TeamRequest, download: AsFile) -> Response:
    """A team around fixed members that covers a call's topics within limits, or why there is none."""
    return respond(team(workspace, request), download, "team")


@router.post("/call-text")
def read_call(file: UploadFile) -> CallText:
    """The text of a call that is saved as PDF, Word or plain text. Nothing is kept."""
    return CallText(text=prose_of(file.file.read(MAX_FILE_BYTES + 1)))


@router.get("/encoding", response_model=Encoding)
def get_encoding(workspace: CurrentWorkspace, request: Annotated[EncodingRequest, Query()]) -> Response:
    """How many papers a search by text would first have to encode."""
    return respond(encoding.status(workspace, request))


@router.post("/encoding", status_code=202, response_model=Job)
def start_encoding(workspace: CurrentWorkspace, jobs: JobQueue, request: EncodingRequest) -> Response:
    """Encode the loaded papers, with progress, so that the first search by text need not."""
    workspace.snapshot().period(request.years)
    return accepted(jobs.start("encode", "Encoding papers", encoding.encode, request))
