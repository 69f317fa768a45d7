from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, respond
from app.features.conflicts import rules, use_cases
from app.features.conflicts.models import Conflicts, ConflictsRequest, Presets

router = APIRouter()


@router.post("/conflicts", response_model=Conflicts, responses=DOWNLOADS)
def screen_conflicts(workspace: CurrentWorkspace, request: ConflictsRequest, download: AsFile) -> Response:
    """Conflicts of interest between reviewers and applicants as of a date, and what could not be checked."""
    return respond(use_cases.screen(workspace, request), download, "conflicts")


@router.post("/conflicts/export", response_model=Conflicts, responses=DOWNLOADS)
def export_conflicts(
    # Not declared as Conflicts, which would give every schema in it a second name for input.
    screen: Annotated[dict[str, Any], Body(description="The answer of POST /conflicts, whole or narrowed")],
    download: AsFile,
) -> Response:
    """A screen's answer, sent back, as a spreadsheet. It holds what was seen, whatever has been loaded since."""
    return respond(Conflicts.model_validate(screen), download, "conflicts")


@router.get("/conflict-rules", response_model=Presets)
def list_conflict_rules() -> Response:
    """The preset rules. Their text can be edited and sent as a screen's `rules`."""
    return respond(rules.presets())
