"""What routes are given, and how they answer."""

from typing import Annotated, Any, TypeVar

from fastapi import Depends, Query, Request, Response
from starlette.convertors import PathConvertor, register_url_convertor

from app.contracts.answers import Answer
from app.contracts.errors import ReadOnlyError
from app.contracts.jobs import Job
from app.contracts.requests import Download
from app.contracts.requests import Request as UseCaseRequest
from app.jobs.queue import Jobs
from app.jobs.serving import ServingWorkspace
from app.output.spreadsheets import XLSX_TYPE, as_xlsx, csv_parts, table_of


class _AnyText(PathConvertor):
    regex = "(?s:.*)"  # an id may hold a line break


register_url_convertor("path", _AnyText())
API = "/api/v1"
R = TypeVar("R", bound=UseCaseRequest)


# These are async only so that FastAPI does not spend a thread on each.
async def _workspace(request: Request) -> ServingWorkspace:
    workspace: ServingWorkspace = request.app.state.workspace
    return workspace


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


async def require_writer(request: Request) -> None:
    if not request.state.may_write:
        raise ReadOnlyError("This changes data, which a read key may not do. Use a write key.")
    (await _workspace(request)).writer.require_writable()


CurrentWorkspace = Annotated[ServingWorkspace, Depends(_workspace)]
AsFile = Annotated[Download, Query()]
JobQueue = Annotated[Jobs, Depends(_jobs)]
# For a route's `dependencies`, where it changes data.
WRITES = [Depends(require_writer)]
# For a route's `responses`, where it takes `Download`.
DOWNLOADS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}, XLSX_TYPE: {}}}}


def narrowed(kind: type[R], query: UseCaseRequest, **more: Any) -> R:
    """The use case's request, from a query string that also holds `Download` and lacks the path's values."""
    return kind(**query.model_dump(include=set(kind.model_fields), exclude_unset=True), **more)


def respond(answer: Answer, download: Download | None = None, name: str = "collabcast") -> Response:
    """`name` is the file's, and must be the program's own text, never a user's."""
    if download is None or download.format == "json":
        return Response(b"".join(answer.json_parts()), media_type=answer.json_type)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{download.format}"'}
    if download.format == "xlsx":
        return Response(as_xlsx(answer), media_type=XLSX_TYPE, headers=headers)
    table = table_of(answer, download.table)
    return Response(b"".join(csv_parts(table, answer.provenance)), media_type="text/csv", headers=headers)


def accepted(job: Job) -> Response:
    return Response(job.model_dump_json(), 202, {"Location": job.url}, "application/json")
