from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.features.duplicates.models import DuplicatesRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(DuplicatesRequest)
def duplicates(workspace: Workspace, request: DuplicatesRequest) -> Answer:
    """List pairs of authors who may be one person.

    Example: collabcast duplicates --limit 200 -o pairs.xlsx
    """
    from app.features.duplicates.use_cases import likely_duplicates

    return likely_duplicates(workspace, request)
