from typing import Annotated, Any, get_args

from fastapi import APIRouter, Path, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, JobQueue, accepted, narrowed, respond
from app.contracts.answers import LINES_TYPE
from app.contracts.jobs import Job
from app.contracts.methods import METHOD_TEXTS, MethodName
from app.contracts.requests import Download
from app.features.suggestions import use_cases
from app.features.suggestions.models import (
    EveryonesLists,
    ListOptions,
    Method,
    Methods,
    Suggestions,
    SuggestManyRequest,
    SuggestRequest,
)

router = APIRouter()
JOB_RESULTS = [EveryonesLists]
LINES: dict[int | str, dict[str, Any]] = {200: {"content": {LINES_TYPE: {}, **DOWNLOADS[200]["content"]}}}


class SuggestQuery(Download, ListOptions):
    pass


@router.get("/methods")
def list_methods() -> Methods:
    """Every method's name, title and meaning."""
    return Methods(
        methods=[
            Method(name=name, title=title, description=description, suggests=name in get_args(MethodName))
            for name, (title, description) in METHOD_TEXTS.items()
        ]
    )


@router.get("/authors/{id:path}/suggestions", response_model=Suggestions, responses=DOWNLOADS)
def get_suggestions(
    workspace: CurrentWorkspace,
    id: Annotated[str, Path(description="An id, an ORCID or an unambiguous name", examples=["r1042"])],
    query: Annotated[SuggestQuery, Query()],
) -> Response:
    """Whom this person is likely to work with for the first time. Filters apply before the cut."""
    request = narrowed(SuggestRequest, query, author=id)
    return respond(use_cases.suggest(workspace, request), query, "suggestions")


@router.post("/suggestions", response_class=Response, responses=LINES)
def suggest_for_list(
    workspace: CurrentWorkspace, request: SuggestManyRequest, download: Annotated[Download, Query()]
) -> Response:
    """JSON Lines: for each entry its suggestions, or `query`, `error` and `candidates` if it is no one person."""
    return respond(use_cases.suggest_many(workspace, request), download, "suggestions")


@router.post("/suggestions/everyone", status_code=202, response_model=Job)
def start_suggestions_for_everyone(
    workspace: CurrentWorkspace, jobs: JobQueue, request: ListOptions
) -> Response:
    """The list of everyone who published in the period. The job's file suggestions.csv holds the rows."""
    workspace.snapshot().period(request.years)
    return accepted(
        jobs.start("suggest", "Suggestions for everyone", use_cases.suggest_everyone_to_files, request)
    )
