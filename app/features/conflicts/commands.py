from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.command import command, plain_command, refusals
from app.cli.list_files import people_file
from app.contracts.answers import Answer
from app.features.conflicts.models import PRESETS_HELP, SCREEN_FILES, ConflictsRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(
    ConflictsRequest,
    files={"reviewers": people_file, "applicants": people_file, **SCREEN_FILES},
)
def conflicts(workspace: Workspace, request: ConflictsRequest) -> Answer:
    """Screen reviewers against applicants for conflicts of interest.

    Example: collabcast conflicts --reviewers panel.xlsx --applicants call.csv --rules nsf --on 2024-03-31
    """
    from app.features.conflicts.use_cases import screen

    return screen(workspace, request)


@plain_command
def conflict_rules(preset: Annotated[Path, typer.Argument(help=PRESETS_HELP)] = Path("nsf")) -> None:
    """Print a preset's rules, to edit and pass to --rules.

    Example: collabcast conflict-rules nih > our-rules.toml
    """
    with refusals():
        typer.echo(SCREEN_FILES["rules"](preset), nl=False)
