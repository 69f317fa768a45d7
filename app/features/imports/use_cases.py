"""Adding imports to the ledger, and taking them out."""

from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path

from app.contracts.errors import NotFoundError, RequestError
from app.contracts.totals import Stats
from app.features.imports.models import (
    Imports,
    ImportSummary,
    LoadReport,
    LoadRequest,
    Rejected,
    RemoveImport,
)
from app.workspace.stats import stats
from app.workspace.totals import count_records
from app.workspace.workspace import Workspace
from loaders.identity.screening import screen
from loaders.ledger.folder import Manifest, digested, import_id_of
from loaders.reading import read_paths
from loaders.records import Entry, Rejection

MAX_REJECTIONS_LISTED = 1000


def load(workspace: Workspace, request: LoadRequest) -> LoadReport:
    read = read_paths(
        request.paths,
        columns=_column_map(request.column),
        progress=workspace.progress,
        aps_and_aminer_only=request.aps_and_aminer_only,
    )
    return load_entries(workspace, read, [path.absolute().name for path in request.paths])


def load_upload(workspace: Workspace, request: LoadRequest) -> LoadReport:
    """Run from the upload's folder, so that the report names files as their sender did."""
    with chdir(request.paths[0].parent):
        return load(
            workspace, request.model_copy(update={"paths": [Path(path.name) for path in request.paths]})
        )


def load_entries(
    workspace: Workspace, read: Iterable[Entry | Rejection], sources: Sequence[str]
) -> LoadReport:
    """Make one import of whatever can be read, and report the rest."""
    with workspace.writer.changing() as before:
        entries: list[Entry] = []
        rejections: list[Rejection] = []
        for item in read:
            if isinstance(item, Rejection):
                rejections.append(item)
            else:
                entries.append(item)
        held = workspace.writer.ledger.entries(before)
        accepted, clashes = screen(entries, list(held.values()))
        unreadable = sum(not rejection.whole_file for rejection in rejections)
        rejections = sorted([*rejections, *clashes], key=lambda rejection: not rejection.whole_file)
        if rejections and not accepted:
            causes = "\n".join(f"{rejection.where}: {rejection.reason}" for rejection in rejections[:10])
            raise RequestError(f"Nothing was loaded.\n{causes}")

        imported = digested(accepted)
        after = before.with_import(imported, sources) if imported else before
        if after != before:
            workspace.writer.commit(after, held | imported, imported)
        return LoadReport(
            **dict(stats(workspace)),
            import_id=import_id_of(imported) if imported else None,
            records_read=_count(entries) + unreadable,
            records_rejected=unreadable + len(clashes),
            records_new=_count(entry for digest, entry in imported.items() if digest not in held),
            files_rejected=sum(rejection.whole_file for rejection in rejections),
            rejections=[Rejected(where=r.where, reason=r.reason) for r in rejections[:MAX_REJECTIONS_LISTED]],
        )


def check_import(manifest: Manifest, request: RemoveImport) -> None:
    if all(item.id != request.import_id for item in manifest.imports):
        raise NotFoundError(f"There is no import '{request.import_id}'. `collabcast imports` lists them.")


def remove_import(workspace: Workspace, request: RemoveImport) -> Stats:
    with workspace.writer.changing() as before:
        check_import(before, request)
        after = before.without_import(request.import_id)
        workspace.writer.commit(after, workspace.writer.ledger.entries(after))
        return stats(workspace)


def _count(entries: Iterable[Entry]) -> int:
    return sum(map(count_records, entries))


def _column_map(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise RequestError(f"Write the column '{pair}' as FIELD=HEADING, such as \"authors=Written by\".")
    return {field.strip(): column.strip() for field, _, column in (pair.partition("=") for pair in pairs)}


def list_imports(workspace: Workspace) -> Imports:
    imports = [
        ImportSummary(id=item.id, loaded_at=item.loaded_at, sources=list(item.sources), records=item.records)
        for item in workspace.writer.ledger.manifest().imports
    ]
    return Imports(imports=imports, provenance=stats(workspace).provenance)
