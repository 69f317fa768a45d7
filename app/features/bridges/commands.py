from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import FILTER_FILES
from app.contracts.answers import Answer
from app.features.bridges.models import BridgesRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(BridgesRequest, files=FILTER_FILES)
def bridges(workspace: Workspace, request: BridgesRequest) -> Answer:
    """List the likeliest new pairs, overall or between groups.

    Example: collabcast bridges --by country --between Brazil --between Portugal
    """
    from app.features.bridges.use_cases import bridges

    return bridges(workspace, request)
