from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, narrowed, respond
from app.contracts.requests import Download
from app.features.bridges import use_cases
from app.features.bridges.models import Bridges, BridgesRequest

router = APIRouter()


class BridgesQuery(Download, BridgesRequest):
    pass


@router.get("/bridges", response_model=Bridges, responses=DOWNLOADS)
def get_bridges(workspace: CurrentWorkspace, query: Annotated[BridgesQuery, Query()]) -> Response:
    """The likeliest new pairs, overall or between groups, with totals by group."""
    return respond(use_cases.bridges(workspace, narrowed(BridgesRequest, query)), query, "bridges")
