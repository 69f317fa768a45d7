"""Counting, downloading and loading works from OpenAlex."""

import hashlib
import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from app.contracts.errors import RequestError
from app.features.fetch.models import FetchRequest, WorkCount, shorten
from app.features.fetch.selection import Selection
from app.features.imports.models import LoadReport
from app.features.imports.use_cases import load_entries
from app.workspace.stats import stats
from app.workspace.workspace import Workspace
from loaders.files.tables import table_sheets
from loaders.files.text import one_line
from loaders.openalex_fetch import OpenAlex
from loaders.reading import read_paths
from loaders.records import Entry, Record, Rejection

MOST_WORKS_IN_MEMORY = 5000


def rows_of(path: Path) -> list[str]:
    """Each row of a text file or of a workbook's sheets, as one line."""
    return [one_line(" ".join(row)) for sheet in table_sheets(path.read_bytes()) for row in sheet.rows if row]


def count_works(workspace: Workspace, request: FetchRequest) -> WorkCount:
    selection = Selection(request)
    with _connected(workspace) as openalex:
        works = sum(map(openalex.count, selection.filters()))
    return WorkCount(
        provenance=stats(workspace).provenance,
        filter=" or ".join(selection.filters()),
        works=works,
        warnings=selection.unsearched(),
    )


def fetch(workspace: Workspace, request: FetchRequest) -> LoadReport | WorkCount:
    counted = count_works(workspace, request)
    return counted if request.count else fetch_works(workspace, request, counted)


def fetch_works(workspace: Workspace, request: FetchRequest, counted: WorkCount) -> LoadReport:
    """Pages are deleted once they are loaded, because their raw addresses may hold e-mails."""
    workspace.writer.require_writable()
    if not counted.works:
        raise RequestError("There is nothing to fetch. Check the ids at openalex.org, or widen --years.")
    if counted.works > request.max_works:
        raise RequestError(
            f"{counted.works:,} works are more than the cap of {request.max_works:,}. "
            "Narrow the selection, or raise --max-works."
        )
    selection = Selection(request)
    downloads = workspace.settings.home / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    folder = downloads / hashlib.sha256(counted.filter.encode()).hexdigest()[:16]
    with FileLock(downloads / "lock"):
        read = _download(workspace, selection, folder, request.max_works)
        warnings = selection.unsearched() + selection.not_found(
            each for each in read if isinstance(each, Record)
        )
        report = load_entries(
            workspace, read, [f"OpenAlex {shorten(counted.filter, 200)}"], warnings=warnings
        )
        shutil.rmtree(folder)
    return report


def fetch_records(workspace: Workspace, orcids: Sequence[str] = (), dois: Sequence[str] = ()) -> list[Record]:
    """The works of these people and with these DOIs. Nothing is loaded or kept."""
    selection = Selection(FetchRequest(orcid=list(orcids), doi=list(dois)))
    with TemporaryDirectory() as folder:
        read = _download(workspace, selection, Path(folder), MOST_WORKS_IN_MEMORY)
    return [each for each in read if isinstance(each, Record)]


def _download(
    workspace: Workspace, selection: Selection, folder: Path, limit: int
) -> list[Entry | Rejection]:
    """Each work once, however many filters it fits."""
    with _connected(workspace) as openalex:
        for number, each in enumerate(selection.filters()):
            openalex.download(each, folder / f"{number:04}", limit, workspace.progress)
    pages = sorted(folder.glob("*/works-*.json.gz"))
    read = read_paths(pages, progress=workspace.progress)
    return list({each.where if isinstance(each, Rejection) else each.id: each for each in read}.values())


def _connected(workspace: Workspace) -> closing[OpenAlex]:
    settings = workspace.settings
    return closing(OpenAlex(settings.openalex_url, settings.openalex_api_key.get_secret_value()))
