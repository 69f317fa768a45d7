"""Long work, as REST clients see it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from app.contracts.answers import Model, Problem

Status = Literal["queued", "running", "done", "failed", "cancelled", "interrupted"]


class JobProgress(Model):
    stage: str = Field("Waiting", examples=["Reading files"])
    done: int = 0
    total: int = Field(0, description="0 where it is not known")


class Job(Model):
    id: str = Field(examples=["5c1e0b7a9d3f4e62"])
    kind: str = Field(description="The command that does the same", examples=["evaluate"])
    title: str
    url: str = Field(description="Where to poll it, and to cancel it with DELETE")
    changes_data: bool
    change_saved: bool = Field(
        False, description="Whether its change is in the ledger. Known once it has ended or was asked to stop"
    )
    request: dict[str, Any] | None = Field(
        None, description="What was asked, unless that is long, confidential or a change"
    )
    erasures: int = Field(0, description="People erased before it began. A later erasure deletes its report")
    status: Status = "queued"
    progress: JobProgress = JobProgress()
    created_at: datetime
    finished_at: datetime | None = None
    error: Problem | None = None
    files: list[str] = Field([], description="Tables, figures and the report, each at `{url}/files/{name}`")
    result: dict[str, Any] | None = Field(
        None, description="Once done, the JSON that the matching command prints. Null in lists"
    )

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")


class JobList(Model):
    total: int
    jobs: list[Job] = Field(description="The newest first")
