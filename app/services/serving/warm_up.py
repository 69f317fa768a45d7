"""Does ahead of time what the first suggestion of a data version would have to do."""

from contextlib import suppress

from app.core.errors import MethodError
from app.services.advice.suggestions import warm
from app.services.errors import RequestError
from app.services.snapshot import Snapshot
from app.services.workspace import Workspace


def ready_snapshot(workspace: Workspace) -> Snapshot | None:
    """The store's latest version, with its layers built and its ranker fitted."""
    snapshot = workspace.latest_snapshot()
    if snapshot:
        # A corpus that allows no suggestion, such as one without years, can still be searched and exported.
        with suppress(RequestError, MethodError):
            warm(snapshot, workspace.progress)
    return snapshot
