"""Arrays and tables that are slow to compute, kept on disk for every process to share."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import polars as pl
import pyarrow as pa
from filelock import FileLock

from app.core.arrays import Arrays
from cypher.atomic import discard, locked_if_writable, replacing

# What reading a missing or damaged file raises. Either way it is computed again.
UNREADABLE = (OSError, ValueError, EOFError, BadZipFile, pa.ArrowException)
# Windows cannot delete a mapped file, and an erasure must not wait for every process to let go.
_open = pa.OSFile if os.name == "nt" else pa.memory_map


def cached_arrays(path: Path, compute: Callable[[], Arrays], most_files: int) -> Arrays:
    """Only the `most_files` last used files of the folder stay."""
    with suppress(*UNREADABLE):
        return _read(path)
    with locked_if_writable(FileLock(path.with_suffix(".lock"))):
        with suppress(*UNREADABLE):
            return _read(path)
        arrays = compute()
        # A full or read-only disk, or a newer version clearing this folder, costs time but no answer.
        with suppress(OSError):
            with replacing(path) as draft:
                np.savez(draft, allow_pickle=False, **arrays)
            by_last_use = sorted(path.parent.glob("[!.]*.npz"), key=lambda file: file.stat().st_mtime)
            discard(by_last_use[:-most_files])
        return arrays


def _read(path: Path) -> Arrays:
    with path.open("rb") as file, np.load(file) as archive:
        with suppress(OSError):
            os.utime(path)
        return dict(archive)


def cached_table(path: Path, compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    with suppress(*UNREADABLE):
        return read_table(path)
    table = compute()
    with suppress(OSError):
        write_table(path, table)
    return table


def write_table(path: Path, table: pl.DataFrame) -> None:
    with replacing(path) as draft:
        table.rechunk().write_ipc(draft, compression="uncompressed", record_batch_size=1 << 30)


def read_table(path: Path) -> pl.DataFrame:
    with _open(str(path)) as file:
        return pl.DataFrame(pa.ipc.open_file(file).read_all())
