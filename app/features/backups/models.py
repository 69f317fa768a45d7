"""Backups of the ledger."""

from pathlib import Path

from pydantic import Field

from app.contracts.requests import Request
from app.contracts.totals import Stats


class Restore(Request):
    archive: Path = Field(description="A file that `collabcast backup` wrote")


class Recovered(Stats):
    def sentences(self) -> list[str]:
        return [
            "Made a new ledger from the graph, as one import. Earlier corrections are part of it and cannot be "
            "undone. It does not know who was erased: erase them again if you load their papers again.",
            *super().sentences(),
        ]
