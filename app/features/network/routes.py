from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from app.api.dependencies import CurrentWorkspace, narrowed
from app.features.network.models import FILE_NAMES, NetworkFormat, NetworkRequest
from app.features.network.use_cases import NetworkExport

router = APIRouter()


NETWORK_TYPES = {
    "graphml": "application/graphml+xml",
    "json": "application/json",
    "txt": "text/tab-separated-values",
}


NETWORK_FILES: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind: {} for kind in NETWORK_TYPES.values()}}
}


class NetworkQuery(NetworkRequest):
    format: NetworkFormat = Field("graphml", description="VOSviewer opens its JSON, or a map with a network")


@router.get("/network", response_class=Response, responses=NETWORK_FILES)
def export_network(workspace: CurrentWorkspace, query: Annotated[NetworkQuery, Query()]) -> Response:
    """The co-authorship or citation network, as GraphML or for VOSviewer."""
    name = FILE_NAMES[query.format]
    content = NetworkExport(workspace, narrowed(NetworkRequest, query)).file(query.format)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(content, media_type=NETWORK_TYPES[name.rpartition(".")[2]], headers=headers)
