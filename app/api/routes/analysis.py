from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, narrowed, respond
from app.services.advice import bridges
from app.services.advice.network_files import NetworkExport
from app.services.advice.partners import partners
from app.services.advice.team import team
from app.services.conflicts import rules, screen
from app.services.models.bridges import Bridges, BridgesRequest
from app.services.models.calls import Partners, PartnersRequest, Team, TeamRequest
from app.services.models.conflicts import Conflicts, ConflictsRequest, Presets
from app.services.models.filters import FilterValues, FilterValuesRequest
from app.services.models.network_files import FILE_NAMES, NetworkFormat, NetworkRequest
from app.services.models.requests import Download
from app.services.people.filter_values import filter_values

router = APIRouter(tags=["analysis"])
AsFile = Annotated[Download, Query()]
NETWORK_TYPES = {
    "graphml": "application/graphml+xml",
    "json": "application/json",
    "txt": "text/tab-separated-values",
}
NETWORK_FILES: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind: {} for kind in NETWORK_TYPES.values()}}
}


class BridgesQuery(Download, BridgesRequest):
    pass


class NetworkQuery(NetworkRequest):
    format: NetworkFormat = Field("graphml", description="VOSviewer opens its JSON, or a map with a network")


@router.get("/filter-values", response_model=FilterValues)
def list_filter_values(
    workspace: CurrentWorkspace, query: Annotated[FilterValuesRequest, Query()]
) -> Response:
    """The countries, states, regions, institutions, areas or topics to filter by, the commonest first."""
    return respond(filter_values(workspace, query))


@router.post("/partners", response_model=Partners, responses=DOWNLOADS)
def find_partners(workspace: CurrentWorkspace, request: PartnersRequest, download: AsFile) -> Response:
    """People by their fit to a call's keywords or text, with the papers as evidence."""
    return respond(partners(workspace, request), download, "partners")


@router.post("/team", response_model=Team, responses=DOWNLOADS)
def build_team(workspace: CurrentWorkspace, request: TeamRequest, download: AsFile) -> Response:
    """A team around fixed members that covers a call's topics within limits, or why there is none."""
    return respond(team(workspace, request), download, "team")


@router.post("/conflicts", response_model=Conflicts, responses=DOWNLOADS)
def screen_conflicts(workspace: CurrentWorkspace, request: ConflictsRequest, download: AsFile) -> Response:
    """Conflicts of interest between reviewers and applicants as of a date, and what could not be checked."""
    return respond(screen.screen(workspace, request), download, "conflicts")


@router.get("/conflict-rules", response_model=Presets)
def list_conflict_rules() -> Response:
    """The preset rules. Their text can be edited and sent as a screen's `rules`."""
    return respond(rules.presets())


@router.get("/bridges", response_model=Bridges, responses=DOWNLOADS)
def get_bridges(workspace: CurrentWorkspace, query: Annotated[BridgesQuery, Query()]) -> Response:
    """The likeliest new pairs, overall or between groups, with totals by group."""
    return respond(bridges.bridges(workspace, narrowed(BridgesRequest, query)), query, "bridges")


@router.get("/network", response_class=Response, responses=NETWORK_FILES)
def export_network(workspace: CurrentWorkspace, query: Annotated[NetworkQuery, Query()]) -> Response:
    """The co-authorship or citation network, as GraphML or for VOSviewer."""
    name = FILE_NAMES[query.format]
    content = NetworkExport(workspace, narrowed(NetworkRequest, query)).file(query.format)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(content, media_type=NETWORK_TYPES[name.rpartition(".")[2]], headers=headers)
