"""Walks files and folders, and hands over each document in them."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import Any

from cypher.stores.base import Progress
from loaders.errors import InputError
from loaders.files.archives import Source, Unpacker, guarded, is_clutter, is_system_file, shown_name


def read_sources(
    paths: Sequence[Path], read: Callable[[Source], Iterator[Any]], progress: Progress | None, encoding: str
) -> Iterator[Any]:
    """Whatever `read` makes of each document under `paths`, and a rejection for each that fails."""
    files = files_under(paths)
    total, done = sum(size for _, size in files), 0

    def advance(count: int) -> None:
        nonlocal done
        done = min(done + count, finish)
        if progress:
            progress("Reading files (kB)", ceil(done / 1000), ceil(total / 1000))

    for path, size in files:
        finish = done + size
        yield from guarded(shown_name(path), _open(path, Unpacker(size, read, encoding), advance))
        advance(size)


def files_under(paths: Sequence[Path]) -> list[tuple[Path, int]]:
    """Each file to read, with its size."""
    wanted = [path for path in paths if not is_system_file(path.name)] or paths
    return [found for path in wanted for found in _files(path)]


def _open(path: Path, unpacker: Unpacker, advance: Callable[[int], None]) -> Iterator[Any]:
    with path.open("rb") as file:
        yield from unpacker.open(shown_name(path), file, advance)


def _files(path: Path) -> list[tuple[Path, int]]:
    try:
        found = sorted(_walk(path)) if stat.S_ISDIR(path.stat().st_mode) else [path]
    except (OSError, ValueError) as error:
        raise InputError(f"There is no readable file or folder at {path}. Check the path.") from error
    if not found:
        raise InputError(f"The folder {path} holds no files. Name the folder that has the exports.")
    return [(each, each.stat().st_size if os.access(each, os.R_OK) else 0) for each in found]


def _walk(top: Path) -> Iterator[Path]:
    """The files under `top`, and any folder that cannot be listed, to be reported when it fails to open."""
    errors: list[OSError] = []
    walked = set()
    for folder, folders, names in os.walk(top, onerror=errors.append, followlinks=True):
        walked.add(Path(folder).resolve())
        folders[:] = [
            name for name in folders if not is_clutter(name) and Path(folder, name).resolve() not in walked
        ]
        yield from (Path(folder, name) for name in names if not is_clutter(name))
    yield from (Path(error.filename) for error in errors)
