from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from app.cli import terminal
from app.cli.command import command
from app.contracts.answers import Answer
from app.features.erasure.models import EraseRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(EraseRequest, arguments=["author"])
def erase(workspace: Workspace, request: EraseRequest) -> Answer:
    """Erase a person for good. Their papers stay for their co-authors.

    Example: collabcast erase "Okafor, Ada"
    """
    from app.features.erasure import use_cases

    if not request.yes and sys.stdin.isatty():
        planned = use_cases.plan(workspace, request)
        terminal.tell("\n".join(planned.sentences()))
        terminal.confirm("Erase them?")
        request = EraseRequest(author=planned.author.id, yes=True)
    return use_cases.erase(workspace, request)
