"""Every feature, as a whole command and over REST, with each command's peak memory."""

import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field

import httpx
import numpy as np
import psutil

from benchmarks import feature_list
from benchmarks.clients import ask, some_authors, suggestions_path
from benchmarks.clocks import duration, seconds
from benchmarks.feature_list import Feature
from benchmarks.harness import Bench
from tests.product import Product, finished

SUGGESTIONS_TIMED = 200
LONGEST_JOB = 3600  # seconds


def run(bench: Bench) -> None:
    for store in bench.stores:
        commands, routes = _Table(f"command, {store}"), _Table(f"REST, {store}")
        for corpus in (*bench.sizes, *bench.corpora):
            with bench.empty_product(store) as product:
                _Timing(bench, product, corpus, commands, routes).run(store)
        commands.show(bench)
        routes.show(bench)


@dataclass
class _Table:
    """What each feature took on each corpus, and how that grew between the last two sizes."""

    title: str
    cells: dict[str, dict[int | str, tuple[float, str]]] = field(default_factory=lambda: defaultdict(dict))

    def note(self, name: str, corpus: int | str, value: float, text: str = "") -> None:
        self.cells[name][corpus] = value, text or duration(value)
        print(f"{self.title}: {corpus}: {name}: {self.cells[name][corpus][1]}", file=sys.stderr, flush=True)

    def show(self, bench: Bench) -> None:
        for name, cells in self.cells.items():
            row = {self.title: name} | {f"{size:,}": cells[size][1] for size in bench.sizes}
            if len(bench.sizes) > 1:
                row["growth"] = f"{cells[bench.sizes[-1]][0] / cells[bench.sizes[-2]][0]:.1f}×"
            bench.row(**row, **{corpus: cells[corpus][1] for corpus in bench.corpora})


@dataclass
class _Timing:
    bench: Bench
    product: Product
    corpus: int | str
    commands: _Table
    routes: _Table

    def run(self, store: str) -> None:
        self._command("load", ["load", self.bench.input_path(self.corpus)])
        self._command("first read of the graph", ["authors"])
        with self.product.workspace() as workspace:
            snapshot = workspace.snapshot()
        people = some_authors(snapshot, SUGGESTIONS_TIMED)
        self._command("first suggest, with the fit", ["suggest", people[0]])
        features = [
            *feature_list.advice(snapshot, self.product.folder, store),
            *feature_list.studies(snapshot, self.corpus, self.product.folder),
        ]
        features = [one for one in features if one.name not in self.bench.skipped]
        correction = feature_list.correction(snapshot)
        for feature in features:
            self._command(feature.name, feature.command)
        self._over_rest(
            [*(one for one in features if one.route and one.name != "suggest"), correction], people
        )
        self._command(correction.name, correction.command)

    def _command(self, name: str, arguments: list[object]) -> None:
        cost = self.bench.command(self.product, *arguments)
        self.commands.note(
            name, self.corpus, cost.seconds, f"{duration(cost.seconds)}, {cost.peak_gb:.1f} GB"
        )

    def _over_rest(self, features: list[Feature], people: list[str]) -> None:
        started = time.perf_counter()
        with self.product.serve() as client:
            self.routes.note("start of the service", self.corpus, time.perf_counter() - started)
            for name, query in (("default", ""), ("MAA", "method=maa")):
                replies = ask(client.base_url.port, [suggestions_path(one, query) for one in people])
                middle, high = np.percentile([reply.seconds for reply in replies], [50, 95])
                text = f"{duration(middle)} / {duration(high)}"
                self.routes.note(f"suggest, {name}: p50 / p95", self.corpus, middle, text)
            service, most = psutil.Process(client.process.pid), 0
            for feature in features:
                self._route(client, feature)
                most = max(most, service.memory_info().rss)
            self.routes.note("the service's memory, at most", self.corpus, most, f"{most / 1e9:.1f} GB")

    def _route(self, client: httpx.Client, feature: Feature) -> None:
        method, path = feature.route.split(" ", 1)
        sent = {"params" if method == "GET" else "json": feature.fields}

        def call() -> httpx.Response:
            return client.request(method, f"/api/v1/{path}", **sent).raise_for_status()

        started = time.perf_counter()
        if (response := call()).status_code == 202:
            job = finished(client, response, LONGEST_JOB)
            assert job["status"] == "done", job["error"]
            self.routes.note(feature.name, self.corpus, time.perf_counter() - started)
        else:
            first, again = time.perf_counter() - started, seconds(call, repeat=3)
            self.routes.note(feature.name, self.corpus, again, f"{duration(again)} ({duration(first)})")
