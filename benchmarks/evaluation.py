"""The whole table and the sweep of η, on synthetic data of the multiplex paper's shape."""

import json
import os
import sys

from app.features.multiplex.evaluation import evaluate
from app.features.multiplex.models.evaluation import EvaluateRequest
from benchmarks.clocks import duration, process_cost, seconds
from benchmarks.harness import Bench

# With these years, the first size gives the paper's 24,000 authors and Core of 5,900.
PAPER_SHAPE, LARGE_CORE = 36_000, 96_000
TRAIN, TEST = "2005-2015", "2016-2024"
YEARS = ("--train", TRAIN, "--test", TEST, "--json")
PLAIN = "dense BLAS and scikit-learn"


def run(bench: Bench) -> None:
    product = bench.product(PAPER_SHAPE)
    bench.command(product, "sweep", *YEARS, "--step", 1, "--no-tune")  # compiles, if nothing has yet
    bench.command(product, "evaluate", *YEARS, "--method", "sp")
    # These two settings hold OpenBLAS to an older processor's kernel, which would flatter us.
    unhindered = {
        name: value
        for name, value in os.environ.items()
        if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    }
    command = [sys.executable, "-m", "benchmarks.evaluation_peers", str(product.folder), TRAIN, TEST]
    peer_cost = process_cost(command, unhindered)
    peers = json.loads(peer_cost.stdout)
    methods = list(peers["table"])

    def in_process(*chosen: str) -> float:
        with product.workspace() as workspace:
            return seconds(
                lambda: evaluate(workspace, EvaluateRequest(train=TRAIN, test=TEST, methods=list(chosen)))
            )

    in_process("maa")  # loads the compiled loops, as the peer's imports are not timed either
    table = bench.command(product, "evaluate", *YEARS, "--method", ",".join(methods))
    sweep = bench.command(product, "sweep", *YEARS, "--no-tune")
    points = len(json.loads(sweep.stdout)["points"])
    what = f"table of {len(methods)} methods"
    bench.versus(what, in_process(*methods), PLAIN, peers["table_seconds"], "8× (goal 20×)")
    bench.versus(f"{what}, whole command", table.seconds, PLAIN, peers["table_seconds"], "8×")
    sweep_seconds = peers["parts_seconds"] + points * peers["point_seconds"]
    peer = f"{PLAIN}, extrapolated from 2 points"
    bench.versus(f"sweep of {points} points, whole command", sweep.seconds, peer, sweep_seconds, "40×")
    ours = in_process("aa_k")
    for library, theirs in peers["aa_k_seconds"].items():
        bench.versus("aa_k alone", ours, f"{library}, scores only, extrapolated from a sample", theirs)

    whole = bench.command(product, "evaluate", *YEARS)
    answer = json.loads(whole.stdout)
    gap = max(abs(answer["methods"][method]["auc"] - peers["table"][method]["auc"]) for method in methods)
    bench.figure("shape", shape_of(answer))
    bench.figure("largest difference from the peer's AUC", f"{gap:.1e}", "1e-4")
    bench.figure("peer's BLAS kernel and peak memory", f"{peers['blas']}, {peer_cost.peak_gb:.2f} GB")
    bench.figure(
        f"all {len(answer['methods'])} methods", f"{duration(whole.seconds)}, {whole.peak_gb:.2f} GB", "2 GB"
    )
    bench.figure("sweep's peak memory", f"{sweep.peak_gb:.2f} GB", "2 GB")

    large = bench.command(bench.product(LARGE_CORE), "evaluate", *YEARS, "--k-min", 1)
    bench.figure("large Core's shape", shape_of(json.loads(large.stdout)))
    bench.figure("large Core, all methods", f"{duration(large.seconds)}, {large.peak_gb:.2f} GB", "4 GB")


def shape_of(answer: dict) -> str:
    return (
        f"{answer['authors']:,} authors, Core {answer['core']:,}, {answer['candidate_pairs']:,} pairs, "
        f"mean keyword degree {answer['layers']['k']['mean_degree']:,.0f}"
    )
