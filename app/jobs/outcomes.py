"""What a job that did not end well says. For a change, the ledger tells whether it was made."""

from app.contracts.answers import Problem
from app.contracts.errors import problem
from app.contracts.jobs import Job, Status

CUT_OFF = "The service stopped before this job finished."
SAVED = (
    "Its change was saved, and the data shows it as soon as the service has prepared it. Do not repeat it."
)
NOT_SAVED = "Nothing was loaded, removed or corrected."
ERASED = "This job's report was deleted when a person was erased, since it may have named them."


def outcome(job: Job, status: Status, error: Problem | None) -> tuple[Status, Problem | None]:
    if status == "done":
        return status, None
    if job.change_saved:
        if error:
            return status, error.model_copy(update={"detail": f"{error.detail} {SAVED}"})
        cause = CUT_OFF if status == "interrupted" else "The job was cancelled too late."
        return "interrupted", problem(409, f"{cause} {SAVED}")
    if status == "interrupted":
        return status, problem(503, " ".join([CUT_OFF, *[NOT_SAVED] * job.changes_data, "Start it again."]))
    if status == "cancelled" and job.changes_data:
        return status, problem(409, f"The job was cancelled. {NOT_SAVED}")
    return status, error


def without_report(job: Job) -> Job:
    return job.model_copy(update={"files": [], "request": None, "error": problem(410, ERASED)})
