"""An import's name and report, from what reading its files found."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from app.contracts.answers import counted
from app.features.imports.models import FormatRead
from loaders.files.archives import shown_name
from loaders.report import FileReport


def import_name(sources: Sequence[str]) -> str:
    first, *others = dict.fromkeys(source.partition("/")[0] for source in sources or ["Import"])
    return f"{first} and {counted(len(others), 'other')}" if others else first


def loaded_sources(names: Mapping[Path, str], files: Sequence[FileReport]) -> list[str]:
    """The names of the paths under which some file was read."""
    read = {
        place
        for file in files
        if file.entries
        for place in (PurePath(file.name), *PurePath(file.name).parents)
    }
    return [shown_name(name) for path, name in names.items() if PurePath(shown_name(path)) in read]


def shared_folder(paths: Iterable[Path]) -> str:
    """The folder above all the absolute paths, with its closing slash."""
    folders = [path.parent for path in paths if path.is_absolute()]
    return shown_name(os.path.commonpath(folders)).rstrip("/") + "/" if folders else ""


def formats_read(files: Sequence[FileReport]) -> list[FormatRead]:
    by_format = defaultdict(list)
    for file in files:
        if file.entries:
            by_format[file.format].append(file)
    return [
        FormatRead(
            format=name,
            files=len(alike),
            first_file=alike[0].name,
            records=sum(file.records for file in alike),
            unused=sorted({field for file in alike for field in file.unused()}, key=str.lower),
        )
        for name, alike in by_format.items()
    ]


def file_warnings(files: Sequence[FileReport]) -> list[str]:
    return [f"{file.name}: {warning}" for file in files if file.entries for warning in file.warnings()]
