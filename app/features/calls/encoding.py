"""Encodes everyone's papers ahead of the first search by text."""

from typing import TYPE_CHECKING

from app.features.calls.models import Encoding, EncodingRequest
from app.workspace.workspace import Workspace

if TYPE_CHECKING:
    from app.directory.expertise.matching import Matcher


def status(workspace: Workspace, request: EncodingRequest) -> Encoding:
    matcher = _matcher(workspace, request)
    return _answer(request, matcher, encoded=0, waiting=matcher.unencoded())


def encode(workspace: Workspace, request: EncodingRequest) -> Encoding:
    matcher = _matcher(workspace, request)
    return _answer(request, matcher, encoded=matcher.prepare(), waiting=0)


def _matcher(workspace: Workspace, request: EncodingRequest) -> "Matcher":
    from app.features.calls.meaning import everyone

    snapshot = workspace.snapshot()
    return everyone(snapshot, snapshot.period(request.years), progress=workspace.progress)


def _answer(request: EncodingRequest, matcher: "Matcher", *, encoded: int, waiting: int) -> Encoding:
    return Encoding(
        papers=len(matcher.papers),
        with_abstracts=matcher.with_abstracts,
        encoded=encoded,
        waiting=waiting,
        provenance=matcher.snapshot.provenance(request, encoder=matcher.snapshot.settings.encoder),
    )
