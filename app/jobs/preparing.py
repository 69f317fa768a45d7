"""Jobs that fit a period's model, one for each period and version however many callers ask."""

from threading import Lock

from cachetools import LRUCache

from app.contracts.answers import Answer
from app.contracts.jobs import Job
from app.contracts.requests import Request
from app.core.layers.corpus import Period
from app.jobs.queue import Jobs
from app.jobs.serving import ServingWorkspace
from app.workspace.ranker import default_method
from app.workspace.workspace import Workspace


class Preparation(Request):
    years: str


def prepare(workspace: Workspace, request: Preparation) -> Answer:
    """Leaves the model in the disk cache, where the service finds it."""
    snapshot = workspace.snapshot()
    period = snapshot.period(request.years)
    method, _ = default_method(snapshot, period, workspace.progress)
    return Answer(provenance=snapshot.provenance(request, period, method))


class Preparations:
    def __init__(self, workspace: ServingWorkspace, jobs: Jobs) -> None:
        self._workspace = workspace
        self._jobs = jobs
        self._started: LRUCache[object, Job] = LRUCache(workspace.settings.max_queued_jobs)
        self._lock = Lock()

    def is_due(self, period: Period) -> bool:
        """After a job that failed or could keep nothing, the repeated request does the work itself."""
        with self._lock:
            job = self._started.get((self._workspace.state(), period))
        return job is None or job.is_open or job.status == "cancelled"

    def job_for(self, period: Period) -> Job:
        key = self._workspace.state(), period
        with self._lock:
            if key not in self._started or self._started[key].status == "cancelled":
                job = self._jobs.start("fit", f"Prepare {period}", prepare, Preparation(years=str(period)))
                self._started[key] = self._jobs.find(job.id)
            return self._started[key]
