"""Every feature, as a whole command and over REST, with each command's peak memory."""

import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
import psutil

from app.services.snapshot import Snapshot
from benchmarks.clients import ask, percentile, some_authors, suggestions_path
from benchmarks.harness import CORPORA, Bench, TooSlowError, duration, seconds
from tests.product import Product, finished

SUGGESTIONS_TIMED = 200
SYNTHETIC_PERIODS = ("2005-2016", "2017-2024")
# What each feature took on each corpus.
Cells = defaultdict[str, dict[str, str]]


@dataclass(frozen=True)
class Feature:
    name: str
    command: list[object]
    route: str  # a method and a path
    fields: dict[str, Any] = field(default_factory=dict)


def run(bench: Bench) -> None:
    for store in bench.stores:
        commands: Cells = defaultdict(dict)
        routes: Cells = defaultdict(dict)
        corpora: list[int | str] = [*bench.sizes, *bench.corpora]
        for corpus in corpora:
            with bench.empty_product(store) as product:
                _Timing(bench, product, corpus, commands, routes).run()
        for interface, cells in (("command", commands), ("REST", routes)):
            for name, times in cells.items():
                row = {_title(corpus): times.get(_title(corpus), "") for corpus in corpora}
                bench.row(**{f"{interface}, {store}": name}, **row)


def _title(corpus: int | str) -> str:
    return f"{corpus:,}" if isinstance(corpus, int) else corpus


def _features(snapshot: Snapshot, corpus: int | str, folder: Path) -> list[Feature]:
    def listed(name: str, people: list[str]) -> Path:
        (folder / name).write_text("\n".join(people), encoding="utf-8")
        return folder / name

    people = some_authors(snapshot, 2200)
    one, other, panel, applicants = people[0], people[1], people[:200], people[200:]
    name = snapshot.directory.person(snapshot.directory.resolve(one)).name
    used = snapshot.tables["HAS_KEYWORD"]["target"].value_counts().sort("count", "target", descending=True)
    topics = snapshot.keywords["name"].gather(used["target"][20:24]).to_list() or ["parsing", "translation"]
    train, test = SYNTHETIC_PERIODS if isinstance(corpus, int) else CORPORA[corpus][1:]
    first, last = map(int, train.split("-"))
    periods = f"{first}-{last - 4},{last - 3}-{last},{test}"
    split, lists = {"train": train, "test": test}, {"reviewers": panel, "applicants": applicants}
    screen = [f"--{role}={listed(role, members)}" for role, members in lists.items()]
    return [
        Feature("stats", ["stats"], "GET stats"),
        Feature("authors", ["authors", name], "GET authors", {"q": name}),
        Feature("profile", ["profile", one], f"GET authors/{one}"),
        Feature("suggest", ["suggest", one], f"GET authors/{one}/suggestions"),
        Feature(
            "suggest, 200 people",
            ["suggest", "--authors-file", listed("batch", panel)],
            "POST suggestions",
            {"authors": panel},
        ),
        Feature("pair", ["pair", one, other], "GET pair", {"a": one, "b": other}),
        Feature("partners", ["partners", *topics], "POST partners", {"keywords": topics}),
        Feature("team", ["team", *topics], "POST team", {"keywords": topics}),
        Feature("conflicts, 200 by 2,000", ["conflicts", *screen], "POST conflicts", lists),
        Feature("bridges", ["bridges"], "GET bridges"),
        Feature("duplicates", ["duplicates"], "GET duplicates"),
        Feature("network", ["network", folder / "network.graphml"], "GET network"),
        Feature("export", ["export"], "GET export"),
        Feature("prepare", ["prepare"], "POST prepare"),
        *(
            Feature(study, [study, "--train", train, "--test", test], f"POST {study}", split)
            for study in ("evaluate", "sweep", "backtest")
        ),
        *(
            Feature(study, [study, "--periods", periods], f"POST {study}", {"periods": periods})
            for study in ("classify", "networks")
        ),
    ]


@dataclass
class _Timing:
    bench: Bench
    product: Product
    corpus: int | str
    commands: Cells
    routes: Cells

    def run(self) -> None:
        self._command("load", ["load", self.bench.input_path(self.corpus)], limited=False)
        self._command("first read of the graph", ["authors"], limited=False)
        with self.product.workspace() as workspace:
            snapshot = workspace.snapshot()
        people = some_authors(snapshot, SUGGESTIONS_TIMED)
        self._command("first suggest, with the fit", ["suggest", people[0]], limited=False)
        features = _features(snapshot, self.corpus, self.product.folder)
        features = [one for one in features if one.command[0] not in self.bench.skipped]
        quick_enough = [one for one in features if self._command(one.name, one.command)]
        started = time.perf_counter()
        with self.product.serve() as client:
            self._note(self.routes, "start of the service", duration(time.perf_counter() - started))
            for name, query in (("default", ""), ("MAA", "method=maa")):
                replies = ask(client.base_url.port, [suggestions_path(one, query) for one in people])
                times = f"{percentile(replies, 50)} / {percentile(replies, 95)}"
                self._note(self.routes, f"suggest, {name}: p50 / p95", times)
            for feature in quick_enough:
                if feature.name != "suggest":
                    self._route(client, feature)
            memory = psutil.Process(client.process.pid).memory_info().rss
            self._note(self.routes, "the service's memory at the end", f"{memory / 1e9:.1f} GB")

    def _command(self, name: str, arguments: list[object], *, limited: bool = True) -> bool:
        try:
            cost = self.bench.command(self.product, *arguments, limit=self.bench.limit if limited else None)
        except TooSlowError:
            self._note(self.commands, name, f"over {self.bench.limit} s")
            return False
        self._note(self.commands, name, f"{duration(cost.seconds)}, {cost.peak_gb:.1f} GB")
        return True

    def _route(self, client: httpx.Client, feature: Feature) -> None:
        method, path = feature.route.split(" ", 1)
        sent = {"params" if method == "GET" else "json": feature.fields}

        def call() -> None:
            response = client.request(method, f"/api/v1/{path}", **sent).raise_for_status()
            if response.status_code == 202:
                job = finished(client, response, seconds=10 * self.bench.limit)
                assert job["status"] == "done", job["error"]

        first = seconds(call)
        self._note(self.routes, feature.name, duration(seconds(call, repeat=3) if first < 1 else first))

    def _note(self, cells: Cells, name: str, text: str) -> None:
        cells[name][_title(self.corpus)] = text
        print(f"{_title(self.corpus)}: {name}: {text}", file=sys.stderr, flush=True)
