"""Use cases in one process, beside a library that does the heart of the same job on data handed to it."""

import io
from collections.abc import Callable
from functools import partial

import networkx as nx
import numpy as np
from rapidfuzz import fuzz, process
from scipy.sparse import csr_array, diags_array, triu

from app.core.arrays import Floats
from app.core.layers.network import Network
from app.core.selection.suggesting import Suggester, lists_of
from app.features.bridges.models import BridgesRequest
from app.features.bridges.use_cases import bridges
from app.features.duplicates.models import DuplicatesRequest
from app.features.duplicates.use_cases import likely_duplicates
from app.features.lattes.models.networks import NetworksRequest
from app.features.lattes.networks import networks
from app.features.multiplex.models.preparation import PrepareRequest
from app.features.multiplex.preparation import prepare
from app.features.network.models import NetworkRequest
from app.features.network.use_cases import NetworkExport
from app.workspace.scoring import network_of, scorer_of
from app.workspace.workspace import Workspace
from benchmarks.clocks import seconds
from benchmarks.evaluation_peers import discounts
from benchmarks.harness import Bench
from benchmarks.scoring import stored_matrix

SAMPLED_ROWS = 128
PAIRS = 20

Comparison = tuple[str, float, str, float]  # what, our time, the peer, its time


def run(bench: Bench) -> None:
    for corpus in (25_000, "wos-archaeology"):
        with bench.product(corpus).workspace() as workspace:
            snapshot = workspace.snapshot()
            network = network_of(snapshot, snapshot.period())
            for compare in (_everyone, _bridges, _graphml, _windows, _drawing, _duplicates):
                what, ours, peer, theirs = compare(workspace, network)
                bench.versus(
                    f"{what}, {corpus if isinstance(corpus, str) else f'{corpus:,}'}",
                    ours,
                    peer,
                    theirs,
                    "2×",
                )


def _warm(work: Callable[[], object]) -> float:
    work()
    return seconds(work, 3)


def _everyone(workspace: Workspace, network: Network) -> Comparison:
    scorer, authors = scorer_of(workspace.snapshot(), "maa", network.period), np.flatnonzero(network.active)
    suggester = Suggester(scorer, network.corpus, network.period.last, 10, network.active)
    suggester.top(int(authors[0]))
    ours = seconds(lambda: list(lists_of(suggester, authors.tolist())))
    b, sample = stored_matrix(network), authors[:: len(authors) // SAMPLED_ROWS]
    transposed = b.T.tocsr()
    theirs = seconds(lambda: np.argpartition(-(b[sample] @ transposed).toarray(), 10))
    return (
        "everyone's MAA top 10",
        ours,
        "SciPy, sparse rows times Bᵀ, extrapolated",
        theirs * len(authors) / len(sample),
    )


def _bridges(workspace: Workspace, network: Network) -> Comparison:
    layer, corpus = network.layer("c"), network.corpus
    known: csr_array = corpus.papers_by_author @ corpus.bylines > 0

    def by_scipy() -> Floats:
        rows = (layer.adjacency > 0) @ diags_array(discounts(layer.degrees))
        scores = triu(rows @ rows.T, 1, "csr")
        new = (scores - scores.multiply(known)).data
        return np.sort(np.partition(new, -PAIRS)[-PAIRS:])[::-1]

    ours = partial(bridges, workspace, BridgesRequest(method="aa_c", top=PAIRS))
    np.testing.assert_allclose([pair.score for pair in ours().pairs], by_scipy())
    return "bridges by `aa_c`", _warm(ours), "SciPy, the scores alone", _warm(by_scipy)


def _graphml(workspace: Workspace, network: Network) -> Comparison:
    graph = nx.from_scipy_sparse_array(network.layer("c").adjacency)
    nx.set_node_attributes(graph, dict(enumerate(workspace.snapshot().authors["name"])), "label")
    ours = _warm(lambda: b"".join(NetworkExport(workspace, NetworkRequest()).file("graphml")))
    return "network as GraphML", ours, "NetworkX", seconds(lambda: nx.write_graphml(graph, io.BytesIO()))


def _windows(workspace: Workspace, network: Network) -> Comparison:
    years, teams = (
        network.corpus.year[network.papers],
        np.split(network.bylines.indices, network.bylines.indptr[1:-1]),
    )
    by_year = [
        [teams[paper].tolist() for paper in np.flatnonzero(years == year)] for year in np.unique(years)
    ]

    def by_networkx() -> list[int]:
        graph, giants = nx.Graph(), []
        for papers in by_year:
            for team in papers:
                nx.add_star(graph, team)
            giants.append(max(map(len, nx.connected_components(graph))))
        return giants

    ours = partial(prepare, workspace, PrepareRequest())
    assert [window.giant_component for window in ours().windows] == by_networkx()
    return "prepare", _warm(ours), "NetworkX, the giant components alone", seconds(by_networkx)


def _drawing(workspace: Workspace, network: Network) -> Comparison:
    ours = partial(networks, workspace, NetworksRequest())
    [population] = ours().populations
    graph = nx.empty_graph(len(population.drawn))
    graph.add_edges_from(link for period in population.periods for link in period.drawn_links)
    return (
        "networks",
        _warm(ours),
        "NetworkX, the layout alone",
        seconds(partial(nx.spring_layout, graph, seed=0)),
    )


def _duplicates(workspace: Workspace, network: Network) -> Comparison:
    snapshot = workspace.snapshot()
    for kept in snapshot.folder.glob("duplicates.*"):
        kept.unlink()
    ours, names = (
        seconds(partial(likely_duplicates, workspace, DuplicatesRequest())),
        snapshot.authors["name"].to_list(),
    )
    theirs = seconds(
        partial(process.cdist, names, names, scorer=fuzz.ratio, score_cutoff=85, dtype=np.uint8, workers=-1)
    )
    return "duplicates", ours, "RapidFuzz, every pair of names, without evidence", theirs
