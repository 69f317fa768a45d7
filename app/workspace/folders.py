"""Where things lie in the data folder, and which of them are left over from earlier versions."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.contracts.answers import product_version
from app.contracts.errors import StateError
from app.workspace.settings import Settings
from cypher.atomic import written_in
from cypher.schema import SCHEMA_DIGEST
from cypher.stores.base import GraphState
from cypher.stores.ladybug_files import GraphFiles

RESTORE_PREFIX, UPLOAD_PREFIX = ".collabcast-restore-", "collabcast-upload-"


def graph_folder(settings: Settings) -> Path:
    return settings.home / "graph"


def snapshot_folder(settings: Settings, state: GraphState) -> Path:
    name = f"{state.data_version}-{state.revision}-{product_version()}-{SCHEMA_DIGEST}"
    return settings.home / "cache" / name


def lasting_folder(settings: Settings, state: GraphState) -> Path:
    return settings.home / "cache" / f"lasting-{state.ledger}-{state.erasures}"


@contextmanager
def as_only_service(settings: Settings) -> Iterator[None]:
    """Raises StateError while another service runs on the folder, whose jobs and uploads this one would end."""
    with ExitStack() as held:
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(settings.home / "service.lock", blocking=False))
        except Timeout:
            raise StateError(
                f"Another service is running on {settings.home}. Use that one, stop it, or set COLLABCAST_HOME "
                "to another folder."
            ) from None
        except OSError:
            pass  # a read-only folder holds neither
        yield


def job_folders(settings: Settings) -> list[Path]:
    return written_in(settings.home / "jobs", "[0-9a-f]{16}")


def upload_folders(settings: Settings) -> list[Path]:
    return written_in(settings.home / "uploads", rf"({UPLOAD_PREFIX}|tmp)\w{{8}}")  # tmp: from 0.2.0


def download_folders(settings: Settings) -> list[Path]:
    """Of fetches from OpenAlex that have not finished."""
    return written_in(settings.home / "downloads", "[0-9a-f]{16}")


def restore_folders(settings: Settings) -> list[Path]:
    return written_in(settings.home, f"{RESTORE_PREFIX}.+")


def leftovers(settings: Settings, state: GraphState) -> list[Path]:
    """What may hold data that the present version has dropped. None of it is the user's own."""
    cached = written_in(settings.home / "cache", r"[0-9a-f]{16}-[0-9a-f]{12}-.+|lasting-[0-9a-f]{16}-\d+")
    used = (snapshot_folder(settings, state), lasting_folder(settings, state))
    return [
        *(folder for folder in cached if folder not in used),
        *GraphFiles(graph_folder(settings)).unused(),
        *restore_folders(settings),
        *(job for job in job_folders(settings) if state.erasures and _predates(job, state.erasures)),
    ]


def _predates(job: Path, erasures: int) -> bool:
    """Whether a job has ended, and may name someone who has been erased since it began."""
    with suppress(OSError, ValueError):
        saved = json.loads((job / "job.json").read_bytes())
        return bool(saved["finished_at"] and saved["kind"] != "erase" and saved.get("erasures", 0) < erasures)
    return False
