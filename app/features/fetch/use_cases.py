"""Counting, downloading and loading works from OpenAlex."""

import hashlib
import shutil
from contextlib import closing

from filelock import FileLock

from app.contracts.errors import RequestError
from app.features.fetch.models import FetchRequest, WorkCount
from app.features.imports.models import LoadReport
from app.features.imports.use_cases import load_entries
from app.workspace.stats import stats
from app.workspace.workspace import Workspace
from loaders.openalex_fetch import OpenAlex
from loaders.reading import read_paths


def count_works(workspace: Workspace, request: FetchRequest) -> WorkCount:
    with _connected(workspace) as openalex:
        works = openalex.count(request.selection())
    return WorkCount(provenance=stats(workspace).provenance, filter=request.selection(), works=works)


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
    downloads = workspace.settings.home / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    folder = downloads / hashlib.sha256(counted.filter.encode()).hexdigest()[:16]
    with FileLock(downloads / "lock"), _connected(workspace) as openalex:
        openalex.download(counted.filter, folder, request.max_works, workspace.progress)
        read = read_paths([folder], progress=workspace.progress)
        report = load_entries(workspace, read, [f"OpenAlex {counted.filter}"])
        shutil.rmtree(folder)
    return report


def _connected(workspace: Workspace) -> closing[OpenAlex]:
    settings = workspace.settings
    return closing(OpenAlex(settings.openalex_url, settings.openalex_api_key.get_secret_value()))
