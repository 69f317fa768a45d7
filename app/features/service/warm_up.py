"""Does ahead of time what the first questions about a data version would have to do."""

import numpy as np

from app.core.progress import Progress
from app.core.scores.registry import METHODS
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser
from app.workspace.scoring import scorer_of
from app.workspace.snapshot import Snapshot


def warm_up(snapshot: Snapshot, progress: Progress) -> None:
    """A list by the default method and by MAA, and every score of a pair, over all years."""
    for options in (ListOptions(), ListOptions(method="maa")):
        adviser = Adviser(snapshot, options, progress)
        author = int(adviser.network.active.argmax())
        ranked = adviser.suggester.top(author)
        adviser.list_for(author, ranked)
    for method in METHODS:
        scorer = scorer_of(snapshot, method, adviser.period, require_links=False)
        scorer.pairs(np.full_like(ranked[0], author), ranked[0])
