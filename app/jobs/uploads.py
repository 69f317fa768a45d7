"""Holds uploaded files on disk until their import has run."""

import re
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import BinaryIO

from app.contracts.errors import RequestError
from loaders.files.archives import is_clutter

MAX_FOLDER_DEPTH = 6  # the folders nearest the file are kept


def keep_uploads(files: Iterable[tuple[str, BinaryIO]], folder: Path) -> list[Path]:
    """Paths are the sender's text: they are kept for the load report, but never lead out of `folder`."""
    paths = []
    for sent_name, content in files:
        sent = [part for part in re.split(r"[/\\]", sent_name) if part.strip(" .")]
        if is_clutter("/".join(sent)):
            continue
        *parents, name = map(_harmless, sent[-MAX_FOLDER_DEPTH - 1 :] or ["upload"])
        parent = folder
        for each in parents:
            parent = next(path for path in _choices(parent, each) if not path.is_file())
            parent.mkdir(exist_ok=True)
        path = next(path for path in _choices(parent, name) if not path.exists())
        with path.open("xb") as file:
            shutil.copyfileobj(content, file)
        paths.append(path)
    if not paths:
        raise RequestError("Only hidden or system files were sent. Choose the exports themselves.")
    return paths


def _harmless(name: str) -> str:
    return re.sub(r"[^\w .,&+()\-]", "_", name)[-60:].strip(" .") or "upload"


def _choices(parent: Path, name: str) -> Iterable[Path]:
    return (parent / (f"({copy}) {name}" if copy > 1 else name) for copy in count(1))
