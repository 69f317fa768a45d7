from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import ADVICE, command
from app.cli.list_files import FILTER_FILES
from app.services.models.answers import Answer
from app.services.models.suggestions import ListOptions

if TYPE_CHECKING:
    from app.services.workspace import Workspace


@command(ADVICE, ListOptions, files=FILTER_FILES)
def publish(workspace: Workspace, request: ListOptions) -> Answer:
    """Write everyone's suggestions into Neo4j, in place of earlier ones.

    Example: collabcast publish --top 5 --other-institutions
    """
    from app.services.advice.publish import publish

    return publish(workspace, request)
