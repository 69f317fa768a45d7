"""The multiplex study written plainly on BLAS and scikit-learn. Run as a process by `benchmarks.evaluation`.

It is handed the sparse layers and the Core ready made, and that time is not counted.
"""

import json
import sys
import time
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, diags_array
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_info

from app.core.arrays import Floats, Ints
from app.core.evaluation.split import Split
from app.core.scores.eta import DEFAULT_ETA, Eta
from app.features.multiplex.evaluation import split_of
from app.features.multiplex.models.evaluation import SplitRequest
from benchmarks.clocks import seconds
from tests.product import Product

TIMED_POINTS = [DEFAULT_ETA, {"c": 0.35, "r": 0.35, "k": 0.3}]


def links_of_groups(membership: csr_array) -> csr_array:
    """The keyword layer as stored links."""
    member = membership.astype(bool)
    return (member @ member.T) > diags_array(np.ones(member.shape[0], bool), dtype=bool)


def discounts(degrees: Ints) -> Floats:
    return np.where(degrees > 1, np.log(np.maximum(degrees, 2)) ** -0.5, 0)


class Plain:
    """Dense BLAS wherever the keyword layer takes part, SciPy sparse elsewhere, scikit-learn for AUC."""

    def __init__(self, split: Split) -> None:
        network, nodes = split.train, np.flatnonzero(split.train.active)
        self.core = np.searchsorted(nodes, split.core)
        self.weights = {name: network.layer(name).adjacency[nodes][:, nodes] for name in "cr"}
        self.citations = network.citations[nodes][:, nodes]
        self.keywords = network.layer("k").membership[nodes]
        self.candidates = np.triu(self.among_core(self.weights["c"]) == 0, 1)
        later = split.test.layer("c").adjacency[split.core][:, split.core]
        self.labels = later.toarray()[self.candidates] > 0

    def among_core(self, matrix: csr_array) -> Floats:
        return matrix[self.core][:, self.core].toarray()

    @cached_property
    def layers(self) -> dict[str, csr_array]:
        layers = {name: weights > 0 for name, weights in self.weights.items()}
        return layers | {"k": links_of_groups(self.keywords)}

    def rows(self, links: csr_array, factors: Floats | None = None) -> csr_array:
        """The Core's rows, with each middle author's column discounted."""
        return links[self.core] @ diags_array(
            discounts(np.diff(links.indptr)) if factors is None else factors
        )

    def multiplex_rows(self) -> dict[str, csr_array]:
        return {
            name: self.rows(links) / np.sqrt(links.nnz / links.shape[0])
            for name, links in self.layers.items()
        }

    @staticmethod
    def gram(rows: csr_array) -> Floats:
        if rows.nnz < 0.01 * np.prod(rows.shape):
            return (rows @ rows.T).toarray()
        dense = rows.toarray()
        return dense @ dense.T

    def matrices(self) -> Iterator[tuple[str, Floats]]:
        c, r, k = self.layers.values()
        yield "maa", self.gram(sum(DEFAULT_ETA[name] * rows for name, rows in self.multiplex_rows().items()))
        for name, links in {"c": c, "r": r, "k": k, "aggregated": c + r + k}.items():
            yield f"aa_{name}", self.gram(self.rows(links))
        yield "mc", self.among_core(self.weights["r"])
        given = self.citations @ diags_array(1 / np.maximum(self.citations.sum(axis=0), 1))
        yield "nmc", self.among_core(given + given.T)
        common, counts = self.gram(self.keywords[self.core]), np.diff(self.keywords.indptr)[self.core].clip(1)
        yield "ck", common
        yield "nck", common / np.maximum.outer(counts, counts)
        degrees = np.diff(c.indptr)
        common, own = self.gram(self.rows(c, np.ones(len(degrees)))), degrees[self.core]
        yield "cn", common
        yield "jc", common / (np.add.outer(own, own) - common)
        yield "ra", self.gram(self.rows(c, degrees.clip(1) ** -0.5))
        yield "pa", np.outer(own, own)

    def metrics(self, scores: Floats) -> dict[str, float]:
        count = self.labels.sum()
        precision = self.labels[np.argpartition(-scores, count)[:count]].mean()
        return {"auc": roc_auc_score(self.labels, scores), "precision": precision}

    def table(self) -> dict[str, dict[str, float]]:
        return {method: self.metrics(matrix[self.candidates]) for method, matrix in self.matrices()}

    def sweep_parts(self) -> dict[tuple[str, str], Floats]:
        """The six matrices of MAA's quadratic form."""
        rows, parts = self.multiplex_rows(), {}
        for a, b in combinations_with_replacement(rows, 2):
            part = self.gram(rows[a]) if a == b else rows[a] @ rows[b].T.toarray(order="C")
            parts[a, b] = (part if a == b else part + part.T)[self.candidates]
        return parts

    def sweep_point(self, parts: dict[tuple[str, str], Floats], eta: Eta) -> dict[str, float]:
        return self.metrics(sum(eta[a] * eta[b] * part for (a, b), part in parts.items()))


def main(folder: str, train: str, test: str) -> None:
    with Product(Path(folder)).workspace() as workspace:
        plain = Plain(split_of(workspace.snapshot(), SplitRequest(train=train, test=test)))
    plain.metrics(plain.gram(plain.keywords[plain.core])[plain.candidates])  # warms BLAS and scikit-learn
    started = time.perf_counter()
    table = plain.table()
    tabled = time.perf_counter()
    parts = plain.sweep_parts()
    results = {
        "table": table,
        "table_seconds": tabled - started,
        "parts_seconds": time.perf_counter() - tabled,
        "point_seconds": min(seconds(lambda eta=eta: plain.sweep_point(parts, eta)) for eta in TIMED_POINTS),
        "blas": next(pool.get("architecture") for pool in threadpool_info() if pool["user_api"] == "blas"),
    }
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
