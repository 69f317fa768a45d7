from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import FILTER_FILES
from app.contracts.answers import Answer
from app.features.suggestions.models import ListOptions

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(ListOptions, files=FILTER_FILES)
def publish(workspace: Workspace, request: ListOptions) -> Answer:
    """Write everyone's suggestions into Neo4j, in place of earlier ones.

    Example: collabcast publish --top 5 --other-institutions
    """
    from app.features.browser.publish import publish

    return publish(workspace, request)
