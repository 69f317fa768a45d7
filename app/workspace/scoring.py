"""A snapshot's networks and scorers, built once and then kept."""

from collections.abc import Sequence

from app.contracts.errors import RequestError
from app.core.evaluation.split import require_papers
from app.core.layers.corpus import Period
from app.core.layers.network import LAYER_NAMES, Network
from app.core.scores.eta import DEFAULT_ETA, Eta, check_eta, parse_eta
from app.core.scores.registry import Scorer, make_scorer
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from app.workspace.venues import venue_code

# What the records must hold for a layer to have links.
LAYER_SOURCES = {
    "c": "two or more authors",
    "r": "cited references",
    "k": "keywords",
    "i": "affiliations",
    "p": "affiliations that name a city",
}


def eta_of(text: str | None) -> dict[str, float]:
    return parse_eta(text) if text else dict(DEFAULT_ETA)


def network_of(
    snapshot: Snapshot, period: Period, max_team_size: int | None = None, venues: Sequence[str] = ()
) -> Network:
    """The team-size limit defaults to the setting. A period that keeps no paper is refused."""
    limit = max_team_size or snapshot.settings.max_team_size
    codes = frozenset(venue_code(snapshot, venue) for venue in venues) or None
    network = _network(snapshot, period, limit, codes)
    require_papers(network)
    return network


@per_period
def _network(snapshot: Snapshot, period: Period, limit: int, venues: frozenset[int] | None) -> Network:
    return snapshot.network(period, limit, venues)


@per_period
def _scorer(snapshot: Snapshot, period: Period, method: str, *weights: tuple[str, float]) -> Scorer:
    return make_scorer(method, network_of(snapshot, period), dict(weights) or None)


def scorer_of(
    snapshot: Snapshot, method: str, period: Period, eta: Eta | None = None, *, require_links: bool = True
) -> Scorer:
    """Any method but the ranker. One whose layers are all empty is refused, if links are required."""
    network = network_of(snapshot, period)
    weights = check_eta(eta or DEFAULT_ETA) if method == "maa" else {}
    scorer = _scorer(snapshot, period, method, *weights.items())
    if require_links:
        require_layers(network, scorer.layers, method)
    return scorer


def empty_layer_notes(network: Network, layers: Sequence[str]) -> list[str]:
    return [
        f"The {LAYER_NAMES[name]} layer has no links in {network.period}: "
        f"it needs papers with {LAYER_SOURCES[name]}."
        for name in layers
        if name in LAYER_SOURCES and network.layer(name).is_empty
    ]


def require_layers(network: Network, layers: Sequence[str], method: str) -> None:
    notes = empty_layer_notes(network, layers)
    if notes and len(notes) == len(layers):
        other = "another η" if method == "maa" else "another method"
        raise RequestError(
            f"{' '.join(notes)} So {method} scores no one. Load some, or choose other years or {other}."
        )
