"""Backups of the ledger."""

from pathlib import Path

from pydantic import Field

from app.contracts.requests import Request


class Restore(Request):
    archive: Path = Field(description="A file that `collabcast backup` wrote")
