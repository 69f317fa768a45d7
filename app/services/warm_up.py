"""Does ahead of time what the first suggestion of a data version would have to do."""

from app.services.snapshot import Snapshot
from app.services.workspace import Workspace


def ready_snapshot(workspace: Workspace) -> Snapshot | None:
    """The store's latest version, with its layers built and its ranker fitted."""
    snapshot = workspace.latest_snapshot()
    if snapshot:
        _ = snapshot.corpus.papers_by_author
    return snapshot
