"""The text of a call or a proposal, saved as PDF, Word (.docx) or plain text."""

import io
import logging
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from app.contracts.errors import RequestError
from loaders.files.archives import Workbook, read_bytes
from loaders.files.tables import table_sheets
from loaders.files.text import decoded

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_PAGES = 100
# pypdf's warnings quote the file, which may be confidential.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_prose(path: Path) -> str:
    with path.open("rb") as file:
        return prose_of(file.read(MAX_FILE_BYTES + 1))


def prose_of(data: bytes, pages: int = MAX_PAGES) -> str:
    """Of a PDF, only the first `pages` are read."""
    if len(data) > MAX_FILE_BYTES:
        raise RequestError(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB. Give only its summary.")
    if not data.strip():
        text = ""
    elif is_pdf(data):
        text = _pdf(data, pages)
    elif is_word(data):
        text = _word(data)
    elif data.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")) or b"opendocument.text" in data[:200]:
        raise RequestError("This is an RTF, OpenDocument or old Office file. Save it as .docx or PDF.")
    elif isinstance(read_bytes(data), Workbook):
        text = "\n".join(" ".join(row) for sheet in table_sheets(data) for row in sheet.rows)
    else:
        text = decoded(data)
    if not text.strip():
        raise RequestError("The file holds no text. If it is a scan, run text recognition on it first.")
    return text.encode(errors="replace").decode()


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def is_word(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"word/document" in data


def _pdf(data: bytes, pages: int) -> str:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    try:
        return "\n".join(page.extract_text() for page in islice(PdfReader(io.BytesIO(data)).pages, pages))
    except FileNotDecryptedError as error:
        raise RequestError("The PDF has a password. Save a copy without one.") from error
    except Exception as error:  # pypdf passes on whatever a damaged file makes it raise
        raise RequestError("The PDF is damaged or cut short. Save it again.") from error


def _word(data: bytes) -> str:
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_UNPACKED_BYTES:
            return "\n\n".join(filter(str.strip, _paragraphs(data)))
    except Exception as error:  # so does python-docx
        raise RequestError("The Word file is damaged or cut short. Save it again.") from error
    raise RequestError(
        f"The Word file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. Give only its summary."
    )


def _paragraphs(data: bytes) -> Iterator[str]:
    """In the order of the page, with those in tables and form fields, and with tracked insertions."""
    from docx import Document

    for paragraph in Document(io.BytesIO(data)).element.body.xpath(".//w:p[not(ancestor::w:p)]"):
        text = "".join(map(str, paragraph.xpath(".//w:r/w:t | .//w:r/w:br | .//w:r/w:tab")))
        is_item = paragraph.xpath("./w:pPr[w:numPr or starts-with(w:pStyle/@w:val, 'List')]")
        yield f"- {text}" if is_item and text.strip() else text
