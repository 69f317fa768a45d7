"""The whole table and the sweep of η, on synthetic data of the multiplex paper's shape."""

import json
import os
import sys
from functools import partial

from app.features.multiplex.evaluation import evaluate
from app.features.multiplex.models.evaluation import EvaluateRequest
from app.features.multiplex.models.sweep import SweepRequest
from app.features.multiplex.sweep import sweep
from benchmarks.clocks import duration, one_core, process_cost, seconds
from benchmarks.harness import Bench

PAPER_SHAPE = 36_000  # with these years, it gives the paper's 24,000 authors and Core of 5,900
TRAIN, TEST = "2005-2015", "2016-2024"
SWEEP_POINTS = 231  # at the default step
PLAIN = "dense BLAS and scikit-learn"


def run(bench: Bench) -> None:
    product = bench.product(PAPER_SHAPE)
    # These two settings hold OpenBLAS to an older processor's kernel, which would flatter us.
    unhindered = {
        name: value
        for name, value in os.environ.items()
        if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    }
    command = [sys.executable, "-m", "benchmarks.evaluation_peers", str(product.folder), TRAIN, TEST]
    with one_core(), product.workspace() as workspace:
        peer_cost = process_cost(command, unhindered)
        peers = json.loads(peer_cost.stdout)
        methods = list(peers["table"])
        table = partial(evaluate, workspace, EvaluateRequest(train=TRAIN, test=TEST, methods=methods))
        answer = table().model_dump()
        bench.versus(f"table of {len(methods)} methods", seconds(table), PLAIN, peers["table_seconds"])
        sweep(workspace, SweepRequest(train=TRAIN, test=TEST, tune=False, step=1))
        ours = seconds(partial(sweep, workspace, SweepRequest(train=TRAIN, test=TEST, tune=False)))
    theirs = peers["parts_seconds"] + SWEEP_POINTS * peers["point_seconds"]
    bench.versus(f"sweep of {SWEEP_POINTS} points", ours, f"{PLAIN}, extrapolated from 2 points", theirs)

    _, whole = (bench.command(product, "evaluate", "--train", TRAIN, "--test", TEST) for _ in range(2))
    gap = max(abs(answer["methods"][method]["auc"] - peers["table"][method]["auc"]) for method in methods)
    bench.figure("shape", shape_of(answer))
    bench.figure("largest difference from the peer's AUC", f"{gap:.1e}")
    bench.figure("peer's BLAS kernel and peak memory", f"{peers['blas']}, {peer_cost.peak_gb:.2f} GB")
    bench.figure(
        "the whole command again, on all cores", f"{duration(whole.seconds)}, {whole.peak_gb:.2f} GB"
    )


def shape_of(answer: dict) -> str:
    return (
        f"{answer['authors']:,} authors, Core {answer['core']:,}, {answer['candidate_pairs']:,} pairs, "
        f"mean keyword degree {answer['layers']['k']['mean_degree']:,.0f}"
    )
