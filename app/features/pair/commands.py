from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import FILTER_FILES
from app.contracts.answers import Answer
from app.features.pair.models import PairRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(PairRequest, arguments=["a", "b"], files=FILTER_FILES)
def pair(workspace: Workspace, request: PairRequest) -> Answer:
    """Show how two people are linked, and why B is or is not on the list of A.

    Example: collabcast pair "Okafor, Ada" "Lima, Rui"
    """
    from app.features.pair.use_cases import pair

    return pair(workspace, request)
