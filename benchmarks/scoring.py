"""One author's exact top 10 by MAA, on synthetic data."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array, diags_array

from app.core.arrays import Floats, Mask
from app.core.layers.network import Network
from app.core.scores.eta import DEFAULT_ETA
from app.core.scores.registry import Scorer
from app.workspace.scoring import network_of, scorer_of
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import one_core, seconds
from benchmarks.evaluation_peers import discounts, links_of_groups
from benchmarks.harness import Bench

COMPARED_SIZE = 25_000  # beyond it the peer's matrix soon outgrows the memory
ASKERS = 100
TOP = 10


def run(bench: Bench) -> None:
    with one_core():
        against_stored_matrix(bench)


def asking(snapshot: Snapshot) -> tuple[Network, Scorer, dict[int, Mask]]:
    """The network of all years, its MAA scorer, and whom each of some evenly spread authors may be offered."""
    period = snapshot.period()
    network = network_of(snapshot, period)
    allowed = {}
    for author in np.flatnonzero(network.active)[:: max(1, network.node_count // ASKERS)].tolist():
        allowed[author] = network.active.copy()
        allowed[author][snapshot.corpus.coauthors(author, period.last)] = False
    scorer = scorer_of(snapshot, "maa", period)
    scorer.top(0, TOP, network.active)  # loads the compiled loops
    return network, scorer, allowed


def times(top: Callable[[int, int, Mask], object], allowed: dict[int, Mask]) -> list[float]:
    return [seconds(partial(top, author, TOP, mask)) for author, mask in allowed.items()]


def megabytes(*matrices: csr_array) -> float:
    return sum(part.nbytes for one in matrices for part in (one.data, one.indices, one.indptr)) / 1e6


def stored_matrix(network: Network) -> csr_array:
    """The peer's B, with the keyword layer as links."""
    layers = {name: network.layer(name) for name in DEFAULT_ETA}
    return sum(
        (links_of_groups(layer.membership) if name == "k" else layer.adjacency > 0)
        @ diags_array(DEFAULT_ETA[name] / np.sqrt(layer.mean_degree) * discounts(layer.degrees))
        for name, layer in layers.items()
    )


def against_stored_matrix(bench: Bench) -> None:
    network, scorer, allowed = asking(bench.snapshot(COMPARED_SIZE))
    layers = {name: network.layer(name) for name in DEFAULT_ETA}
    b = stored_matrix(network)
    transposed = b.T.tocsr()
    products = {
        "B times a dense row": lambda author: b @ b[[author]].toarray()[0],
        "a sparse row times Bᵀ": lambda author: (b[[author]] @ transposed).toarray()[0],
    }

    def top_by(product: Callable[[int], Floats], author: int, count: int, mask: Mask) -> Floats:
        scores = product(author) * mask
        best = np.argpartition(-scores, count)[:count]
        return np.sort(scores[best])[::-1]

    for author, mask in allowed.items():
        theirs = top_by(products["a sparse row times Bᵀ"], author, TOP, mask)
        np.testing.assert_allclose(scorer.top(author, TOP, mask)[1], theirs[theirs > 0], rtol=1e-9)
    what = f"mean top 10, {network.node_count:,} authors, mean keyword degree {layers['k'].mean_degree:,.0f}"
    times(partial(top_by, products["B times a dense row"]), allowed)  # the others are warm by now
    ours = np.mean(times(scorer.top, allowed))
    for name, product in products.items():
        bench.versus(what, ours, f"SciPy, {name}", np.mean(times(partial(top_by, product), allowed)))
    # Arrays that two structures share count twice, and each layer has four arrays of a number for each author.
    own = megabytes(network.bylines, network.citations) + sum(
        megabytes(layer.adjacency, layer.membership)
        + sum(part.nbytes for part in (*layer.packed, *[layer.degrees] * 4)) / 1e6
        for layer in layers.values()
    )
    bench.figure("scorer's data", f"{own:.0f} MB, 1/{megabytes(b) / own:.0f} of B's {megabytes(b):.0f} MB")
