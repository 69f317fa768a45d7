"""Many clients at once, while imports, corrections, erasures and evaluations follow one another."""

import json
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, cycle, takewhile
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks.clients import Reply, ask, percentile, some_authors, suggestions_path
from benchmarks.harness import Bench
from tests.product import finished

CLIENTS = 32
IDLE_SECONDS, BUSY_SECONDS = 5, 60
LATER_RECORDS = 200


def run(bench: Bench) -> None:
    lines = bench.input_path(min(bench.sizes)).read_bytes().splitlines(keepends=True)
    for store in bench.stores:
        with bench.empty_product(store) as product:
            earlier, later = product.folder / "earlier.jsonl", product.folder / "later.jsonl"
            earlier.write_bytes(b"".join(lines[:-LATER_RECORDS]))
            later.write_bytes(b"".join(lines[-LATER_RECORDS:]))
            with product.serve("serve", earlier) as client, product.workspace() as workspace:
                authors = list(dict.fromkeys(some_authors(workspace.snapshot(), 300)))
                paths = [suggestions_path(author) for author in authors[::2]]
                bench.row(store=store, **_soak(client, paths, later, authors[1::2]))


def _soak(client: Any, paths: list[str], upload: Path, others: list[str]) -> dict[str, str]:
    port, service = client.base_url.port, psutil.Process(client.process.pid)
    before = ask(port, paths)
    idle, idle_memory = _crowd(port, paths, IDLE_SECONDS, service)
    deadline = time.monotonic() + BUSY_SECONDS
    with ThreadPoolExecutor() as pool:
        imports = pool.submit(_change, client, upload, others, deadline)
        evaluations = pool.submit(_evaluate, client, deadline)
        busy, memory = _crowd(port, paths, BUSY_SECONDS, service)
        while not imports.done():
            busy += _crowd(port, paths, 5, service)[0]
    jobs = Counter(f"{job['kind']} {job['status']}" for job in imports.result() + evaluations.result())
    # One version must give one answer, byte for byte: under load as on a quiet service.
    bodies = defaultdict(set)
    for path, body in {
        (one.path, one.body) for one in [*before, *busy, *ask(port, paths)] if one.status == 200
    }:
        bodies[path, json.loads(body)["provenance"]["data_version"]].add(body)
    return {
        "one_client_p95": percentile(before, 95),
        "idle_p95": percentile(idle, 95),
        "busy_p95": percentile(busy, 95),
        "answers": f"{len(busy):,}",
        "not_200": str(sum(reply.status != 200 for reply in busy)),
        "versions_seen": str(len({version for _, version in bodies})),
        "mixed": str(sum(len(found) > 1 for found in bodies.values())),
        "jobs": ", ".join(f"{count} {outcome}" for outcome, count in jobs.items()),
        "MB_idle_then_every_30_s": ", ".join(
            f"{size / 1e6:.0f}" for size in [idle_memory[-1], *memory[5::6]]
        ),
    }


def _change(client: Any, upload: Path, authors: list[str], deadline: float) -> list[dict[str, Any]]:
    """Each round returns to the versions that it has passed through, and ends with an erasure."""
    jobs: list[dict[str, Any]] = []

    def result(response: Any) -> Any:
        jobs.append(finished(client, response))
        return jobs[-1]["result"]

    while time.monotonic() < deadline:
        author = authors.pop()
        loaded = result(client.post("/api/v1/imports", files={"files": upload.read_bytes()}))
        [hidden] = result(client.post("/api/v1/corrections", json={"hide": [{"authors": [author]}]}))["made"]
        result(client.delete(f"/api/v1/corrections/{hidden['id']}"))
        result(client.delete(f"/api/v1/imports/{loaded['import_id']}"))
        result(client.post("/api/v1/erasure", json={"author": author, "yes": True}))
    return jobs


def _evaluate(client: Any, deadline: float) -> list[dict[str, Any]]:
    jobs = []
    while time.monotonic() < deadline:
        started = client.post("/api/v1/evaluate", json={"train": "2005-2016", "test": "2017-2024"})
        jobs.append(finished(client, started))
    return jobs


def _crowd(
    port: int, paths: list[str], seconds: int, service: psutil.Process
) -> tuple[list[Reply], list[int]]:
    """Every client asks again as soon as it is answered. Also gives the service's memory every 5 s."""
    deadline = time.monotonic() + seconds

    def client(number: int) -> list[Reply]:
        order = Random(number).sample(paths, len(paths))
        return ask(port, takewhile(lambda _: time.monotonic() < deadline, cycle(order)))

    with ThreadPoolExecutor(CLIENTS) as pool:
        replies = pool.map(client, range(CLIENTS))
        memory = []
        for _ in range(seconds // 5):
            time.sleep(5)
            memory.append(service.memory_info().rss)
        return list(chain.from_iterable(replies)), memory
