"""Reads a large load on two cores: a second process takes the later files."""

import gc
import multiprocessing
import os
import signal
from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec

from cypher.stores.base import Progress
from loaders.errors import InputError
from loaders.files.sources import files_under
from loaders.reading import read_paths
from loaders.records import Entry, Rejection
from loaders.report import FileReport

SMALLEST_SHARE = 4_000_000  # bytes; less is read sooner than a process starts
OWN_SHARE = 0.6  # the other process has to start first


def read_all(
    paths: Sequence[Path], progress: Progress, **options: Any
) -> tuple[list[Entry | Rejection], list[FileReport]]:
    """What `read_paths` gives with these options, and its report on each file."""
    files = files_under(paths)
    ends = list(accumulate(size for _, size in files))
    middle = max(1, bisect(ends, OWN_SHARE * ends[-1]))
    own, others = [path for path, _ in files[:middle]], [path for path, _ in files[middle:]]
    reports: list[FileReport] = []
    if (
        ends[-1] - ends[middle - 1] < SMALLEST_SHARE
        or (os.cpu_count() or 1) < 2
        or options.get("aps_and_aminer_only")  # it compares all the files
        or multiprocessing.current_process().daemon  # a service's worker leaves the other core to requests
        or not all(path.is_file() and not path.is_relative_to("/dev") for path in others)
    ):
        return list(read_paths(paths, progress=progress, reports=reports, **options)), reports

    def both(stage: str, done: int, total: int) -> None:
        whole = ends[-1] // 1000
        progress(stage, done * whole // max(1, total), whole)

    items = read_paths(own, progress=both, reports=reports, **options)
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_read_and_send, args=(others, options, sender), daemon=True)
    process.start()
    sender.close()
    try:
        read = list(items)
        entries, rejections, their_reports = receiver.recv()
    except EOFError as error:
        raise InputError(
            "Reading stopped, perhaps for lack of memory. Load fewer files at a time."
        ) from error
    finally:
        process.kill()
        process.join()
        receiver.close()
    return [*read, *msgspec.msgpack.decode(entries, type=list[Entry]), *rejections], reports + their_reports


def _read_and_send(paths: list[Path], options: dict[str, Any], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process ends this one
    gc.disable()
    reports: list[FileReport] = []
    items = list(read_paths(paths, reports=reports, **options))
    entries = msgspec.msgpack.encode([item for item in items if not isinstance(item, Rejection)])
    with suppress(BrokenPipeError):
        sender.send((entries, [item for item in items if isinstance(item, Rejection)], reports))
