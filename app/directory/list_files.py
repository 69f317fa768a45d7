"""The text of a saved list, call or set of rules."""

import csv
import io
from pathlib import Path

from app.contracts.errors import RequestError
from app.directory.list_rows import lines_of
from loaders.files.archives import Workbook, read_bytes
from loaders.files.tables import table_rows
from loaders.files.text import one_line

MAX_FILE_BYTES = 20_000_000


def read_list(path: Path) -> list[str]:
    lines = lines_of([read_text(path)])
    if not lines:
        raise RequestError(f"{path} lists no one. Write one person on each line.")
    return lines


def list_lines(data: bytes) -> list[str]:
    return lines_of([_text_of(data)])


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        return _text_of(file.read(MAX_FILE_BYTES + 1))


def _text_of(data: bytes) -> str:
    """A text file, or a workbook's rows as tab-separated lines."""
    if len(data) > MAX_FILE_BYTES:
        raise RequestError(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB. Divide it.")
    if not data.strip():
        return ""
    source = read_bytes(data)
    if not isinstance(source, Workbook):
        return "".join(source.chunks())
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([one_line(cell) for cell in row] for row in table_rows(data))
    return text.getvalue()
