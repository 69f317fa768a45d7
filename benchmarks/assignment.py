"""A round of 2,000 proposals by 1,000 reviewers, against the plain linear programme in SciPy.

Each side runs in a process of its own, on one core. The plain programme only maximises the total fit.
"""

import json
import os
import sys
import time

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Mask
from benchmarks.clocks import duration, one_core, process_cost
from benchmarks.harness import Bench

PROPOSALS, REVIEWERS, PER_PROPOSAL = 2000, 1000, 3
CONFLICTS = 0.02
# Synthetic fits, and each reviewer's capacity. With 6 there is no place to spare.
CASES = (("uniform", 6), ("clustered", 8), ("clustered", 6))


def synthetic_fits(kind: str) -> Floats:
    """Clustered: 40 topics, of which some are common among proposals and rare among reviewers."""
    random = np.random.default_rng(0)
    if kind == "uniform":
        return random.random((PROPOSALS, REVIEWERS)).round(3)
    topics = random.normal(size=(40, 32))

    def vectors(count: int) -> Floats:
        chosen = topics[random.choice(40, count, p=random.dirichlet(np.full(40, 2)))]
        spread = chosen + 0.8 * random.normal(size=chosen.shape) + 0.6
        return spread / np.linalg.norm(spread, axis=1, keepdims=True)

    return ((vectors(PROPOSALS) @ vectors(REVIEWERS).T).clip(0, 1) * random.uniform(0.7, 1, REVIEWERS)).round(
        3
    )


def ours(fit: Floats, allowed: Mask, capacity: int) -> Mask:
    from app.core.selection.assignment import Round

    nothing = np.zeros_like(allowed)
    return Round(fit, allowed, nothing, nothing, PER_PROPOSAL, np.full(REVIEWERS, capacity)).solve().pairs


def plain(fit: Floats, allowed: Mask, capacity: int) -> Mask:
    from scipy.optimize import linprog

    places, loads = (
        csr_array((np.ones(len(end)), (end, np.arange(len(end))))) for end in np.nonzero(allowed)
    )
    result = linprog(
        -fit[allowed], loads, np.full(REVIEWERS, capacity), places, np.full(PROPOSALS, PER_PROPOSAL), (0, 1)
    )
    pairs = allowed.copy()
    pairs[allowed] = result.x > 0.5
    return pairs


def run(bench: Bench) -> None:
    for kind, capacity in CASES:
        for solver in ("ours", "plain"):
            with one_core():
                cost = process_cost(
                    [sys.executable, "-m", __name__, solver, kind, str(capacity)], dict(os.environ)
                )
            seconds, worst, total = json.loads(cost.stdout)
            bench.row(
                fits=f"{kind}, synthetic",
                capacity=capacity,
                solver="Collabcast" if solver == "ours" else "SciPy linprog",
                CPU_time=duration(seconds),
                peak=f"{cost.peak_gb:.2f} GB",
                worst_mean_fit=f"{worst:.3f}",
                total_fit=f"{total:,.1f}",
            )


def _measure(solver: str, kind: str, capacity: str) -> None:
    fit = synthetic_fits(kind)
    allowed = np.random.default_rng(1).random(fit.shape) > CONFLICTS
    started = time.process_time()
    pairs = {"ours": ours, "plain": plain}[solver](fit, allowed, int(capacity))
    seconds, sums = time.process_time() - started, (fit * pairs).sum(axis=1)
    assert (pairs.sum(axis=1) == PER_PROPOSAL).all() and pairs.sum(axis=0).max() <= int(capacity)
    print(json.dumps([seconds, sums.min() / PER_PROPOSAL, sums.sum()]))


if __name__ == "__main__":
    _measure(*sys.argv[1:])
