"""The topological features by NetworkX, from the bylines up. The benchmark times it too."""

from itertools import combinations

import networkx as nx
import numpy as np


def coauthorship_graph(corpus, period, members=None):
    graph = nx.Graph()
    graph.add_nodes_from(range(corpus.author_count))
    bylines = np.split(corpus.bylines.indices, corpus.bylines.indptr[1:-1])
    for year, byline in zip(corpus.year, bylines, strict=True):
        if period.first <= year <= period.last and len(byline) <= 10:
            for u, v in combinations([one for one in byline.tolist() if members is None or members[one]], 2):
                graph.add_edge(u, v, weight=graph.get_edge_data(u, v, {"weight": 0})["weight"] + 1)
    return graph


def closeness(graph, u, v):
    try:
        return 1 / nx.shortest_path_length(graph, u, v)
    except nx.NetworkXNoPath:
        return 0.0


def networkx_features(graph, pairs):
    indices = (
        nx.jaccard_coefficient,
        nx.adamic_adar_index,
        nx.resource_allocation_index,
        nx.preferential_attachment,
    )
    return np.transpose(
        [
            [len(nx.common_neighbors(graph, u, v)) for u, v in pairs],
            *([score for _, _, score in index(graph, pairs)] for index in indices),
            [closeness(graph, u, v) for u, v in pairs],
            [graph[u][v]["weight"] if graph.has_edge(u, v) else 0 for u, v in pairs],
        ]
    )
