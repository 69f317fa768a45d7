"""Loading, beside wosfile's parse and py2neo's bulk merge, and what small changes cost."""

import gzip
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import py2neo
import wosfile
from py2neo.bulk import merge_nodes, merge_relationships

from app.core.progress import silent
from benchmarks.clocks import duration, seconds
from benchmarks.harness import Bench
from cypher.schema import NODES, RELATIONSHIPS, Graph
from cypher.stores.base import GraphState
from cypher.stores.neo4j_difference import ROWS_PER_TRANSACTION
from loaders.graph import build_graph
from loaders.reading import read_paths
from loaders.records import Rejection
from tests.neo4j_server import Neo4jServer
from tests.product import paper

CORPUS = "wos-archaeology"
COPIES = 10
ADDED_RECORDS = 500
FEW_RECORDS = 10


def wosfile_seconds(folder: Path) -> float:
    """The time that wosfile takes only to parse the exports, compressed or not."""

    def parse() -> None:
        for path in sorted(folder.iterdir()):
            with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
                for fields in wosfile.PlainTextReader(file):
                    wosfile.Record(fields)

    return seconds(parse, repeat=3)


def run(bench: Bench) -> None:
    def load(what: str, exports: Path, base: float, of: str, target: str) -> float:
        with bench.empty_product() as product:
            cost = bench.command(product, "load", exports, "--json")
        report = json.loads(cost.stdout)
        bench.row(
            embedded_load=what,
            **{name: f"{report[name]:,}" for name in ("papers", "citations")},
            time=f"{duration(cost.seconds)}, {cost.peak_gb:.1f} GB",
            compared=f"{cost.seconds / base:.1f}× {of} ({duration(base)})",
            target=target,
        )
        return cost.seconds

    folder = bench.corpus_path(CORPUS)
    once = load(f"{CORPUS}, .gz", folder, wosfile_seconds(folder), "wosfile's parse", "at most 4.7×")
    with TemporaryDirectory(dir=bench.folder) as scratch:
        unpacked = _unpacked(folder, Path(scratch, "unpacked"))
        load(f"{CORPUS}, unpacked", unpacked, wosfile_seconds(unpacked), "wosfile's parse", "at most 4.7×")
        load(f"{COPIES} copies", _multiplied(folder, Path(scratch, "copies")), once, "one copy", "near 10×")
    for corpus in (CORPUS, *bench.sizes):
        small_changes(bench, corpus)
    if "neo4j" in bench.stores:
        _writing_to_neo4j(bench, folder)


def small_changes(bench: Bench, corpus: str | int) -> None:
    """A merge, a hide and a small load, each with the next suggestion, beside a whole load and fit."""
    with bench.empty_product() as product:
        loading = bench.command(product, "load", bench.input_path(corpus), "--json")
        asker = product.json("authors", "")["authors"][0]["id"]
        whole = loading.seconds + bench.command(product, "suggest", asker).seconds
        [pair, second] = product.json("duplicates", "--limit", 2)["duplicates"]
        year = json.loads(loading.stdout)["last_year"]
        added = product.file(
            paper(f"added-{n}", year, [f"newcomer {n}", "newcomer"]) for n in range(FEW_RECORDS)
        )
        changes = {
            "merge": ("merge", *(one["id"] for one in pair["authors"])),
            "hide": ("hide", second["authors"][1]["id"]),
            f"load of {FEW_RECORDS} records": ("load", added),
        }
        for change, command in changes.items():
            cost = bench.command(product, *command).seconds + bench.command(product, "suggest", asker).seconds
            bench.row(
                corpus=corpus,
                change=change,
                seconds=f"{cost:.1f}",
                whole_load_and_fit=f"{whole:.1f}",
                share=f"{cost / whole:.2f}",
            )


def _unpacked(source: Path, folder: Path) -> Path:
    folder.mkdir()
    for path in source.iterdir():
        (folder / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    return folder


def _multiplied(source: Path, folder: Path) -> Path:
    """Copies that are other papers by the same people, so that every block of namesakes grows too."""
    folder.mkdir()
    for path in source.iterdir():
        text = gzip.decompress(path.read_bytes())
        for copy in range(COPIES):
            marked = re.sub(rb"(\b10\.\d{4,5}|\nUT WOS:|\nVL |, V(?=\d))", rb"\g<1>%d" % copy, text)
            (folder / f"{copy}-{path.name}").write_bytes(gzip.compress(marked, 1))
    return folder


def _writing_to_neo4j(bench: Bench, folder: Path) -> None:
    entries = [entry for entry in read_paths([folder]) if not isinstance(entry, Rejection)]
    graph, most = build_graph(entries), build_graph(entries[:-ADDED_RECORDS])
    state = GraphState("benchmark", "", "", "", True, "{}")
    # The first write also warms the JVM and makes the constraints, for both contenders.
    with bench.empty_product("neo4j") as product, product.workspace() as workspace:
        workspace.store.write(most, state, silent)
        bench.neo4j.run("MATCH ()-[r]->() SET r.before = true")
        adding = seconds(lambda: workspace.store.write(graph, state, silent))
        [counts] = bench.neo4j.run("MATCH ()-[r]->() RETURN count(r) AS all, count(r.before) AS kept")
    with bench.empty_product("neo4j") as product, product.workspace() as workspace:
        ours = seconds(lambda: workspace.store.write(graph, state, silent))
    bench.neo4j.empty()
    theirs = seconds(lambda: _bulk_merge(bench.neo4j, graph))
    bench.versus(f"Writing {CORPUS} to Neo4j", ours, "py2neo bulk merge", theirs, "2×")
    written = f"{counts['all'] - counts['kept']:,} of {counts['all']:,} relationships written"
    bench.figure(
        f"Adding {ADDED_RECORDS} records to it", f"{written}, {duration(adding)}", "only the difference"
    )


def _bulk_merge(server: Neo4jServer, graph: Graph) -> None:
    database = py2neo.Graph(server.uri, auth=("neo4j", server.password))
    for label, columns in NODES.items():
        for rows in _batches(graph[label].iter_rows()):
            merge_nodes(database.auto(), rows, (label, "id"), keys=list(columns))
    for name, relationship in RELATIONSHIPS.items():
        keys = list(relationship.properties)
        # One author and institution have a relationship for each year and place; MERGE takes no nulls.
        table = graph[name].fill_null("").fill_null(0)
        for rows in _batches((row[0], list(row[2:]), row[1]) for row in table.iter_rows()):
            ends = {
                "start_node_key": (relationship.source, "id"),
                "end_node_key": (relationship.target, "id"),
            }
            merge_relationships(database.auto(), rows, (name, *keys), keys=keys, **ends)


def _batches(rows: Iterator[object]) -> Iterator[list[object]]:
    while batch := list(islice(rows, ROWS_PER_TRANSACTION)):
        yield batch
