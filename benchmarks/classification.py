"""The seven topological features of 100,000 pairs, and the whole of `classify` at 100,000 researchers."""

import json
from functools import partial

import networkit as nk
import numpy as np

from app.core.classification.features import TOPOLOGICAL, pair_scores
from app.core.network import Network
from benchmarks.harness import Bench, duration, seconds
from tests.classify.oracle import coauthorship_graph, networkx_features

PAIRS = 100_000
PEER_PAIRS = 10_000  # what a peer does pair by pair is timed on these, and scaled up
RESEARCHERS = 100_000
LANDMARKS_UP_TO = 30_000  # nodes; beyond that, building the labels takes minutes


def run(bench: Bench) -> None:
    print(f"\nThe peers' pair-by-pair loops are timed on {PEER_PAIRS:,} of the pairs and scaled up.")
    for corpus in (RESEARCHERS // 4, RESEARCHERS):
        features(bench, corpus)
    whole_command(bench)
    for corpus in ("ieee-vis", "wos-veterinary"):
        features(bench, corpus)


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
    by_networkx = seconds(partial(networkx_features, graph, listed[:PEER_PAIRS])) * PAIRS / PEER_PAIRS
    bench.versus(what, our_time, "NetworkX", by_networkx, "20×")
    way, by_networkit = networkit_time(graph, listed)
    bench.versus(what, our_time, f"NetworKit, {way}", by_networkit, "2×")


def mixed_pairs(network: Network) -> np.ndarray:
    random, layer = np.random.default_rng(0), network.layer("c")
    starts, links, degrees = layer.adjacency.indptr, layer.adjacency.indices, layer.degrees
    middles = random.choice(links, PAIRS)[:, None]
    near = links[starts[middles] + random.integers(0, degrees[middles], (PAIRS, 2))]
    far = random.choice(np.flatnonzero(network.active), (PAIRS, 2))
    return random.permutation(np.vstack([one[one[:, 0] != one[:, 1]][: PAIRS // 2] for one in (near, far)]))


def networkit_time(source, pairs) -> tuple[str, float]:
    """Its parallel link predictors, and whichever of its two ways to distances is quicker here."""
    graph, weighted = nk.nxadapter.nx2nk(source), nk.nxadapter.nx2nk(source, "weight")
    indices = "CommonNeighbors", "Jaccard", "AdamicAdar", "ResourceAllocation", "PreferentialAttachment"

    def scores():
        found = [getattr(nk.linkprediction, f"{index}Index")(graph).runOn(pairs) for index in indices]
        return found, [weighted.weight(u, v) for u, v in pairs]

    def searches():
        search, distances = nk.distance.BidirectionalBFS(graph, 0, 0, False), []
        for u, v in pairs[:PEER_PAIRS]:
            search.setSource(u)
            search.setTarget(v)
            distances.append(search.run().getDistance())
        return distances

    def landmarks():
        labels = nk.distance.PrunedLandmarkLabeling(graph).run()
        return [labels.query(u, v) for u, v in pairs]

    ways = {"two-sided search": seconds(searches) * PAIRS / PEER_PAIRS}
    if graph.numberOfNodes() <= LANDMARKS_UP_TO:
        ways["landmark labels"] = seconds(landmarks)
    way = min(ways, key=ways.get)
    return way, seconds(scores) + ways[way]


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
            "4 GB",
        )
