"""Wall time and peak memory, of a function or of a process."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

# A child's peak memory starts at its parent's, so a small process stands between it and this large one.
_MEASURER = """
import json, os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[2:])
_, status, usage = os.wait4(child.pid, 0)
json.dump([time.perf_counter() - started, usage.ru_maxrss], open(sys.argv[1], "w"))
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float
    stdout: str


def seconds(work: Callable[[], object], repeat: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


@contextmanager
def one_core() -> Iterator[None]:
    """Both sides of a ratio run in this, with their threads and child processes, so neither gains from more."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with threadpool_limits(1):
            yield
    finally:
        os.sched_setaffinity(0, cores)


def duration(time_taken: float) -> str:
    if time_taken < 0.9995:  # which would round to 1,000 ms
        return f"{time_taken * 1000:.3g} ms"
    return f"{time_taken:.3g} s" if time_taken < 100 else f"{time_taken:,.0f} s"


def process_cost(command: Sequence[str], environment: dict[str, str]) -> Cost:
    with TemporaryDirectory() as folder:
        result = Path(folder, "cost.json")
        measured = [sys.executable, "-c", _MEASURER, str(result), *command]
        done = subprocess.run(measured, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{' '.join(command[:6])} failed:\n{done.stderr}")
        time_taken, peak = json.loads(result.read_text())
    return Cost(time_taken, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024), done.stdout)
