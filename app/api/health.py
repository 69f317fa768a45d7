"""Whether the service is ready, and what this caller may do."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Model


class Health(Model):
    status: Literal["ok"] = "ok"
    data_version: str | None = Field(description="The version being served")
    updating: bool = Field(description="Whether a newer version is being prepared")
    keys_required: bool
    may_write: bool = Field(description="Whether this caller, with the key it sent, may change data")
