"""Loads, corrections and erasures that are killed at random points, or that fill the disk."""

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
from tests.product import Product, paper

KILLS = 6  # of each change on each store
DISK_MB = 256
SPARE_KB = (0, 128, 1024)
ERASED = "Quillfeather"


def run(bench: Bench) -> None:
    lines = bench.input_path(min(bench.sizes)).read_bytes().splitlines(keepends=True)
    first, second = bench.folder / "first-half.jsonl", bench.folder / "second-half.jsonl"
    hers = paper("hers", 2020, [{"id": "zq", "name": f"{ERASED}, Zoe"}, "bo"])
    first.write_bytes(b"".join([*lines[::2], json.dumps(hers).encode()]))
    second.write_bytes(b"".join(lines[1::2]))
    changes = [["load", str(second)], ["hide", "zq"], ["erase", "zq", "--yes"]]
    for store in bench.stores:
        with bench.empty_product(store) as product:
            for trial in _trials(product, first, changes):
                _report(
                    bench, f"kills of {trial.change[0]}, {store}", list(islice(trial.kills(Random(0)), KILLS))
                )
    _full_disks(bench, first, changes)


def _trials(product: Product, first: Path, changes: list[list[str]]) -> Iterator["_Trial"]:
    backup = first.with_suffix(".zip")
    product.json("load", first)
    product.run("backup", backup)
    return (_Trial(product, backup, change) for change in changes)


class _Trial:
    """Disturbs a change, and compares what is left with the data before it and after an undisturbed one."""

    def __init__(self, product: Product, backup: Path, change: list[str]) -> None:
        self.product, self.backup, self.change = product, backup, change
        self.before = self._content()
        with product.spawn(*change) as process:
            self.seconds_to_save = self._wait_for_save(process)
            saved = time.perf_counter()
            process.communicate()
        self.seconds_after = time.perf_counter() - saved
        self.after = self._content()
        self._reset()

    def kills(self, random: Random) -> Iterator[str]:
        """The outcome of each change that was still running when it was killed, most of them once it was saved."""
        while True:
            with self.product.spawn(*self.change) as process:
                delay = random.uniform(0.7, 1) * self.seconds_to_save  # earlier, Python is only starting
                if random.random() < 2 / 3:
                    self._wait_for_save(process)
                    delay = random.uniform(0, 0.7) * self.seconds_after
                with suppress(subprocess.TimeoutExpired):
                    process.wait(delay)
                process.kill()
            if process.returncode == 0:
                self._reset()
            else:
                yield self._outcome(acknowledged=False)

    def left_with(self, disk: Path, spare_kb: int, after_freeing: Callable[[], None] = lambda: None) -> str:
        filler = disk / "filler"
        with suppress(OSError):  # no space left
            filler.write_bytes(bytes(DISK_MB * 1024**2))
        os.truncate(filler, filler.stat().st_size - spare_kb * 1024)
        with self.product.spawn(*self.change) as process:
            message = process.communicate()[1]
        filler.unlink()
        print(message, file=sys.stderr, end="")
        after_freeing()
        outcome = self._outcome(acknowledged=process.returncode == 0)
        return outcome if process.returncode == 0 or "disk" in message else "wrong"

    def _wait_for_save(self, process: "subprocess.Popen[str]") -> float:
        manifest, started = self.product.home / "ledger/ledger.json", time.perf_counter()
        saved = manifest.read_bytes()
        while process.poll() is None and manifest.read_bytes() == saved:
            time.sleep(0.005)
        return time.perf_counter() - started

    def _outcome(self, *, acknowledged: bool) -> str:
        with self.product.workspace() as workspace:
            behind = workspace.writer.is_behind(workspace.store.state())
        found = self._content()
        begun = found != self.before
        if not begun:
            self.product.json(*self.change)
        files = (path for path in self.product.home.rglob("*") if path.is_file())
        is_named = self.change[0] == "erase" and any(ERASED.encode() in path.read_bytes() for path in files)
        whole = self._content() == self.after and not is_named
        self._reset()
        if whole and begun:
            return "finished by the next command" if behind else "already whole"
        return "not begun" if whole and not acknowledged else "wrong"

    def _reset(self) -> None:
        shutil.rmtree(self.product.home)
        self.product.json("restore", self.backup)

    def _content(self) -> str:
        return str(self.product.run("export").stdout)


def _report(bench: Bench, fault: str, outcomes: list[str]) -> None:
    counts = Counter(outcomes)
    kinds = ("not begun", "finished by the next command", "already whole", "wrong")
    bench.row(fault=f"{len(outcomes)} {fault}", **{kind: counts[kind] for kind in kinds})


def _full_disks(bench: Bench, first: Path, changes: list[list[str]]) -> None:
    with _small_disk(bench) as disk:
        trials = _trials(Product(disk), first, changes)
        outcomes = [trial.left_with(disk, spare) for trial in trials for spare in SPARE_KB]
        _report(bench, "full disks, the data folder's", outcomes)
    if "neo4j" not in bench.stores:
        return
    with _small_disk(bench) as disk, Neo4jServer(disk) as server, bench.empty_product() as product:

        def start_empty() -> None:
            """Neo4j may not recover a log that a full disk cut short, so the ledger has to refill it."""
            server.stop()
            for part in ("databases", "transactions"):
                shutil.rmtree(disk / "data" / part / "neo4j")
            server.start()

        trials = _trials(Product(product.folder, **server.settings), first, changes)
        outcomes = [trial.left_with(disk, 0, start_empty) for trial in trials]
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
