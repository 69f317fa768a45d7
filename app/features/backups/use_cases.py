"""A backup is a zip of the ledger. Everything else is rebuilt from it."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from app.contracts.errors import RequestError, StateError
from app.contracts.requests import Request
from app.contracts.totals import Stats
from app.workspace.stats import stats
from app.workspace.workspace import Workspace
from cypher.atomic import replacing
from loaders.ledger.folder import Ledger


def back_up(workspace: Workspace, archive: Path) -> None:
    ledger = workspace.writer.ledger
    if not ledger.exists:
        raise StateError(f"{workspace.settings.home} holds no ledger to back up. Check COLLABCAST_HOME.")
    with ledger.lock, replacing(archive) as draft, zipfile.ZipFile(draft, "w") as zipped:
        for path in ledger.files():
            zipped.write(path, path.relative_to(ledger.folder))


def restore(workspace: Workspace, archive: Path) -> Stats:
    """Into an empty data folder only, so a restore cannot destroy anything in it."""
    workspace.writer.require_writable()
    home = workspace.settings.home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with workspace.writer.ledger.lock, tempfile.TemporaryDirectory(dir=home) as scratch:
        if workspace.writer.ledger.folder.exists():
            raise StateError(f"{home} already holds a ledger. Set COLLABCAST_HOME to an empty folder.")
        copy = Ledger(Path(scratch) / "ledger")
        _unpack(archive, copy.folder)
        manifest = copy.manifest()
        entries = copy.entries(manifest)
        workspace.store.check_writable(manifest.id)
        copy.folder.rename(workspace.writer.ledger.folder)
        workspace.writer.commit(manifest, entries)
    return stats(workspace)


def _unpack(archive: Path, folder: Path) -> None:
    refusal = RequestError(f"{archive} is not a whole backup. Give a file that `collabcast backup` wrote.")
    try:
        with zipfile.ZipFile(archive) as zipped:
            size = sum(member.file_size for member in zipped.infolist())
            if "ledger.json" not in zipped.namelist() or size > shutil.disk_usage(folder.parent).free:
                raise refusal
            zipped.extractall(folder)
    except zipfile.BadZipFile as error:
        raise refusal from error


def rebuild(workspace: Workspace, request: Request) -> Stats:
    with workspace.writer.changing() as manifest:
        if not workspace.writer.ledger.exists:
            raise StateError(
                f"{workspace.settings.home} holds no ledger to build from. Check COLLABCAST_HOME."
            )
        workspace.writer.commit(manifest, workspace.writer.ledger.entries(manifest), repair=True)
        return stats(workspace)
