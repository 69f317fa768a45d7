from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import terminal
from app.cli.command import command, opened_workspace, plain_command
from app.contracts.answers import Answer
from app.contracts.requests import Request
from app.features.backups.models import Restore

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command()
def rebuild(workspace: Workspace, request: Request) -> Answer:
    """Build the graph again from the ledger, which repairs edits made by hand."""
    from app.features.backups.use_cases import rebuild

    return rebuild(workspace, request)


@plain_command
def backup(archive: Annotated[Path, typer.Argument(help="The .zip to write")]) -> None:
    """Save the ledger, from which everything else is rebuilt.

    Example: collabcast backup ledger.zip
    """
    from app.features.backups.use_cases import back_up

    with opened_workspace() as workspace:
        back_up(workspace, archive)
    terminal.tell(f"Wrote {archive}")


@command(Restore, arguments=["archive"])
def restore(workspace: Workspace, request: Restore) -> Answer:
    """Fill an empty data folder, and its store, from a backup.

    Example: collabcast restore ledger.zip
    """
    from app.features.backups.use_cases import restore

    return restore(workspace, request.archive)


@command()
def recover(workspace: Workspace, request: Request) -> Answer:
    """Make a new ledger from the graph, when the ledger is lost and there is no backup."""
    from app.features.backups.use_cases import recover

    return recover(workspace, request)
