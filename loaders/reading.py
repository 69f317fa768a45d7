"""From paths to records: each file goes to the reader that recognises its content."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from cypher.stores.base import Progress
from loaders.errors import InputError
from loaders.files.archives import Source
from loaders.files.documents import Document
from loaders.files.json_items import Item, is_json, json_items
from loaders.files.sources import read_sources
from loaders.files.tables import find_tables
from loaders.files.text import check_encoding
from loaders.formats.kinds import Outcomes, TableFormat, convert_each
from loaders.formats.plain_table import PLAIN, table_format
from loaders.formats.registry import JSON_FORMATS, TABLE_FORMATS, TEXT_FORMATS
from loaders.formats.table_layouts import LAYOUTS
from loaders.records import Curriculum, Record, Rejection
from loaders.report import FileReport

MAX_REJECTIONS_IN_A_ROW = 10_000

_OBJECTS_TO_RECOGNISE = 20
_JOINED_SOURCES = ("aps", "aps-citations", "aminer")


def read_paths(
    paths: Sequence[Path],
    *,
    columns: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    aps_and_aminer_only: bool = False,
    encoding: str = "",
    reports: list[FileReport] | None = None,
) -> Iterator[Record | Curriculum | Rejection]:
    """Stream the records of files, folders and archives. What cannot be read comes as a Rejection.

    `columns` maps a field to its heading in a plain table. `progress` gets a stage, and bytes done and
    in all. `aps_and_aminer_only` drops the APS and AMiner records whose DOI the other of the two lacks.
    `encoding` is that of files that are not Unicode. `reports` gets a report on each file that is opened.
    """
    check_encoding(encoding)
    tables = (*TABLE_FORMATS, *(table_format(layout, columns or {}) for layout in (*LAYOUTS, PLAIN)))
    read = read_sources(paths, partial(_read, tables, [] if reports is None else reports), progress, encoding)
    if not aps_and_aminer_only:
        return read
    # Two passes, because AMiner holds millions of papers that would otherwise wait in memory.
    shared = _dois_in_both(read_sources(paths, partial(_read, tables, []), progress, encoding))
    return (
        item
        for item in read
        if not isinstance(item, Record) or item.source not in _JOINED_SOURCES or item.doi in shared
    )


def _dois_in_both(items: Outcomes) -> set[str]:
    dois: dict[str, set[str]] = {"aps": set(), "aminer": set()}
    for item in items:
        if isinstance(item, Record) and item.doi and item.source in dois:
            dois[item.source].add(item.doi)
    if shared := dois["aps"] & dois["aminer"]:
        return shared
    raise InputError(
        f"No DOI is in both APS ({len(dois['aps']):,} DOIs) and AMiner ({len(dois['aminer']):,}). "
        "Name the files of both in one load; AMiner has DOIs from release 11 on."
    )


def _read(table_formats: Sequence[TableFormat], reports: list[FileReport], source: Source) -> Outcomes:
    reports.append(source.report)
    in_a_row = 0
    for outcome in _read_by_content(table_formats, source):
        if not isinstance(outcome, Rejection):
            source.report.count(outcome)
        yield outcome
        in_a_row = in_a_row + 1 if isinstance(outcome, Rejection) else 0
        if in_a_row == MAX_REJECTIONS_IN_A_ROW:
            raise InputError(
                f"{in_a_row:,} records in a row were rejected, so the rest was not read. Mend those first."
            )


def _read_by_content(table_formats: Sequence[TableFormat], source: Source) -> Outcomes:
    if isinstance(source, Document):
        if not source.head.strip():
            raise InputError("The file is empty. Export or download it again.")
        for text_format in TEXT_FORMATS:
            if text_format.recognises(source.head):
                source.report.format = text_format.name
                return text_format.read(source)
        if is_json(source.head):
            return _read_json(source)
    return _read_tables(table_formats, source)


def _read_json(document: Document) -> Outcomes:
    items = json_items(document)
    first = list(islice(items, _OBJECTS_TO_RECOGNISE))
    objects = list(_objects(first))
    for json_format in JSON_FORMATS:
        if any(map(json_format.recognises, objects)):
            document.report.format = json_format.name
            document.report.fields.update(*map(json_format.unread, objects))
            if json_format.shape:
                document.report.fields.update(key for each in objects for key, value in each.items() if value)
                document.report.reads(json_format.shape.__struct_encode_fields__)
            return convert_each(chain(first, items), json_format.convert)
    if objects:
        raise _unsupported()
    if first:
        raise InputError(
            "The file begins like JSON, but is cut short or broken. Download or export it again."
        )
    return iter(())


def _objects(items: list[Item | Rejection]) -> Iterator[dict[str, Any]]:
    for item in items:
        if not isinstance(item, Rejection):
            with suppress(msgspec.DecodeError, RecursionError):
                yield msgspec.json.decode(item[1], type=dict)


def _read_tables(table_formats: Sequence[TableFormat], source: Source) -> Outcomes:
    def format_of(header: list[str]) -> TableFormat | None:
        return next((each for each in table_formats if each.recognises(set(header))), None)

    for table in find_tables(source, lambda header: format_of(header) is not None):
        if found := format_of(table.header):
            source.report.format = found.name
            yield from found.read(table)
    if not source.report.format:
        raise _unsupported()


def _unsupported() -> InputError:
    formats = (*TEXT_FORMATS, *JSON_FORMATS, *TABLE_FORMATS, *LAYOUTS)
    names = ", ".join(sorted((each.name for each in formats), key=str.lower))
    return InputError(
        f"Unsupported format. Export the records as one of: {names}; or as a plain CSV or Excel table with "
        "columns for the title and the authors, naming any unusual ones with --column FIELD=HEADING."
    )
