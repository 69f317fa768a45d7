"""The objects of a JSON file one at a time, be it JSON Lines, an array or a page from an API.

ijson is not used: one NaN loses the rest of the file, and deep brackets cost it quadratic time and memory.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from loaders.files.documents import Document, check_record_size
from loaders.records import Rejection

_BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")
_WHOLE_LINE = re.compile(r"^\{.*\}[ \t]*$", re.MULTILINE)
_PAGE_START = re.compile(r'\s*\{\s*"(?:meta|results|data|status|message|items|bulk)"')
# AMiner v13 is a MongoDB dump.
_MONGO_NUMBER = re.compile(r"(?<=: )NumberInt\((-?\d+)\)(?=,?\s)")

Item = tuple[str, str]  # the place, and the JSON text


class _Page(msgspec.Struct):
    """Where the APIs of OpenAlex, APS, Crossref and ORCID put one record or a list of them."""

    results: msgspec.Raw = msgspec.Raw()
    data: msgspec.Raw = msgspec.Raw()
    message: msgspec.Raw = msgspec.Raw()
    items: msgspec.Raw = msgspec.Raw()
    bulk: msgspec.Raw = msgspec.Raw()


def is_json(head: str) -> bool:
    return re.match(r'\s*(?:\{\s*["}]|\[\s*[{\]])', head) is not None or _WHOLE_LINE.search(head) is not None


def json_items(document: Document) -> Iterator[Item | Rejection]:
    head = document.head.lstrip()
    one_a_line = not head.startswith("[") and (_WHOLE_LINE.search(head) or head[0] != "{")
    for item in _lines(document) if one_a_line else _values(document):
        if isinstance(item, Rejection) or not _PAGE_START.match(item[1]):
            yield item
        else:
            yield from _page_items(*item)


def _page_items(place: str, text: str) -> list[Item]:
    with suppress(msgspec.DecodeError, RecursionError):
        page = msgspec.json.decode(text, type=_Page)
        if page.message and (inner := msgspec.json.decode(page.message, type=_Page)).items:
            page = inner
        held = page.results or page.data or page.items or page.bulk or page.message
        items = [held] if bytes(held).startswith(b"{") else msgspec.json.decode(held, type=list[msgspec.Raw])
        return [(f"{place}, item {number}", bytes(raw).decode()) for number, raw in enumerate(items, 1)]
    return [(place, text)]


def _lines(document: Document) -> Iterator[Item]:
    for number, line in enumerate(document.split("\n"), 1):
        if line := line.strip(" \t\ufeff\x1a,"):
            yield f"{document.name}, line {number}", line


def _values(document: Document) -> Iterator[Item | Rejection]:
    """The objects of an array, or objects that follow one another, however they are indented."""
    find_end = json.JSONDecoder().raw_decode
    chunks = document.chunks()
    text, position, number, open_arrays = "", 0, 0, 0
    while True:
        gap = _BETWEEN_VALUES.match(text, position)
        assert gap
        open_arrays += gap[0].count("[") - gap[0].count("]")
        position = gap.end()
        try:
            end = find_end(text, position)[1]
        except (ValueError, RecursionError) as error:
            text, position = text[position:], 0
            check_record_size(len(text))
            # Reading as much again each time keeps a long record from being scanned over and over.
            more = "" if _is_final(error) else _at_least(len(text), chunks)
            if not more:
                break
            text = _MONGO_NUMBER.sub(r"\1", text + more)
        else:
            number += 1
            yield f"{document.name}, record {number}", text[position:end]
            position = end
    if text or open_arrays > 0:
        reason = (
            "The JSON is cut short or broken here, so the rest was not read. Download or export it again."
        )
        yield Rejection(f"{document.name}, record {number + 1}", reason, whole_file=True)


def _is_final(error: Exception) -> bool:
    """Whether the fault lies well before the end of the text, where reading on cannot mend it."""
    if not isinstance(error, json.JSONDecodeError):
        return True
    return not error.msg.startswith("Unterminated") and len(error.doc) - error.pos > 64


def _at_least(size: int, chunks: Iterator[str]) -> str:
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        size -= len(chunk)
        if size < 0:
            break
    return "".join(taken)
