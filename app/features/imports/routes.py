import shutil
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from starlette.datastructures import UploadFile

from app.api.dependencies import WRITES, CurrentWorkspace, JobQueue, accepted, respond
from app.contracts.answers import LINES_TYPE
from app.contracts.errors import RequestError
from app.contracts.jobs import Job
from app.contracts.totals import Stats
from app.features.imports import use_cases
from app.features.imports.export import export_records
from app.features.imports.models import (
    Imports,
    LoadOptions,
    LoadReport,
    LoadRequest,
    Removal,
    Removed,
    RemoveImport,
)
from app.jobs.uploads import keep_uploads
from app.workspace.stats import stats

MAX_FILES = 10_000
FILES = {"type": "array", "items": {"type": "string", "format": "binary"}, "minItems": 1}
FORM = {"type": "object", "properties": {"files": FILES}, "required": ["files"]}
ImportId = Annotated[str, Path(description="As GET /imports lists it")]
router = APIRouter()
JOB_RESULTS = [LoadReport, Removed, Stats]


@router.get("/stats", response_model=Stats)
def get_stats(workspace: CurrentWorkspace) -> Response:
    """Totals, years and coverage of the data version being served."""
    return respond(stats(workspace))


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {LINES_TYPE: {}}}})
def export_papers(workspace: CurrentWorkspace) -> Response:
    """Every paper as a native record, one a line."""
    headers = {"Content-Disposition": 'attachment; filename="papers.jsonl"'}
    return StreamingResponse(export_records(workspace), media_type=LINES_TYPE, headers=headers)


@router.get("/imports", response_model=Imports)
def list_imports(workspace: CurrentWorkspace) -> Response:
    """The imports that the ledger holds, each with its load report."""
    return respond(use_cases.list_imports(workspace))


# The form is read here, not by FastAPI, so that a refusal comes before the upload and not after it.
@router.post(
    "/imports",
    status_code=202,
    response_model=Job,
    dependencies=WRITES,
    openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": FORM}}}},
)
async def start_import(
    workspace: CurrentWorkspace, jobs: JobQueue, request: Request, options: Annotated[LoadOptions, Query()]
) -> Response:
    """Load files of any format, mixed freely. The job's result is the load report. The files are not kept."""
    jobs.check_room()
    folder = workspace.new_upload_folder()
    try:
        async with request.form(max_files=MAX_FILES) as form:
            files = [
                (one.filename or "", one.file) for _, one in form.multi_items() if isinstance(one, UploadFile)
            ]
            if not files:
                raise RequestError("No file was sent. Send multipart/form-data with one or more `files`.")
            await run_in_threadpool(keep_uploads, files, folder)
        load = LoadRequest(paths=[folder], **dict(options))
        return accepted(
            jobs.start("load", "Import", use_cases.load_upload, load, changes_data=True, upload=folder)
        )
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


@router.get("/imports/{import_id}/removal", response_model=Removal)
def preview_removal(workspace: CurrentWorkspace, import_id: ImportId) -> Response:
    """How many papers and authors would go with an import. It takes about as long as the removal."""
    return respond(use_cases.preview_removal(workspace, RemoveImport(import_id=import_id)))


@router.delete("/imports/{import_id}", status_code=202, response_model=Job, dependencies=WRITES)
def remove_import(workspace: CurrentWorkspace, jobs: JobQueue, import_id: ImportId) -> Response:
    """Delete an import's records from the ledger and the graph."""
    request = RemoveImport(import_id=import_id)
    use_cases.check_import(workspace.writer.ledger.manifest(), request)
    return accepted(
        jobs.start("remove", "Remove an import", use_cases.remove_import, request, changes_data=True)
    )
