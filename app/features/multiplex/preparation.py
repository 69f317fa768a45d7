"""Choosing a training window before a study."""

import numpy as np

from app.contracts.requests import PaperChoice
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.layers.windows import Window, growing_windows, recommended_window, top_keywords
from app.features.multiplex.models.preparation import NameCount, Preparation, PrepareRequest, WindowSize
from app.workspace.scoring import network_of
from app.workspace.snapshot import Snapshot
from app.workspace.venues import venue_counts
from app.workspace.workspace import Workspace

TOP_KEYWORDS = 20
TOP_VENUES = 10


def prepare(workspace: Workspace, request: PrepareRequest) -> Preparation:
    snapshot = workspace.snapshot()
    period = snapshot.period(request.years)
    return preparation_of(snapshot, request, period, period)


def _too_large(network: Network) -> int:
    corpus = network.corpus
    left_out = network.period.holds(corpus.year) & ~corpus.small_teams(network.max_team_size)
    if network.venues is not None:
        left_out &= np.isin(corpus.venue, list(network.venues))
    return int(left_out.sum())


def preparation_of(snapshot: Snapshot, request: PaperChoice, span: Period, counted: Period) -> Preparation:
    network = network_of(snapshot, span, request.max_team_size, request.venues)
    windows = growing_windows(network)
    counted_network = network.over(counted)
    keywords, uses = top_keywords(counted_network, TOP_KEYWORDS)
    venues = venue_counts(snapshot.papers["venue"].gather(counted_network.papers)).head(TOP_VENUES)
    return Preparation(
        papers=len(network.papers),
        papers_too_large=_too_large(network),
        max_team_size=network.max_team_size,
        windows=list(map(_size, windows)),
        recommended=_size(recommended_window(windows)),
        counted_years=str(counted),
        top_keywords=[
            NameCount(name=name, papers=count)
            for name, count in zip(snapshot.keywords["name"].gather(keywords), uses.tolist(), strict=True)
        ],
        top_venues=[NameCount(**row) for row in venues.iter_rows(named=True)],
        provenance=snapshot.provenance(request, span, max_team_size=network.max_team_size),
    )


def _size(window: Window) -> WindowSize:
    return WindowSize(
        years=str(window.period),
        width=window.period.last - window.period.first + 1,
        authors=window.authors,
        giant_component=window.giant_component,
        giant_share=window.giant_share,
    )
