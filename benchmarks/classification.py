"""The seven topological features of 100,000 pairs, and the whole of `classify` at 100,000 researchers."""

import json
from functools import partial

import networkit as nk
import networkx as nx
import numpy as np

from app.core.classification.features import TOPOLOGICAL, pair_scores
from app.core.layers.network import Network
from benchmarks.clocks import duration, one_core, seconds
from benchmarks.harness import Bench
from tests.features.lattes.oracle import coauthorship_graph, networkx_features

PAIRS = 100_000
NETWORKX_PAIRS = 20_000
RESEARCHERS = 100_000
LANDMARKS_UP_TO = 10_000  # nodes; beyond that, building the labels takes far longer than searching


def run(bench: Bench) -> None:
    print(f"\nNetworkX, which works pair by pair, is timed on {NETWORKX_PAIRS:,} of the pairs and scaled up.")
    with one_core():
        for corpus in (RESEARCHERS // 4, "wos-veterinary"):
            features(bench, corpus)
    whole_command(bench)


def features(bench: Bench, name: str | int) -> None:
    """Everyone starts from a built graph. Half of the pairs are two steps apart, as in a balanced sample."""
    snapshot = bench.snapshot(name)
    network = Network(snapshot.corpus, snapshot.period())
    pairs = mixed_pairs(network)
    ours = partial(pair_scores, network, TOPOLOGICAL, *pairs.T)
    found = ours()  # loads the compiled loops
    graph, listed = coauthorship_graph(snapshot.corpus, network.period), list(map(tuple, pairs.tolist()))
    np.testing.assert_allclose(found[:500], networkx_features(graph, listed[:500]))

    what = f"features, {name}" if isinstance(name, str) else f"features, {name:,} synthetic authors"
    our_time = seconds(ours, 3)
    by_networkx = seconds(partial(networkx_features, graph, listed[:NETWORKX_PAIRS])) * PAIRS / NETWORKX_PAIRS
    bench.versus(what, our_time, "NetworkX", by_networkx)
    bench.versus(what, our_time, "NetworKit", networkit_time(graph, listed))


def mixed_pairs(network: Network) -> np.ndarray:
    random, layer = np.random.default_rng(0), network.layer("c")
    starts, links, degrees = layer.adjacency.indptr, layer.adjacency.indices, layer.degrees
    middles = random.choice(links, PAIRS)[:, None]
    near = links[starts[middles] + random.integers(0, degrees[middles], (PAIRS, 2))]
    far = random.choice(np.flatnonzero(network.active), (PAIRS, 2))
    return random.permutation(np.vstack([one[one[:, 0] != one[:, 1]][: PAIRS // 2] for one in (near, far)]))


def networkit_time(source: nx.Graph, pairs: list[tuple[int, int]]) -> float:
    """For the scores and for the distances, whichever of its two ways is quicker here."""
    graph, weighted = nk.nxadapter.nx2nk(source), nk.nxadapter.nx2nk(source, "weight")
    names = "CommonNeighbors", "Jaccard", "AdamicAdar", "ResourceAllocation", "PreferentialAttachment"
    indices = [getattr(nk.linkprediction, f"{name}Index")(graph) for name in names]

    def by_landmarks() -> list[int]:
        labels = nk.distance.PrunedLandmarkLabeling(graph).run()
        return [labels.query(u, v) for u, v in pairs]

    def by_searches() -> list[float]:
        # One search object that is given new ends can loop until the memory is gone.
        return [nk.distance.BidirectionalBFS(graph, u, v, False).run().getDistance() for u, v in pairs]

    scores = [
        lambda: [index.runOn(pairs) for index in indices],
        lambda: [[index.run(u, v) for u, v in pairs] for index in indices],
    ]
    distances = [by_searches, by_landmarks] if graph.numberOfNodes() <= LANDMARKS_UP_TO else [by_searches]
    weights = [lambda: [weighted.weight(u, v) for u, v in pairs]]
    return sum(min(seconds(way, 3) for way in ways) for ways in (scores, distances, weights))


def whole_command(bench: Bench) -> None:
    # A filter that everyone passes makes all of them one fixed roster.
    for population, options in (("those active", []), ("one roster", ["--min-career-age", 0])):
        arguments = ["classify", "--periods", "2005-2017,2018-2023,2024", *options, "--json"]
        cost = bench.command(bench.product(RESEARCHERS), *arguments)
        step = json.loads(cost.stdout)["protocols"]["forward"]["steps"][-1]
        bench.figure(
            f"classify, {RESEARCHERS:,} synthetic authors, {population}: {step['researchers']:,} researchers and "
            f"{step['candidate_pairs']:,} pairs in the forward test",
            f"{duration(cost.seconds)}, {cost.peak_gb:.2f} GB",
        )
