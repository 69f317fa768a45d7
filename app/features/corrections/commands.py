from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.contracts.requests import Request
from app.features.corrections.models import (
    AliasRequest,
    Changes,
    ChangesFile,
    ExcludeRequest,
    HideRequest,
    MergeRequest,
    PreferRequest,
    SplitRequest,
    SynonymRequest,
    UndoRequest,
)

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


def _make(workspace: Workspace, changes: Changes) -> Answer:
    from app.features.corrections.use_cases import correct

    return correct(workspace, changes)


def _read_changes(path: Path) -> Changes:
    from app.features.corrections.files import read_changes

    return read_changes(path)


@command(MergeRequest, arguments=["authors"])
def merge(workspace: Workspace, request: MergeRequest) -> Answer:
    """Make one person of several.

    Example: collabcast merge r1042 r77
    """
    return _make(workspace, Changes(merge=[request]))


@command(SplitRequest, arguments=["author", "papers"])
def split(workspace: Workspace, request: SplitRequest) -> Answer:
    """Take from a person the papers that a namesake wrote.

    Example: collabcast split "Okafor, Ada" 10.5555/a1 10.5555/a2
    """
    return _make(workspace, Changes(split=[request]))


@command(HideRequest, arguments=["authors"])
def hide(workspace: Workspace, request: HideRequest) -> Answer:
    """Leave people out of every list.

    Example: collabcast hide "Okafor, Ada"
    """
    return _make(workspace, Changes(hide=[request]))


@command(SynonymRequest, arguments=["keyword", "preferred"])
def synonym(workspace: Workspace, request: SynonymRequest) -> Answer:
    """Count one keyword as another.

    Example: collabcast synonym "14C dating" "radiocarbon dating"
    """
    return _make(workspace, Changes(synonym=[request]))


@command(ExcludeRequest, arguments=["keywords"])
def exclude(workspace: Workspace, request: ExcludeRequest) -> Answer:
    """Drop keywords that say nothing.

    Example: collabcast exclude article "case study"
    """
    return _make(workspace, Changes(exclude=[request]))


@command(AliasRequest, arguments=["institution", "preferred"])
def alias(workspace: Workspace, request: AliasRequest) -> Answer:
    """Count one institution as another.

    Example: collabcast alias USP "Universidade de São Paulo"
    """
    return _make(workspace, Changes(alias=[request]))


@command(PreferRequest, arguments=["import_id"])
def prefer(workspace: Workspace, request: PreferRequest) -> Answer:
    """Use an import's version of records that were loaded in others too.

    Example: collabcast prefer 5d0c1f6e2a9b8c47
    """
    return _make(workspace, Changes(prefer=[request]))


@command(ChangesFile, arguments=["file"], files={"file": _read_changes})
def correct(workspace: Workspace, request: ChangesFile) -> Answer:
    """Make many corrections at once, from rows such as: merge, r1042, r77.

    Example: collabcast correct corrections.csv
    """
    return _make(workspace, request.file)


@command()
def corrections(workspace: Workspace, request: Request) -> Answer:
    """List the corrections, and which of them no longer apply."""
    from app.features.corrections.use_cases import list_corrections

    return list_corrections(workspace, request)


@command(UndoRequest, arguments=["ids"])
def undo(workspace: Workspace, request: UndoRequest) -> Answer:
    """Take corrections back.

    Example: collabcast undo 3
    """
    return _make(workspace, Changes(undo=request.ids))
