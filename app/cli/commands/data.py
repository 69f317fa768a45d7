from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import terminal
from app.cli.command import DATA, cli, command, opened_workspace
from app.services.models.answers import Answer
from app.services.models.data import LoadRequest, RemoveImport, Restore
from app.services.models.requests import Request

if TYPE_CHECKING:
    from app.services.workspace import Workspace


@command(DATA, LoadRequest, arguments=["paths"])
def load(workspace: Workspace, request: LoadRequest) -> Answer:
    """Load exports of any format, mixed freely.

    Example: collabcast load exports/ cvs.zip
    """
    from app.services.data.loading import load

    return load(workspace, request)


@command(DATA)
def stats(workspace: Workspace, request: Request) -> Answer:
    """Count what is loaded."""
    from app.services.data.stats import stats

    return stats(workspace)


@command(DATA)
def imports(workspace: Workspace, request: Request) -> Answer:
    """List the loads that the ledger holds."""
    from app.services.data.stats import list_imports

    return list_imports(workspace)


@command(DATA, RemoveImport, arguments=["import_id"])
def remove(workspace: Workspace, request: RemoveImport) -> Answer:
    """Delete one import's records from the ledger and the graph.

    Example: collabcast remove 3f9a61c07be2d548
    """
    from app.services.data.loading import remove_import

    return remove_import(workspace, request)


@cli.command(rich_help_panel=DATA)
def export(
    as_json: Annotated[
        bool, typer.Option("--json", help="Changes nothing: the records are JSON Lines")
    ] = False,
) -> None:
    """Print every paper as a native record.

    Example: collabcast export > papers.jsonl
    """
    from app.services.data.export import export_records

    with opened_workspace() as workspace:
        sys.stdout.buffer.writelines(export_records(workspace))


@command(DATA)
def rebuild(workspace: Workspace, request: Request) -> Answer:
    """Build the graph again from the ledger, which repairs edits made by hand."""
    from app.services.data.loading import rebuild

    return rebuild(workspace, request)


@cli.command(rich_help_panel=DATA)
def backup(archive: Annotated[Path, typer.Argument(help="The .zip to write")]) -> None:
    """Save the ledger, from which everything else is rebuilt.

    Example: collabcast backup ledger.zip
    """
    from app.services.data.backup import back_up

    with opened_workspace() as workspace:
        back_up(workspace, archive)
    terminal.tell(f"Wrote {archive}")


@command(DATA, Restore, arguments=["archive"])
def restore(workspace: Workspace, request: Restore) -> Answer:
    """Fill an empty data folder, and its store, from a backup.

    Example: collabcast restore ledger.zip
    """
    from app.services.data.backup import restore

    return restore(workspace, request.archive)
