"""A million synthetic authors, loaded and given exact MAA suggestions."""

from benchmarks.clocks import duration
from benchmarks.harness import Bench

AUTHORS = 1_000_000


def run(bench: Bench) -> None:
    suggest = ["suggest", "r1042", "--method", "maa"]
    steps = {
        "load": ["load", bench.input_path(AUTHORS)],
        "first MAA suggestion, with the read of the graph and the keyword degrees": suggest,
        "the same command again": suggest,
    }
    with bench.empty_product() as product:
        for name, arguments in steps.items():
            cost = bench.command(product, *arguments)
            bench.figure(name, f"{duration(cost.seconds)}, {cost.peak_gb:.1f} GB", "12 GB")
