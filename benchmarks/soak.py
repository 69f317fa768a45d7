"""Many clients at once, while imports and evaluations follow one another."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, cycle, takewhile
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks.clients import Reply, ask, percentile, some_authors, suggestions_path
from benchmarks.harness import Bench
from tests.product import finished

AUTHORS = 25_000
CLIENTS = 32
IDLE_SECONDS, BUSY_SECONDS = 15, 120
LATER_RECORDS = 2000


def run(bench: Bench) -> None:
    lines = bench.input_path(AUTHORS).read_bytes().splitlines(keepends=True)
    for store in bench.stores:
        with bench.empty_product(store) as product:
            earlier, later = product.folder / "earlier.jsonl", product.folder / "later.jsonl"
            earlier.write_bytes(b"".join(lines[:-LATER_RECORDS]))
            later.write_bytes(b"".join(lines[-LATER_RECORDS:]))
            with product.serve("serve", earlier) as client, product.workspace() as workspace:
                paths = [suggestions_path(author) for author in some_authors(workspace.snapshot(), 300)]
                bench.row(store=store, **_soak(client, paths, later))


def _soak(client: Any, paths: list[str], upload: Path) -> dict[str, str]:
    port, service = client.base_url.port, psutil.Process(client.process.pid)
    before = ask(port, paths)
    idle, idle_memory = _crowd(port, paths, IDLE_SECONDS, service)
    deadline = time.monotonic() + BUSY_SECONDS
    with ThreadPoolExecutor() as pool:
        imports = pool.submit(_import_and_remove, client, upload, deadline)
        evaluations = pool.submit(_evaluate, client, deadline)
        busy, memory = _crowd(port, paths, BUSY_SECONDS, service)
    jobs = Counter(f"{job['kind']} {job['status']}" for job in imports.result() + evaluations.result())
    # An answer is pure if it is, byte for byte, what a quiet service gives for one version or the other.
    pure = {(reply.path, reply.body) for reply in [*before, *ask(port, paths)]}
    versions = {
        json.loads(body)["provenance"]["data_version"] for body in {r.body for r in busy if r.status == 200}
    }
    return {
        "one_client_p95": percentile(before, 95),
        "idle_p95": percentile(idle, 95),
        "busy_p95": percentile(busy, 95),
        "answers": f"{len(busy):,}",
        "not_200": str(sum(reply.status != 200 for reply in busy)),
        "versions_seen": str(len(versions)),
        "mixed": str(sum((reply.path, reply.body) not in pure for reply in busy)),
        "jobs": ", ".join(f"{count} {outcome}" for outcome, count in jobs.items()),
        "MB_idle_then_every_30_s": ", ".join(
            f"{size / 1e6:.0f}" for size in [idle_memory[-1], *memory[5::6]]
        ),
    }


def _import_and_remove(client: Any, upload: Path, deadline: float) -> list[dict[str, Any]]:
    """The service goes to and fro between two data versions, and ends on the later one."""
    jobs = []
    while True:
        jobs.append(finished(client, client.post("/api/v1/imports", files={"files": upload.read_bytes()})))
        if time.monotonic() > deadline:
            return jobs
        jobs.append(finished(client, client.delete(f"/api/v1/imports/{jobs[-1]['result']['import_id']}")))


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
