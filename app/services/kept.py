"""Arrays that are slow to compute, kept on disk for every process to share."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from app.core.arrays import Arrays
from loaders.atomic import replacing


def kept_arrays(path: Path, compute: Callable[[], Arrays], most_files: int) -> Arrays:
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
