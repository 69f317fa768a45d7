"""From the store to a period's layers, with an empty cache; and a large graph on a small Neo4j heap."""

import shutil
import sys
from tempfile import TemporaryDirectory

from benchmarks.clocks import duration, process_cost
from benchmarks.harness import CORPORA, Bench
from tests.neo4j_server import Neo4jServer
from tests.product import Product

LATER_RECORDS = 2000
# Prints the seconds for the tables that facts come from, and then for the layers.
EXTRACT = """
import sys, time
from app.workspace.settings import Settings
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
started = time.perf_counter()
snapshot = Workspace(Settings()).snapshot()
read = time.perf_counter()
network = snapshot.network(snapshot.period(sys.argv[1] or None))
[network.layer(name) for name in "crki"]
print(read - started, time.perf_counter() - read)
"""


def run(bench: Bench) -> None:
    for corpus in bench.corpora:
        for store in bench.stores:
            with bench.empty_product(store) as product:
                bench.command(product, "load", bench.corpus_path(corpus))
                for years in (CORPORA[corpus][2], ""):
                    shutil.rmtree(product.home / "cache")
                    cost = process_cost([sys.executable, "-c", EXTRACT, years], product.process_environment)
                    tables, layers = (duration(float(seconds)) for seconds in cost.stdout.split())
                    memory = f"{cost.peak_gb:.2f} GB"
                    bench.row(
                        corpus=corpus,
                        store=store,
                        years=years or "all",
                        tables=tables,
                        layers=layers,
                        memory=memory,
                    )
    if "neo4j" in bench.stores and bench.sizes:
        _on_a_small_heap(bench, max(bench.sizes))


def _on_a_small_heap(bench: Bench, authors: int) -> None:
    lines = bench.input_path(authors).read_bytes().splitlines(keepends=True)
    with TemporaryDirectory(dir=bench.folder) as folder, Neo4jServer(folder, "1g", "512m") as server:
        product = Product(folder, **server.settings)
        earlier, later = product.folder / "earlier.jsonl", product.folder / "later.jsonl"
        earlier.write_bytes(b"".join(lines[:-LATER_RECORDS]))
        later.write_bytes(b"".join(lines[-LATER_RECORDS:]))
        steps = {
            "load": ["load", earlier],
            f"load {LATER_RECORDS:,} more papers": ["load", later],
            "first MAA suggestion": ["suggest", "r1042", "--method", "maa"],
            "hide": ["hide", "r77"],
            "rebuild, which reads the whole graph": ["rebuild"],
        }
        for name, arguments in steps.items():
            cost = bench.command(product, *arguments)
            bench.row(
                on_a_1_GB_heap=f"{authors:,} authors: {name}",
                time=duration(cost.seconds),
                memory=f"{cost.peak_gb:.1f} GB",
            )
