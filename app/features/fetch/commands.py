from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from app.cli import terminal
from app.cli.command import cli, command
from app.contracts.answers import Answer
from app.contracts.features import FEATURES
from app.features.fetch.models import FetchRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace

fetch = typer.Typer(help="Download records and load them.", no_args_is_help=True)
cli.add_typer(fetch, name="fetch", rich_help_panel=FEATURES["fetch"])


def _rows(path: Path) -> list[str]:
    from app.features.fetch.use_cases import rows_of

    return rows_of(path)


@command(FetchRequest, group=fetch, files={"listed": _rows}, flags={"listed": "--list-file"})
def openalex(workspace: Workspace, request: FetchRequest) -> Answer:
    """Fetch and load works from OpenAlex. Run it again to resume.

    Example: collabcast fetch openalex --institution I17974374 --years 2020-2024
    """
    from app.features.fetch.use_cases import count_works, fetch_works

    counted = count_works(workspace, request)
    if request.count:
        return counted
    terminal.tell(counted.sentences()[0])
    return fetch_works(workspace, request, counted)
