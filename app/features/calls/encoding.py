"""Encodes everyone's papers ahead of the first search by text."""

from typing import TYPE_CHECKING

from app.contracts.requests import Request
from app.features.calls.models import Encoding
from app.workspace.workspace import Workspace

if TYPE_CHECKING:
    from app.directory.expertise.matching import Matcher


def status(workspace: Workspace) -> Encoding:
    matcher = _matcher(workspace)
    return _answer(workspace, matcher, encoded=0, waiting=matcher.unencoded())


def encode(workspace: Workspace, request: Request) -> Encoding:
    matcher = _matcher(workspace)
    return _answer(workspace, matcher, encoded=matcher.prepare(), waiting=0)


def _matcher(workspace: Workspace) -> "Matcher":
    from app.features.calls.meaning import everyone

    snapshot = workspace.snapshot()
    return everyone(snapshot, snapshot.period(), progress=workspace.progress)


def _answer(workspace: Workspace, matcher: "Matcher", *, encoded: int, waiting: int) -> Encoding:
    return Encoding(
        papers=len(matcher.papers),
        with_abstracts=matcher.with_abstracts,
        encoded=encoded,
        waiting=waiting,
        provenance=matcher.snapshot.provenance(Request(), encoder=workspace.settings.encoder),
    )
