"""Loads that are killed at random points, or that fill the disk."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.harness import Bench, MissingInputError
from tests.neo4j_server import Neo4jServer
from tests.product import Product

AUTHORS = 2500
KILLS = 20
DISK_MB = 256
SPARE_KB = (0, 16, 64, 256, 1024, 4096)


def run(bench: Bench) -> None:
    lines = bench.input_path(AUTHORS).read_bytes().splitlines(keepends=True)
    first, second = bench.folder / "first-half.jsonl", bench.folder / "second-half.jsonl"
    first.write_bytes(b"".join(lines[::2]))
    second.write_bytes(b"".join(lines[1::2]))
    for store in bench.stores:
        with bench.empty_product(store) as product:
            trial = _Trial(bench, product, first, second)
            _report(bench, f"kills, {store}", list(islice(trial.kills(Random(0)), KILLS)))
    _full_disks(bench, first, second)


class _Trial:
    """Disturbs the load of `second`, and compares what is left with undisturbed loads."""

    def __init__(self, bench: Bench, product: Product, first: Path, second: Path) -> None:
        self.product, self.second = product, second
        product.json("load", first)
        self.before = self._content()
        cost = bench.command(product, "load", second, "--json")
        self.seconds, self.import_id = cost.seconds, json.loads(cost.stdout)["import_id"]
        self.after = self._content()
        product.json("remove", self.import_id)

    def kills(self, random: Random) -> Iterator[str]:
        """The outcome of each load that was still running when it was killed."""
        while True:
            started = time.perf_counter()
            with self.product.spawn("load", self.second) as load:
                with suppress(subprocess.TimeoutExpired):
                    # Before this, Python is only starting, and a kill proves nothing.
                    load.wait(random.uniform(0.4, 1) * self.seconds)
                load.kill()
            if load.returncode == 0:
                self.seconds = time.perf_counter() - started  # loads speed up as Neo4j warms
                self.product.json("remove", self.import_id)
            else:
                yield self._outcome(acknowledged=False)

    def left_with(self, disk: Path, spare_kb: int, after_freeing: Callable[[], None] = lambda: None) -> str:
        filler = disk / "filler"
        with suppress(OSError):  # no space left
            filler.write_bytes(bytes(DISK_MB * 1024**2))
        os.truncate(filler, filler.stat().st_size - spare_kb * 1024)
        with self.product.spawn("load", self.second) as load:
            message = load.communicate()[1]
        filler.unlink()
        print(message, file=sys.stderr, end="")
        after_freeing()
        outcome = self._outcome(acknowledged=load.returncode == 0)
        return outcome if load.returncode == 0 or "disk" in message else "wrong"

    def _outcome(self, *, acknowledged: bool) -> str:
        with self.product.workspace() as workspace:
            behind = workspace.writer.is_behind(workspace.store.state())
        found = self._content()
        self.product.json("load", self.second)
        whole = self._content() == self.after
        self.product.json("remove", self.import_id)
        if whole and found == self.after:
            return "finished by the next command" if behind else "already whole"
        return "not begun" if whole and found == self.before and not acknowledged else "wrong"

    def _content(self) -> str:
        return str(self.product.run("export").stdout)


def _report(bench: Bench, fault: str, outcomes: list[str]) -> None:
    counts = Counter(outcomes)
    kinds = ("not begun", "finished by the next command", "already whole", "wrong")
    bench.row(fault=f"{len(outcomes)} {fault}", **{kind: counts[kind] for kind in kinds})


def _full_disks(bench: Bench, first: Path, second: Path) -> None:
    with _small_disk(bench) as disk:
        trial = _Trial(bench, Product(disk), first, second)
        _report(bench, "full disks, the data folder's", [trial.left_with(disk, spare) for spare in SPARE_KB])
    if "neo4j" not in bench.stores:
        return
    with _small_disk(bench) as disk, Neo4jServer(disk) as server, bench.empty_product() as product:

        def start_empty() -> None:
            """Neo4j may not recover a log that a full disk cut short, so the ledger has to refill it."""
            server.stop()
            for part in ("databases", "transactions"):
                shutil.rmtree(disk / "data" / part / "neo4j")
            server.start()

        trial = _Trial(bench, Product(product.folder, **server.settings), first, second)
        outcomes = [trial.left_with(disk, spare, start_empty) for spare in SPARE_KB[1::2]]
        _report(bench, "full disks, Neo4j's, then an empty database", outcomes)


@contextmanager
def _small_disk(bench: Bench) -> Iterator[Path]:
    disk = bench.folder / "small-disk"
    disk.mkdir(exist_ok=True)
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "tmpfs", str(disk)]
    if subprocess.run(mount, capture_output=True).returncode:
        raise MissingInputError("mounting a small disk to fill needs root on Linux")
    try:
        yield disk
    finally:
        subprocess.run(["umount", "--lazy", str(disk)], check=True)
