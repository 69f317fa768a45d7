from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, respond
from app.contracts.requests import Download
from app.features.duplicates import use_cases
from app.features.duplicates.models import Duplicates, DuplicatesRequest

router = APIRouter()


class DuplicatesQuery(Download, DuplicatesRequest):
    pass


@router.get("/duplicates", response_model=Duplicates, responses=DOWNLOADS)
def list_duplicates(workspace: CurrentWorkspace, query: Annotated[DuplicatesQuery, Query()]) -> Response:
    """Pairs of authors who may be one person, the likeliest first."""
    return respond(use_cases.likely_duplicates(workspace, query), query, "duplicates")
