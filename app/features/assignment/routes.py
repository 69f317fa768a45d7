from fastapi import APIRouter, Response, UploadFile

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.directory.prose import MAX_FILE_BYTES
from app.features.assignment import use_cases
from app.features.assignment.files import proposals_text
from app.features.assignment.models import Assignments, AssignRequest, ProposalsText
from app.features.assignment.proposals import proposals_in

router = APIRouter()
JOB_RESULTS = [Assignments]


@router.post("/proposals")
def read_proposals(files: list[UploadFile]) -> ProposalsText:
    """Turn spreadsheets and PDF, Word or text files into one table of proposals. Nothing is kept."""
    contents = ((one.filename or "proposal", one.file.read(MAX_FILE_BYTES + 1)) for one in files)
    return ProposalsText(text=proposals_text(contents))


@router.post("/assign", status_code=202, response_model=Job)
def start_assignment(workspace: CurrentWorkspace, jobs: JobQueue, request: AssignRequest) -> Response:
    """Assign reviewers to a round. The job's report keeps ids, titles and applicants until it is deleted."""
    workspace.snapshot().period(request.years)
    proposals_in(request.proposals)
    return accepted(jobs.start("assign", "Assignment", use_cases.assign, request, confidential=True))
