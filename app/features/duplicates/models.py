"""Pairs of authors who may be one person."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted
from app.contracts.requests import AuthorQuery, Paging
from app.features.people.models import FoundAuthor


class DuplicatesRequest(Paging):
    author: AuthorQuery | None = Field(None, description="Only this person's likely duplicates")


class Duplicate(Model):
    authors: list[FoundAuthor] = Field(description="The two, the one with more papers first")
    score: float = Field(description="Orders the list; it is no probability")
    reasons: list[str] = Field(examples=[["the same full name", "2 shared co-authors"]])


class Duplicates(Answer):
    total: int = Field(description="Pairs in all, of which `duplicates` is one page")
    duplicates: list[Duplicate]

    def sentences(self) -> list[str]:
        if not self.total:
            return ["No likely duplicates were found."]
        return [
            f"Showing {len(self.duplicates)} of {counted(self.total, 'pair')}, the likeliest first. "
            "Join a pair with `collabcast merge ID ID`."
        ]

    def tables(self) -> list[Table]:
        rows = [
            (a.id, a.name, a.papers, b.id, b.name, b.papers, ", ".join(pair.reasons), "")
            for pair in self.duplicates
            for a, b in [pair.authors]
        ]
        columns = ("id", "name", "papers", "other id", "other name", "other papers", "reasons", "action")
        # Side by side suits a spreadsheet, but a terminal has room only for one above the other.
        people = [
            (number, one.id, one.name, one.papers, one.years, reasons)
            for number, pair in enumerate(self.duplicates, 1)
            for one, reasons in zip(pair.authors, (pair.reasons[0], ", ".join(pair.reasons[1:])), strict=True)
        ]
        return [
            Table("duplicates", "Likely duplicates", columns, rows, file_only=True),
            Table(
                "people", "Likely duplicates", ("pair", "id", "name", "papers", "years", "reasons"), people
            ),
        ]
