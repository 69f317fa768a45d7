"""Writing files so that a kill leaves them whole or absent, and deleting only those that we wrote."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)  # seconds
T = TypeVar("T")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path to write; when the block ends it is on disk under the name `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        patiently(lambda: draft.replace(path))
        if os.name == "posix":
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace a file that is being read, and to read one that is being replaced."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextmanager
def locked_if_writable(lock: AbstractContextManager[object]) -> Iterator[None]:
    """In a read-only folder no lock can be taken, and no one else can write."""
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(lock)
        yield


def written_in(folder: Path, names: str) -> list[Path]:
    """What in a folder has a name of this pattern, or is a draft of one. All else is the user's, and stays."""
    pattern = re.compile(rf"(\.[0-9a-f]{{8}}\.)?({names})")
    return [path for path in folder.glob("*") if pattern.fullmatch(path.name)]


def discard(paths: Iterable[Path]) -> None:
    """Windows keeps a file that a process has open, so callers try again later."""
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
