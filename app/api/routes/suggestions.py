from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response
from fastapi.concurrency import run_in_threadpool

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, JobQueue, accepted, narrowed, respond
from app.services.advice import pair, suggestions
from app.services.models.jobs import Job
from app.services.models.pair import Pair, PairRequest
from app.services.models.requests import Download
from app.services.models.suggestions import (
    LINES_TYPE,
    ListOptions,
    Suggestions,
    SuggestManyRequest,
    SuggestRequest,
)

router = APIRouter(tags=["suggestions"])
LINES: dict[int | str, dict[str, Any]] = {200: {"content": {LINES_TYPE: {}, **DOWNLOADS[200]["content"]}}}


class SuggestQuery(Download, ListOptions):
    pass


class PairQuery(Download, PairRequest):
    pass


@router.get("/authors/{id:path}/suggestions", response_model=Suggestions, responses=DOWNLOADS)
async def get_suggestions(
    workspace: CurrentWorkspace,
    id: Annotated[str, Path(description="An id, an ORCID or an unambiguous name", examples=["r1042"])],
    query: Annotated[SuggestQuery, Query()],
) -> Response:
    """Whom this person is likely to work with for the first time. Filters apply before the cut."""
    request = narrowed(SuggestRequest, query, author=id)
    # Handing a list to a thread and back takes longer than making it, once all that it needs is built.
    if query.format == "json" and (answer := suggestions.suggest_at_once(workspace, request)):
        return respond(answer)
    return await run_in_threadpool(
        lambda: respond(suggestions.suggest(workspace, request), query, "suggestions")
    )


@router.post("/suggestions", response_class=Response, responses=LINES)
def suggest_for_list(
    workspace: CurrentWorkspace, request: SuggestManyRequest, download: Annotated[Download, Query()]
) -> Response:
    """JSON Lines: for each entry its suggestions, or `query`, `error` and `candidates` if it is no one person."""
    return respond(suggestions.suggest_many(workspace, request), download, "suggestions")


@router.post("/suggestions/everyone", status_code=202, response_model=Job)
def start_suggestions_for_everyone(
    workspace: CurrentWorkspace, jobs: JobQueue, request: ListOptions
) -> Response:
    """The list of everyone who published in the period. The job's file suggestions.csv holds the rows."""
    workspace.snapshot().period(request.years)
    return accepted(
        jobs.start("suggest", "Suggestions for everyone", suggestions.suggest_everyone_to_files, request)
    )


@router.get("/pair", response_model=Pair, responses=DOWNLOADS)
def get_pair(workspace: CurrentWorkspace, query: Annotated[PairQuery, Query()]) -> Response:
    """Every score of two people, MAA's parts, the evidence, and why `b` is or is not on the list of `a`."""
    return respond(pair.pair(workspace, narrowed(PairRequest, query)), query, "pair")
