"""The definitions read literally, with sets and loops: slow, and independent of the product's arrays."""

import math
from collections import Counter, defaultdict
from itertools import permutations, product

import networkx as nx


def layers_of(papers, period, affiliations=(), max_team_size=10):
    """A weighted graph for each layer, and the citations that each author gave another."""
    kept = {
        number: paper
        for number, paper in enumerate(papers)
        if period.first <= paper.year <= period.last and len(paper.authors) <= max_team_size
    }
    nodes = {author for paper in kept.values() for author in paper.authors}
    weights = {name: Counter() for name in "crkip"}
    given = Counter()
    groups = {name: defaultdict(set) for name in "kip"}
    for number, paper in kept.items():
        weights["c"].update(permutations(paper.authors, 2))
        for cited in (set(paper.cites) & set(kept)) - {number}:
            given.update((u, v) for u, v in product(paper.authors, kept[cited].authors) if u != v)
        for author in paper.authors:
            groups["k"][author].update(paper.keywords)
    for author, year, institution, city, _ in affiliations:
        if period.first <= year <= period.last:
            groups["i"][author].add(institution)
            groups["p"][author].add(city)
    for u, v in permutations(nodes, 2):
        weights["r"][u, v] = given[u, v] + given[v, u]
        for name, held in groups.items():
            weights[name][u, v] = len(held[u] & held[v])
    graphs = {name: nx.empty_graph(nodes) for name in weights}
    for name, graph in graphs.items():
        graph.add_weighted_edges_from((u, v, weight) for (u, v), weight in weights[name].items() if weight)
    nx.set_node_attributes(graphs["k"], groups["k"], "keywords")
    return graphs, given


def maa(graphs, eta, u, v):
    total = 0.0
    for alpha, beta in product(eta, eta):
        a, b = graphs[alpha], graphs[beta]
        middles = [w for w in set(a[u]) & set(b[v]) if len(a[w]) > 1 and len(b[w]) > 1]
        if middles:
            mean_a, mean_b = (sum(len(graph[w]) for w in graph) / len(graph) for graph in (a, b))
            weight = eta[alpha] * eta[beta] / math.sqrt(mean_a * mean_b)
            total += sum(weight / math.sqrt(math.log(len(a[w])) * math.log(len(b[w]))) for w in middles)
    return total


def scores_of(method, graphs, given, pairs):
    """NetworkX's own function wherever it has one."""
    c, r, k = (graphs[name] for name in "crk")
    from_networkx = {
        "aa_c": (nx.adamic_adar_index, c),
        "aa_r": (nx.adamic_adar_index, r),
        "aa_k": (nx.adamic_adar_index, k),
        "aa_aggregated": (nx.adamic_adar_index, nx.compose_all([c, r, k])),
        "jc": (nx.jaccard_coefficient, c),
        "ra": (nx.resource_allocation_index, c),
        "pa": (nx.preferential_attachment, c),
    }
    if method in from_networkx:
        index, graph = from_networkx[method]
        return [score for _, _, score in index(graph, pairs)]

    got = Counter()
    for (_, cited), count in given.items():
        got[cited] += count
    hops = dict(nx.all_pairs_shortest_path_length(c))

    def weight(graph, u, v):
        return graph[u][v]["weight"] if graph.has_edge(u, v) else 0

    formulas = {
        "maa": lambda u, v: maa(graphs, {"c": 0.85, "r": 0.1, "k": 0.05}, u, v),
        "mc": lambda u, v: weight(r, u, v),
        "nmc": lambda u, v: given[v, u] / (got[u] or 1) + given[u, v] / (got[v] or 1),
        "ck": lambda u, v: weight(k, u, v),
        "nck": lambda u, v: weight(k, u, v) / max(1, *(len(k.nodes[end]["keywords"]) for end in (u, v))),
        "cn": lambda u, v: len(nx.common_neighbors(c, u, v)),
        "sp": lambda u, v: 1 / hops[u].get(v, math.inf),
    }
    return [formulas[method](u, v) for u, v in pairs]


def best(scores, count):
    """Of a mapping from authors to scores."""
    ranked = sorted((-float(f"{score:.10g}"), author) for author, score in scores.items() if score > 0)
    return [author for _, author in ranked[:count]]
