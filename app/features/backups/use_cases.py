"""A backup is a zip of the ledger. Everything else is rebuilt from it."""

import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from app.contracts.errors import RequestError, StateError
from app.contracts.requests import Request
from app.contracts.totals import Stats
from app.features.backups.models import Recovered
from app.workspace.folders import RESTORE_PREFIX, restore_folders
from app.workspace.stats import stats
from app.workspace.workspace import Workspace
from cypher.atomic import discard, locked_if_writable, replacing
from loaders.ledger.folder import FORMAT_VERSION, Ledger, Manifest, digested
from loaders.records import Entry, Rejection


def back_up(workspace: Workspace, archive: Path) -> None:
    ledger = workspace.writer.ledger
    if not ledger.exists:
        raise StateError(f"{workspace.settings.home} holds no ledger to back up. Check COLLABCAST_HOME.")
    with locked_if_writable(ledger.lock):
        # A backup that cannot be restored must not replace one that can.
        for item in ledger.manifest().imports:
            ledger.verify(item)
        with replacing(archive) as draft, zipfile.ZipFile(draft, "w") as zipped:
            for path in ledger.files():
                zipped.write(path, path.relative_to(ledger.folder))


def restore(workspace: Workspace, archive: Path) -> Stats:
    """Into a data folder without a ledger only, so a restore cannot destroy anything in it."""
    writer, home = workspace.writer, workspace.settings.home
    with writer.locked():
        discard(restore_folders(workspace.settings))  # of a restore that was killed
        _require_no_ledger(workspace, "Set COLLABCAST_HOME to an empty folder.")
        with tempfile.TemporaryDirectory(prefix=RESTORE_PREFIX, dir=home) as scratch:
            copy = Ledger(Path(scratch) / "ledger")
            _unpack(archive, copy.folder)
            manifest = copy.manifest()
            entries = copy.entries(manifest)
            workspace.store.check_writable(manifest.id)
            state = workspace.store.state()
            if writer.graph_is_last_copy and not (state and state.stamp == manifest.stamp):
                raise StateError(
                    f"The graph in {home} may hold what this backup lacks, and its ledger is missing. Keep its "
                    "data with `collabcast recover`, or set COLLABCAST_HOME to an empty folder for the backup."
                )
            copy.folder.rename(writer.ledger.folder)
        writer.commit(manifest, entries, repair=True)
    return stats(workspace)


def recover(workspace: Workspace, request: Request) -> Recovered:
    """A new ledger of one import, which holds the graph's papers and people under their present ids."""
    from app.features.backups.recovery import curricula
    from app.features.imports.use_cases import export_records
    from loaders.reading import read_paths

    writer, home = workspace.writer, workspace.settings.home
    with writer.locked():
        _require_no_ledger(workspace, "If it is damaged beyond mending, move it away first.")
        if workspace.reader.state() is None:
            raise StateError(f"There is no graph to recover from, in {home} or in Neo4j. Restore a backup.")
        snapshot = workspace.snapshot()
        with tempfile.TemporaryDirectory(prefix=RESTORE_PREFIX, dir=home) as scratch:
            exported = Path(scratch) / "graph.jsonl"
            with exported.open("wb") as file:
                file.writelines(export_records(workspace))
            read = list(read_paths([exported], progress=workspace.progress))
        entries = digested([*(one for one in read if isinstance(one, Entry)), *curricula(snapshot)])
        if lost := next((one for one in read if isinstance(one, Rejection)), None):
            raise StateError(
                f"A paper cannot be recovered, so nothing was changed: {lost.reason} Restore a backup."
            )
        empty = Manifest(FORMAT_VERSION, snapshot.state.ledger, erasures=snapshot.state.erasures)
        writer.commit(empty.with_import(entries, ["recovered from the graph"]), entries, entries)
    return Recovered(**dict(stats(workspace)))


def _require_no_ledger(workspace: Workspace, advice: str) -> None:
    with suppress(OSError):
        workspace.writer.ledger.folder.rmdir()  # an empty folder is no ledger
    if workspace.writer.ledger.folder.exists():
        raise StateError(f"{workspace.settings.home} already holds a ledger. {advice}")


def _unpack(archive: Path, folder: Path) -> None:
    refusal = RequestError(f"{archive} is not a whole backup. Give a file that `collabcast backup` wrote.")
    try:
        with zipfile.ZipFile(archive) as zipped:
            size = sum(member.file_size for member in zipped.infolist())
            if "ledger.json" not in zipped.namelist() or size > shutil.disk_usage(folder.parent).free:
                raise refusal
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise refusal from error


def rebuild(workspace: Workspace, request: Request) -> Stats:
    with workspace.writer.changing() as manifest:
        if not workspace.writer.ledger.exists:
            raise StateError(
                f"{workspace.settings.home} holds no ledger to build from. Check COLLABCAST_HOME."
            )
        workspace.writer.commit(manifest, repair=True)
        return stats(workspace)
