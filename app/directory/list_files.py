"""The text of a saved list, call or set of rules."""

import csv
import io
from pathlib import Path

from app.contracts.errors import RequestError
from app.directory.list_rows import lines_of, on_one_line
from loaders.files.archives import Workbook, read_bytes
from loaders.files.tables import table_sheets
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
    """A text file, or a workbook's rows as tab-separated lines, with a line that names each of several sheets."""
    if len(data) > MAX_FILE_BYTES:
        raise RequestError(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB. Divide it.")
    if not data.strip():
        return ""
    source = read_bytes(data)
    if not isinstance(source, Workbook):
        return "".join(source.chunks())
    text = io.StringIO()
    sheets = [sheet for sheet in table_sheets(data) if any(sheet.rows)]
    for sheet in sheets:
        if len(sheets) > 1:
            text.write(f"#sheet {one_line(sheet.name)}\n")
        rows = ([one_line(on_one_line(cell)) for cell in row] for row in sheet.rows)
        width = max(map(len, sheet.rows))
        csv.writer(text, delimiter="\t").writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue()
