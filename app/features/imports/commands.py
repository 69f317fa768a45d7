from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import terminal
from app.cli.command import command, opened_workspace, plain_command
from app.contracts.answers import Answer, counted
from app.contracts.requests import Request
from app.features.imports.models import ListImports, LoadRequest, RemoveOrPreview

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(LoadRequest, arguments=["paths"])
def load(workspace: Workspace, request: LoadRequest) -> Answer:
    """Load exports of any format, mixed freely. Exits with 1 if a whole file was rejected.

    Example: collabcast load exports/ cvs.zip
    """
    from app.features.imports.use_cases import load

    report = load(workspace, request)
    if report.files_rejected:
        first = report.rejections[0]
        terminal.tell(
            f"Loaded all but {counted(report.files_rejected, 'file')}. {first.where}: {first.reason}"
        )
    return report


@command()
def stats(workspace: Workspace, request: Request) -> Answer:
    """Count what is loaded."""
    from app.workspace.stats import stats

    return stats(workspace)


@command(ListImports)
def imports(workspace: Workspace, request: ListImports) -> Answer:
    """List the loads that the ledger holds."""
    from app.features.imports.use_cases import list_imports

    return list_imports(workspace, request.report)


@command(RemoveOrPreview, arguments=["import_id"])
def remove(workspace: Workspace, request: RemoveOrPreview) -> Answer:
    """Delete one import's records from the ledger and the graph.

    Example: collabcast remove 3f9a61c07be2d548
    """
    from app.features.imports.use_cases import preview_removal, remove_import

    return (preview_removal if request.preview else remove_import)(workspace, request)


@plain_command
def export(
    as_json: Annotated[
        bool, typer.Option("--json", help="Changes nothing: the records are JSON Lines")
    ] = False,
) -> None:
    """Print every paper as a native record.

    Example: collabcast export > papers.jsonl
    """
    from app.features.imports.export import export_records

    with opened_workspace() as workspace:
        sys.stdout.buffer.writelines(export_records(workspace))
