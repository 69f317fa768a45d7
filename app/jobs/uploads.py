"""Holds uploaded files on disk until their import has run."""

import re
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import BinaryIO


def keep_uploads(files: Iterable[tuple[str, BinaryIO]], folder: Path) -> list[Path]:
    """Names are the sender's text: they are kept for the load report, but never choose where a file goes."""
    paths = []
    for sent_name, content in files:
        name = re.sub(r"[^\w .()\-]", "_", re.split(r"[/\\]", sent_name)[-1])[-60:].strip(" .") or "upload"
        choices = (folder / (f"({copy}) {name}" if copy > 1 else name) for copy in count(1))
        path = next(path for path in choices if not path.exists())
        with path.open("xb") as file:
            shutil.copyfileobj(content, file)
        paths.append(path)
    return paths
