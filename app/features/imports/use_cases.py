"""Adding imports to the ledger, and taking them out."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import chdir, suppress
from pathlib import Path

from msgspec.structs import replace

from app.contracts.errors import NotFoundError, RequestError
from app.contracts.requests import Request
from app.features.imports.export import export_records as export_records
from app.features.imports.models import (
    ImportReport,
    Imports,
    ImportSummary,
    KeptReport,
    LoadOptions,
    LoadReport,
    LoadRequest,
    Rejected,
    Removal,
    Removed,
    RemoveImport,
)
from app.features.imports.reports import (
    file_warnings,
    formats_read,
    import_name,
    loaded_sources,
    shared_folder,
)
from app.workspace.stats import stats
from app.workspace.totals import count_records
from app.workspace.workspace import Workspace
from loaders.errors import InputError
from loaders.formats.openalex_json import mixed_vocabularies
from loaders.identity.screening import screen
from loaders.identity.versions import disagreements
from loaders.ledger.folder import Import, Manifest, digested, import_id_of
from loaders.parallel_reading import read_all
from loaders.records import Entry, Record, Rejection
from loaders.report import FileReport

MAX_LISTED = 1000  # rejections, and warnings
MOST_ENTRIES_RECOUNTED = 2000


def load(workspace: Workspace, request: LoadRequest) -> LoadReport:
    return _load_paths(workspace, {path: path.resolve().name for path in request.paths}, request)


def load_upload(workspace: Workspace, request: LoadRequest) -> LoadReport:
    """Run from the upload's folder, so that the report names files as their sender did."""
    with chdir(request.paths[0]):
        files = sorted(path for path in Path().rglob("*") if path.is_file())
        return _load_paths(workspace, {path: path.as_posix() for path in files}, request)


def _load_paths(workspace: Workspace, names: Mapping[Path, str], options: LoadOptions) -> LoadReport:
    """`names` has each path with the name to list it under."""
    workspace.writer.require_writable()
    read, files = read_all(
        list(names),
        workspace.progress,
        columns=_column_map(options.column),
        aps_and_aminer_only=options.aps_and_aminer_only,
        encoding=options.encoding,
    )
    sources, folder = loaded_sources(names, files), shared_folder(names)
    # Everyone with a read key sees the report, so it does not show where the server keeps its files.
    for file in files:
        file.name = file.name.removeprefix(folder)
    for item in read:
        if isinstance(item, Rejection):
            item.where = item.where.removeprefix(folder)
    return load_entries(workspace, read, sources, files)


def load_entries(
    workspace: Workspace,
    read: Iterable[Entry | Rejection],
    sources: Sequence[str],
    files: Sequence[FileReport] = (),
    warnings: Sequence[str] = (),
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
        before, held, entries = workspace.writer.admit(before, entries, sources)
        accepted, clashes = screen(entries, list(held.values()))
        unreadable = sum(not rejection.whole_file for rejection in rejections)
        rejections = sorted([*rejections, *clashes], key=lambda rejection: not rejection.whole_file)
        if rejections and not accepted:
            causes = "\n".join(f"{rejection.where}: {rejection.reason}" for rejection in rejections[:10])
            raise RequestError(f"Nothing was loaded.\n{causes}")

        imported = digested(accepted)
        import_id, together = import_id_of(imported), held | imported
        new = [entry for digest, entry in imported.items() if digest not in held]
        report = ImportReport(
            records_read=_count(entries) + unreadable,
            records_rejected=unreadable + len(clashes),
            records_new=_count(new),
            files_rejected=sum(rejection.whole_file for rejection in rejections),
            rejections=[Rejected(where=r.where, reason=r.reason) for r in rejections[:MAX_LISTED]],
            formats=formats_read(files),
            warnings=[
                *warnings,
                *disagreements(
                    accepted, list(held.values()), import_id, [c.correction for c in before.corrections]
                ),
                *mixed_vocabularies(entry for entry in together.values() if isinstance(entry, Record)),
                *file_warnings(files),
            ][:MAX_LISTED],
        )
        if imported:
            kept = KeptReport(report=report, records=_count(imported.values())).model_dump_json()
            after = before.with_import(imported, sources, name=import_name(sources), report=kept)
            if after != before:
                workspace.writer.commit(after, together, imported)
        return LoadReport(**dict(stats(workspace)), **dict(report), import_id=import_id if imported else None)


def check_import(manifest: Manifest, request: RemoveImport) -> Import:
    for item in manifest.imports:
        if item.id == request.import_id:
            return item
    raise NotFoundError(f"There is no import '{request.import_id}'. `collabcast imports` lists them.")


def preview_removal(workspace: Workspace, request: RemoveImport) -> Removal:
    """Who is who depends on all the records, so the graph is built without these."""
    from loaders.graph import build_graph

    ledger, now = workspace.writer.ledger, stats(workspace)
    manifest = ledger.manifest()
    item = check_import(manifest, request)
    left = ledger.entries(manifest.without_import(item.id))
    graph = build_graph(list(left.values()), [stored.correction for stored in manifest.corrections])
    return Removal(
        provenance=now.provenance,
        import_id=item.id,
        name=item.name or import_name(item.sources),
        papers=max(0, now.papers - len(graph["Paper"])),
        authors=max(0, now.authors - len(graph["Author"])),
    )


def remove_import(workspace: Workspace, request: RemoveImport) -> Removed:
    # At the top, this would bring SciPy and Numba into every load.
    from app.features.corrections.use_cases import list_corrections

    with workspace.writer.changing() as before:
        check_import(before, request)
        after = before.without_import(request.import_id)
        workspace.writer.commit(after, workspace.writer.ledger.entries(after))
    listed = list_corrections(workspace, Request()).corrections if after.corrections else []
    return Removed(**dict(stats(workspace)), corrections_lapsed=sum(not each.applies for each in listed))


def _count(entries: Iterable[Entry]) -> int:
    return sum(map(count_records, entries))


def _column_map(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise RequestError(f"Write the column '{pair}' as FIELD=HEADING, such as \"authors=Written by\".")
    return {field.strip(): column.strip() for field, _, column in (pair.partition("=") for pair in pairs)}


def list_imports(workspace: Workspace, only: str | None = None) -> Imports:
    manifest = workspace.writer.ledger.manifest()
    listed = [check_import(manifest, RemoveImport(import_id=only))] if only else manifest.imports
    imports = [_summary(workspace, manifest, item) for item in listed]
    return Imports(imports=imports, provenance=stats(workspace).provenance)


def _summary(workspace: Workspace, manifest: Manifest, item: Import) -> ImportSummary:
    kept = KeptReport.model_validate_json(item.report) if item.report else None
    records = kept.records if kept else item.records
    # The manifest counts a CV as one record. An import of more entries than this is taken to hold none.
    if not kept and records <= MOST_ENTRIES_RECOUNTED:
        with suppress(InputError):  # a damaged import must still be listed, so that it can be removed
            records = _count(workspace.writer.ledger.entries(replace(manifest, imports=(item,))).values())
    return ImportSummary(
        id=item.id,
        name=item.name or import_name(item.sources),
        loaded_at=item.loaded_at,
        sources=list(item.sources),
        records=records,
        report=kept.report if kept else None,
    )
