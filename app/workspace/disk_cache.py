"""Arrays and tables that are slow to compute, kept on disk for every process to share."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
from filelock import FileLock

from app.core.arrays import Arrays
from cypher.atomic import replacing


def cached_arrays(path: Path, compute: Callable[[], Arrays], most_files: int) -> Arrays:
    """Only the `most_files` last used files of the folder stay."""
    with suppress(FileNotFoundError):
        return _read(path)
    with FileLock(path.with_suffix(".lock")):
        with suppress(FileNotFoundError):
            return _read(path)
        arrays = compute()
        # A full disk, or a newer version clearing this folder, costs time but no answer.
        with suppress(OSError):
            with replacing(path) as draft:
                np.savez(draft, allow_pickle=False, **arrays)
            for old in sorted(path.parent.glob("[!.]*.npz"), key=lambda file: file.stat().st_mtime)[
                :-most_files
            ]:
                old.unlink()
        return arrays


def _read(path: Path) -> Arrays:
    with np.load(path) as archive:
        os.utime(path)
        return dict(archive)


def cached_table(path: Path, compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    with suppress(FileNotFoundError):
        return mapped_table(path)
    table = compute()
    with suppress(OSError):
        write_table(path, table)
    return table


def write_table(path: Path, table: pl.DataFrame) -> None:
    with replacing(path) as draft:
        table.rechunk().write_ipc(draft, compression="uncompressed", record_batch_size=1 << 30)


def mapped_table(path: Path) -> pl.DataFrame:
    return pl.DataFrame(pa.ipc.open_file(pa.memory_map(str(path))).read_all())
