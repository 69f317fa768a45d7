"""The map of the loaded field."""

from collections import Counter

import numpy as np

from app.core.layers.corpus import Period
from app.directory.communities import communities_of
from app.directory.search import directory_of
from app.features.bridges.models import BridgesRequest
from app.features.bridges.use_cases import bridges
from app.features.map.communities import described, growth_of, growth_spans
from app.features.map.models import FieldMap, Forecast, MapRequest, Tie, Whereabouts
from app.features.map.people import placed
from app.workspace.caches import per_period
from app.workspace.ranker import default_method
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

FORECAST_PAIRS = 500


def field_map(workspace: Workspace, request: MapRequest) -> FieldMap:
    snapshot = workspace.snapshot()
    period, directory = snapshot.period(request.years), directory_of(snapshot)
    author = directory.resolve(request.author) if request.author else None
    workspace.progress("Finding communities", 0, 0)
    found = communities_of(snapshot, period)
    groups, ties = described(snapshot, period)
    forecast = whereabouts = None
    if request.forecast and ties:
        forecast, ties = _forecast(snapshot, period, workspace)
    if author is not None:
        whereabouts = Whereabouts(author=directory.person(author), group=found.of_author[author] + 1 or None)
    people, links = placed(snapshot, period, request.people)
    years = snapshot.corpus.year
    return FieldMap(
        groups=groups,
        ties=[tie for tie in ties if tie.joint_papers or tie.is_gap or tie.likely_pairs],
        authors=np.count_nonzero(directory.visible[np.unique(found.bylines.indices)]),
        growth=growth_of(years, growth_spans(snapshot, period)),
        forecast=forecast,
        found=whereabouts,
        people=people,
        links=links,
        provenance=snapshot.provenance(
            request,
            period,
            forecast.method if forecast else None,
            max_team_size=snapshot.settings.max_team_size,
        ),
    )


@per_period
def _forecast(snapshot: Snapshot, period: Period, workspace: Workspace) -> tuple[Forecast, list[Tie]]:
    _, ties = described(snapshot, period)
    method, _ = default_method(snapshot, period, workspace.progress)
    choices = {
        "by": "community",
        "across": True,
        "method": method,
        "years": str(period),
        "top": FORECAST_PAIRS,
    }
    likeliest = bridges(workspace, BridgesRequest.model_validate(choices))
    meant = communities_of(snapshot, period).meant
    counts = Counter(
        frozenset(meant(name or "") + 1 for name in (pair.a_group, pair.b_group)) for pair in likeliest.pairs
    )
    return Forecast(method=method, pairs=len(likeliest.pairs), notes=likeliest.notes), [
        tie.model_copy(update={"likely_pairs": counts[frozenset((tie.a, tie.b))]}) for tie in ties
    ]
