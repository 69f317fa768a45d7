from fastapi import APIRouter, Response

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, respond
from app.features.calls.models import Partners, PartnersRequest, Team, TeamRequest
from app.features.calls.partners import partners
from app.features.calls.team import team

router = APIRouter()


@router.post("/partners", response_model=Partners, responses=DOWNLOADS)
def find_partners(workspace: CurrentWorkspace, request: PartnersRequest, download: AsFile) -> Response:
    """People by their fit to a call's keywords or text, with the papers as evidence."""
    return respond(partners(workspace, request), download, "partners")


@router.post("/team", response_model=Team, responses=DOWNLOADS)
def build_team(workspace: CurrentWorkspace, request: TeamRequest, download: AsFile) -> Response:
    """A team around fixed members that covers a call's topics within limits, or why there is none."""
    return respond(team(workspace, request), download, "team")
