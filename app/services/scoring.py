"""A snapshot's networks and scorers, built once and then kept."""

import hashlib
from collections.abc import Sequence

from app.core.corpus import Period
from app.core.eta import DEFAULT_ETA, Eta, check_eta, parse_eta
from app.core.network import LAYER_NAMES, Network
from app.core.scorers import Scorer, make_scorer
from app.core.split import require_papers
from app.services.errors import RequestError
from app.services.snapshot import Snapshot
from app.services.venues import venue_code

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
    network = snapshot.memo(
        ("network", limit, codes), lambda: Network(snapshot.corpus, period, limit, codes), period
    )
    require_papers(network)
    return network


def keep_keyword_degrees(snapshot: Snapshot, network: Network) -> None:
    """Counting them takes time that grows with the square of the authors, so they are kept on disk."""
    layer = network.layer("k")
    if "degrees" not in vars(layer):
        papers = hashlib.sha256(network.papers.tobytes()).hexdigest()[:16]
        layer.degrees = snapshot.kept(f"degrees-k-{papers}", lambda: {"degrees": layer.degrees})["degrees"]


def scorer_on(snapshot: Snapshot, network: Network, method: str, eta: Eta | None = None) -> Scorer:
    """A new scorer, which gives 0 throughout where its layers are empty."""
    if method in ("aa_k", "aa_aggregated") or (method == "maa" and (eta or DEFAULT_ETA).get("k")):
        keep_keyword_degrees(snapshot, network)
    return make_scorer(method, network, eta)


def scorer_of(
    snapshot: Snapshot, method: str, period: Period, eta: Eta | None = None, *, require_links: bool = True
) -> Scorer:
    """Any method but the ranker. One whose layers are all empty is refused, if links are required."""
    network = network_of(snapshot, period)
    weights = check_eta(eta or DEFAULT_ETA) if method == "maa" else {}
    scorer = snapshot.memo(
        ("scorer", method, *weights.items()), lambda: scorer_on(snapshot, network, method, weights), period
    )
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
