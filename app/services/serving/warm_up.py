"""Does ahead of time what the first questions about a data version would have to do."""

from contextlib import suppress

import numpy as np

from app.core.errors import MethodError
from app.core.progress import Progress
from app.core.scorers import METHODS
from app.services.advice.adviser import Adviser
from app.services.errors import RequestError
from app.services.models.suggestions import ListOptions
from app.services.scoring import scorer_of
from app.services.snapshot import Snapshot
from app.services.workspace import Workspace


def ready_snapshot(workspace: Workspace) -> Snapshot | None:
    """The store's latest version, with its layers built and its ranker fitted."""
    snapshot = workspace.latest_snapshot()
    if snapshot:
        # A corpus that allows no suggestion, such as one without years, can still be searched and exported.
        with suppress(RequestError, MethodError):
            _warm(snapshot, workspace.progress)
    return snapshot


def _warm(snapshot: Snapshot, progress: Progress) -> None:
    """A list by the default method and by MAA, and every score of a pair, over all years."""
    for options in (ListOptions(), ListOptions(method="maa")):
        adviser = Adviser(snapshot, options, progress)
        author = int(adviser.network.active.argmax())
        ranked = adviser.suggester.top(author)
        adviser.list_for(author, ranked)
    for method in METHODS:
        scorer = scorer_of(snapshot, method, adviser.period, require_links=False)
        scorer.pairs(np.full_like(ranked[0], author), ranked[0])
