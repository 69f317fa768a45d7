"""The queue of long work. Each job has a folder, with its state and, once it is done, its report."""

import json
import logging
import secrets
import shutil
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
from app.jobs.serving import ServingWorkspace
from app.jobs.worker import Task, Worker
from app.output.reports import write_report
from app.workspace.workspace import Workspace
from cypher.atomic import replacing

RUNNING_AT_ONCE = 2
FINISHED_JOBS_KEPT = 100
R = TypeVar("R", bound=Request)
log = logging.getLogger("collabcast")

CUT_OFF = "The service stopped before this job finished. Start it again."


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
    ) -> Job:
        """Queue a use case. `upload` is a folder to delete when the job ends, however it ends."""
        with self._lock:
            self.check_room()
            job_id = secrets.token_hex(8)
            job = Job(
                id=job_id,
                kind=kind,
                title=title,
                url=f"{self._url}/{job_id}",
                changes_data=changes_data,
                created_at=datetime.now(UTC),
            )
            self._save(job)
            self._jobs[job.id] = job
            self._forget_old()
            task = partial(_answer, use_case, request, title, self._report(job))
            self._pool.submit(self._run, job, task, upload)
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
        return JobList(total=len(jobs), jobs=jobs[paging.offset :][: paging.limit])

    def get(self, job_id: str) -> Job:
        with self._lock:
            job = self.find(job_id).model_copy()
        if job.status == "done":
            job.result = json.loads(self.file(job_id, "result.json").read_bytes())
        return job

    def file(self, job_id: str, name: str) -> Path:
        job = self.find(job_id)
        if name not in job.files:
            raise NotFoundError(
                f"That job has no such file. Its files: {', '.join(job.files) or 'none yet'}."
            )
        return self._report(job) / name

    def cancel(self, job_id: str) -> Job:
        """Stop a job. One that has finished stays as it is."""
        self._stop(self.find(job_id), "cancelled", None)
        return self.get(job_id)

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self._stop(job, "interrupted", problem(503, CUT_OFF))
        self._pool.shutdown()

    def find(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError(f"There is no such job. The last {FINISHED_JOBS_KEPT} are kept; see {self._url}.")

    def _report(self, job: Job) -> Path:
        return self._folder / job.id / "report"

    def _run(self, job: Job, task: Task, upload: Path | None) -> None:
        def progress(stage: str, done: int, total: int) -> None:
            job.progress = JobProgress(stage=stage, done=done, total=total)

        error: Problem | None = None
        try:
            with self._lock:
                if not job.is_open:
                    return
                job.status = "running"
                worker = self._workers[job.id] = self._workspace.take_worker()
            error = worker.run(self._workspace.settings, task, progress)
            if job.changes_data and not error:
                self._workspace.refresh(progress)  # so that "done" means the change is being served
        except Exception:
            log.exception("job crashed", extra={"job": job.id})
            error = problem(500, "The job failed unexpectedly. See the service's log.")
        finally:
            if upload:
                shutil.rmtree(upload, ignore_errors=True)
        self._finish(job, "failed" if error else "done", error)

    def _stop(self, job: Job, status: Status, error: Problem | None) -> None:
        with self._lock:
            worker = self._workers.get(job.id)
            if worker:
                worker.kill()
            if worker and job.changes_data:
                said = error.detail if error else "The job was cancelled."
                error = problem(409, f"{said} Its change may have been made already: check the data.")
            self._finish(job, status, error)

    def _finish(self, job: Job, status: Status, error: Problem | None) -> None:
        with self._lock:
            self._workers.pop(job.id, None)
            if not job.is_open:
                return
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
        for path in self._folder.glob("*/job.json"):
            with suppress(ValidationError):
                found.append(Job.model_validate_json(path.read_bytes()))
        for job in sorted(found, key=lambda job: job.created_at):
            self._jobs[job.id] = job
            self._finish(job, "interrupted", problem(503, CUT_OFF))

    def _forget_old(self) -> None:
        for job in [job for job in self._jobs.values() if not job.is_open][:-FINISHED_JOBS_KEPT]:
            del self._jobs[job.id]
            shutil.rmtree(self._folder / job.id, ignore_errors=True)


def _answer(
    use_case: Callable[[Workspace, R], Answer], request: R, title: str, folder: Path, workspace: Workspace
) -> None:
    write_report(use_case(workspace, request), title, folder, workspace.progress)
