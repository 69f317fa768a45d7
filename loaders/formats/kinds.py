"""The three kinds of reader. A reader refuses one record by raising InputError from its converter."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.tables import Table
from loaders.files.text import without_emails
from loaders.records import Curriculum, Entry, Record, Rejection
from loaders.work_types import notice_type

Raw = TypeVar("Raw")
Outcomes = Iterator[Entry | Rejection]
Converted = Entry | list[Entry | Rejection]

CUT_SHORT = "The file ends in the middle of this record. Export it again."


@dataclass(frozen=True)
class Format:
    name: str


@dataclass(frozen=True)
class TextFormat(Format):
    recognises: Callable[[str], object]  # given the beginning of the text
    read: Callable[[Document], Outcomes]


@dataclass(frozen=True)
class JsonFormat(Format):
    recognises: Callable[[dict[str, Any]], object]  # given one of the first objects
    convert: Callable[[str], Converted]
    shape: type[msgspec.Struct] | None = None  # its fields are the keys that the reader uses
    unread: Callable[[dict[str, Any]], Iterable[str]] = lambda item: ()  # for a format without a shape


@dataclass(frozen=True)
class TableFormat(Format):
    recognises: Callable[[set[str]], object]  # given the keys of the columns
    read: Callable[[Table], Outcomes]


def numbered(document: Document, records: Iterable[Raw]) -> Iterator[tuple[str, Raw]]:
    return ((f"{document.name}, record {number}", raw) for number, raw in enumerate(records, 1))


def convert_each(
    items: Iterable[tuple[str, Raw] | Rejection], convert: Callable[[Raw], Converted]
) -> Outcomes:
    """Convert each (place, raw record), so that a bad one is rejected and the rest still load."""
    for item in items:
        if isinstance(item, Rejection):
            yield item
            continue
        place, raw = item
        try:
            converted = convert(raw)
            for each in converted if isinstance(converted, list) else (converted,):
                if isinstance(each, Rejection):
                    each.where = f"{place}, {each.where}"
                yield _finished(each) if isinstance(each, Record) else each
        except InputError as error:
            yield Rejection(place, str(error))
        except msgspec.ValidationError as error:
            yield Rejection(place, f"{error}. Correct the record and load the file again.")
        except (msgspec.DecodeError, RecursionError) as error:
            yield Rejection(place, f"This is not a whole JSON record ({error}). Mend it or export it again.")


def with_works(
    cv: Curriculum, works: Iterable[Raw], convert: Callable[[Raw], Record]
) -> list[Entry | Rejection]:
    """The CV with its works, then the rejection of each bad one."""
    outcomes = list(convert_each(((f"work {number}", raw) for number, raw in enumerate(works, 1)), convert))
    cv.works = tuple(each for each in outcomes if isinstance(each, Record))
    return [cv, *(each for each in outcomes if isinstance(each, Rejection))]


def _finished(record: Record) -> Record:
    """What holds for a record of any source."""
    record.abstract = "" if record.abstract.startswith("[No abstract") else without_emails(record.abstract)
    if record.type in ("", "article") and record.source != "native":
        record.type = notice_type(record.title) or record.type
    return record
