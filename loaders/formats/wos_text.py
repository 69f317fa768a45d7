"""Web of Science plain text: two-letter tags, indented continuation lines, and "ER" after each record."""

import re
from collections.abc import Iterator

from loaders.files.documents import Document
from loaders.formats.kinds import CUT_SHORT, Outcomes, TextFormat, convert_each
from loaders.formats.wos_record import USED_TAGS, wos_record
from loaders.records import Rejection

_START = re.compile(r"^PT [A-Z] *\n+[A-Z][A-Z0-9] |\A\s*FN .*\n+VR ", re.MULTILINE)
_TAG = re.compile(r"\n([A-Z][A-Z0-9])[ \xa0]")


def tagged_records(
    document: Document, needs_end_mark: bool = True
) -> Iterator[tuple[str, dict[str, str]] | Rejection]:
    document.report.reads(("FN", "VR"))
    pieces = document.split("\nER")
    text, number = "\n" + next(pieces), 1
    for following in pieces:
        place = f"{document.name}, record {number}"
        parts = _TAG.split(text)
        tags = parts[1::2]
        if tags.count("PT") > 1:
            yield Rejection(place, 'The record does not end with "ER". Export the file again.')
            parts = _TAG.split(text[text.rindex("\nPT") :])
        document.report.fields.update(tags)
        yield place, dict(zip(parts[1::2], parts[2::2], strict=True))
        text, number = following, number + 1
    place = f"{document.name}, record {number}"
    if set(_TAG.findall(text)) - {"FN", "VR", "EF"}:
        yield Rejection(place, CUT_SHORT)
    elif needs_end_mark and "\nEF" not in text and document.head.startswith("FN "):
        yield Rejection(
            place, 'The file lacks its closing "EF", so it may be cut short here. Export it again.'
        )


def _read(document: Document) -> Outcomes:
    document.report.reads(USED_TAGS)
    return convert_each(tagged_records(document), wos_record)


FORMAT = TextFormat("Web of Science plain text", _START.search, _read)
