from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from app.api.dependencies import JobQueue, require_writer
from app.api.job_results import JobWithResult
from app.contracts.jobs import Job, JobList
from app.contracts.requests import Paging

JobId = Annotated[str, Path(description="As the 202 answer gave it", examples=["5c1e0b7a9d3f4e62"])]
router = APIRouter(tags=["jobs"])


@router.get("/jobs")
def list_jobs(jobs: JobQueue, paging: Annotated[Paging, Query()]) -> JobList:
    """Jobs that are waiting, running or recently finished."""
    return jobs.page(paging)


@router.get("/jobs/{job_id}", responses={200: {"model": JobWithResult}})
def get_job(jobs: JobQueue, job_id: JobId) -> Job:
    """A job's progress and, once it is done, its result."""
    return jobs.get(job_id)


@router.delete("/jobs/{job_id}")
async def cancel_job(
    jobs: JobQueue,
    job_id: JobId,
    request: Request,
    forget: Annotated[bool, Query(description="Also delete the job and its report")] = False,
) -> Job:
    """Stop a job. One that changes data needs a write key, and runs to its end once its change is saved."""
    if jobs.find(job_id).changes_data:
        await require_writer(request)
    return await run_in_threadpool(jobs.cancel, job_id, forget=forget)


@router.get(
    "/jobs/{job_id}/files/{name}", response_class=FileResponse, responses={200: {"content": {"*/*": {}}}}
)
def get_job_file(
    jobs: JobQueue,
    job_id: JobId,
    name: Annotated[str, Path(description="One of the job's `files`", examples=["report.html"])],
) -> FileResponse:
    """One of a finished job's tables or figures, or its `report.html`."""
    return FileResponse(jobs.file(job_id, name), filename=name, content_disposition_type="inline")
