"""The queue of long work. Each job has a folder, with its state and, once it is done, its report."""

import json
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from pydantic import ValidationError

from app.contracts.answers import Answer, Problem
from app.contracts.errors import BusyError, NotFoundError, problem
from app.contracts.jobs import Job, JobList, JobProgress, Status
from app.contracts.requests import Paging, Request
from app.jobs.outcomes import outcome, without_report
from app.jobs.serving import ServingWorkspace
from app.jobs.worker import Task, Worker
from app.output.reports import write_report
from app.workspace.folders import job_folders
from app.workspace.workspace import Workspace
from cypher.atomic import discard, replacing
from loaders.errors import InputError

RUNNING_AT_ONCE = 2
FINISHED_JOBS_KEPT = 100
MAX_REQUEST_SHOWN = 2000  # characters
R = TypeVar("R", bound=Request)
log = logging.getLogger("collabcast")


class Jobs:
    def __init__(self, workspace: ServingWorkspace, url: str) -> None:
        self._workspace = workspace
        self._url = url
        self._folder = workspace.settings.home / "jobs"
        self._lock = RLock()
        self._jobs: dict[str, Job] = {}
        self._workers: dict[str, Worker] = {}
        self._pool = ThreadPoolExecutor(RUNNING_AT_ONCE, "job")
        self._recover()

    def start(
        self,
        kind: str,
        title: str,
        use_case: Callable[[Workspace, R], Answer],
        request: R,
        *,
        changes_data: bool = False,
        upload: Path | None = None,
        confidential: bool = False,
    ) -> Job:
        """Queue a use case. `upload` is a folder to delete when the job ends, however it ends.

        Nothing of a confidential request is kept or logged, but for what its report or refusal says.
        """
        asked = request.model_dump(mode="json", exclude_unset=True)
        shown = not (changes_data or confidential) and len(json.dumps(asked)) <= MAX_REQUEST_SHOWN
        served = self._workspace.state()
        with self._lock:
            self.check_room()
            job_id = secrets.token_hex(8)
            job = Job(
                id=job_id,
                kind=kind,
                title=title,
                url=f"{self._url}/{job_id}",
                changes_data=changes_data,
                request=asked if shown else None,
                erasures=served.erasures if served else 0,
                created_at=datetime.now(UTC),
            )
            self._save(job)
            self._jobs[job.id] = job
            self._forget_old()
            task = partial(_answer, use_case, request, job.id, title, self._report(job))
            self._pool.submit(self._run, job, task, upload, confidential)
            return job.model_copy()

    def check_room(self) -> None:
        if self.open_count >= (limit := self._workspace.settings.max_queued_jobs):
            raise BusyError(f"{limit} jobs are waiting or running, which is the limit. Wait, or cancel one.")

    @property
    def open_count(self) -> int:
        with self._lock:
            return sum(job.is_open for job in self._jobs.values())

    def page(self, paging: Paging) -> JobList:
        with self._lock:
            jobs = list(reversed(self._jobs.values()))
        return JobList(
            total=len(jobs), jobs=[self._shown(job) for job in jobs[paging.offset :][: paging.limit]]
        )

    def get(self, job_id: str) -> Job:
        with self._lock:
            job = self._shown(self.find(job_id))
        if "result.json" in job.files:
            job.result = json.loads(self.file(job_id, "result.json").read_bytes())
        return job

    def file(self, job_id: str, name: str) -> Path:
        job = self._shown(self.find(job_id))
        if name not in job.files:
            raise NotFoundError(
                f"That job has no such file. Its files: {', '.join(job.files) or 'none yet'}."
            )
        return self._report(job) / name

    def cancel(self, job_id: str, *, forget: bool = False) -> Job:
        """Stop a job, unless it has finished or saved its change. To forget it is to delete its report too."""
        with self._lock:
            job = self.find(job_id)
            if job.is_open:
                job.change_saved = self._is_saved(job)
            if not job.change_saved:
                self._stop(job, "cancelled")
            if forget and not job.is_open:
                self._forget(job)
                return job.model_copy(update={"files": []})
        return self.get(job_id)

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self._stop(job, "interrupted")
        self._pool.shutdown()

    def find(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError(f"There is no such job. The last {FINISHED_JOBS_KEPT} are kept; see {self._url}.")

    def _report(self, job: Job) -> Path:
        return self._folder / job.id / "report"

    def _shown(self, job: Job) -> Job:
        served = self._workspace.state()
        outdated = served and job.erasures < served.erasures and job.kind != "erase"
        if not job.is_open and (outdated or (job.files and not self._report(job).exists())):
            return without_report(job)
        return job.model_copy()

    def _is_saved(self, job: Job) -> bool:
        with suppress(InputError):
            return job.changes_data and job.id in self._workspace.writer.ledger.manifest().jobs
        return False

    def _run(self, job: Job, task: Task, upload: Path | None, confidential: bool) -> None:
        def progress(stage: str, done: int, total: int) -> None:
            job.progress = JobProgress(stage=stage, done=done, total=total)

        error: Problem | None = None
        try:
            with self._lock:
                if not job.is_open:
                    return
                job.status = "running"
                worker = self._workers[job.id] = self._workspace.take_worker()
            error = worker.run(self._workspace.settings, task, progress, confidential=confidential)
            if job.changes_data and not error:
                # "Done" means that the change is being served.
                error = self._workspace.refresh(progress, after_a_change=True)
        except Exception:
            log.exception("job crashed", extra={"job": job.id})
            error = problem(500, "The job failed unexpectedly. See the service's log.")
        finally:
            if upload:
                discard([upload])
        self._finish(job, "failed" if error else "done", error)
        self._workspace.tidy()

    def _stop(self, job: Job, status: Status) -> None:
        with self._lock:
            if worker := self._workers.get(job.id):
                worker.kill()
            self._finish(job, status, None)

    def _finish(self, job: Job, status: Status, error: Problem | None) -> None:
        with self._lock:
            self._workers.pop(job.id, None)
            if not job.is_open:
                return
            job.change_saved = self._is_saved(job)
            status, error = outcome(job, status, error)
            files = sorted(path.name for path in self._report(job).glob("*")) if status == "done" else []
            changes: dict[str, Any] = {"files": files, "error": error, "finished_at": datetime.now(UTC)}
            for name, value in (changes | {"status": status}).items():
                setattr(job, name, value)
            with suppress(OSError):  # a full disk must not leave the job running for ever
                self._save(job)
        log.info("job ended", extra={"job": job.id, "kind": job.kind, "status": status})

    def _save(self, job: Job) -> None:
        with replacing(self._folder / job.id / "job.json") as draft:
            draft.write_bytes(job.model_dump_json().encode())

    def _recover(self) -> None:
        found = []
        for folder in job_folders(self._workspace.settings):
            try:
                found.append(Job.model_validate_json((folder / "job.json").read_bytes()))
            except (FileNotFoundError, ValidationError):
                discard([folder])
        for job in sorted(found, key=lambda job: job.created_at):
            self._jobs[job.id] = job
            self._finish(job, "interrupted", None)

    def _forget_old(self) -> None:
        for job in [job for job in self._jobs.values() if not job.is_open][:-FINISHED_JOBS_KEPT]:
            self._forget(job)

    def _forget(self, job: Job) -> None:
        del self._jobs[job.id]
        discard([self._folder / job.id])


def _answer(
    use_case: Callable[[Workspace, R], Answer],
    request: R,
    job_id: str,
    title: str,
    folder: Path,
    workspace: Workspace,
) -> None:
    workspace.writer.job = job_id
    write_report(use_case(workspace, request), title, folder, workspace.progress)
