from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import command
from app.cli.list_files import people_file
from app.contracts.answers import Answer
from app.contracts.errors import RequestError
from app.features.assignment.models import AssignRequest
from app.features.conflicts.models import SCREEN_FILES

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


def proposals_file(path: Path) -> str:
    from app.features.assignment.files import proposals_file

    return proposals_file(path)


def pairs_file(path: Path) -> str:
    from app.features.assignment.tables import pairs_file

    return pairs_file(path)


class AssignWithAffinities(AssignRequest):
    affinities: Path | None = Field(
        None, description="Write every pair's fit here, as OpenReview's matcher reads it"
    )


@command(
    AssignWithAffinities,
    files={
        "proposals": proposals_file,
        "reviewers": people_file,
        **dict.fromkeys(("fixed", "declined", "previous"), pairs_file),
        **SCREEN_FILES,
    },
)
def assign(workspace: Workspace, request: AssignWithAffinities) -> Answer:
    """Assign reviewers to a round of proposals, avoiding conflicts.

    Example: collabcast assign --proposals round.xlsx --reviewers pool.csv --on 2024-03-31 -o assigned.xlsx
    """
    from app.features.assignment.use_cases import assign

    if request.affinities and (request.affinities.is_dir() or not request.affinities.parent.is_dir()):
        raise RequestError(f"Cannot write {request.affinities}. Name a file in a folder that exists.")
    answer = assign(
        workspace, AssignRequest(**request.model_dump(exclude={"affinities"}, exclude_unset=True))
    )
    if request.affinities:
        with request.affinities.open("wb") as file:
            file.writelines(answer.affinities())
    return answer
