from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import people_file
from app.contracts.answers import Answer
from app.features.lists.models import CheckListRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(CheckListRequest, arguments=["people"], files={"people": people_file})
def read_list(workspace: Workspace, request: CheckListRequest) -> Answer:
    """Show how a list of people is read, and whom each entry means.

    Example: collabcast read-list call.xlsx --columns "PI,Co-PI"
    """
    from app.features.lists.use_cases import check_list

    return check_list(workspace, request)
