from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, narrowed, respond
from app.contracts.requests import Download
from app.features.map import use_cases
from app.features.map.models import FieldMap, MapRequest

router = APIRouter()


class MapQuery(Download, MapRequest):
    pass


@router.get("/map", response_model=FieldMap, responses=DOWNLOADS)
def get_map(workspace: CurrentWorkspace, query: Annotated[MapQuery, Query()]) -> Response:
    """The field's research communities, what sets each apart, and the ties and gaps between them."""
    return respond(use_cases.field_map(workspace, narrowed(MapRequest, query)), query, "map")
