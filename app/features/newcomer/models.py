"""The list and the conflicts of someone who is not loaded."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from pydantic import Field

from app.contracts.answers import Cell, Model, Person, Table, counted
from app.contracts.filters import Values
from app.contracts.requests import Request
from app.features.conflicts.models import PRESETS_HELP, Finding
from app.features.suggestions.models import ListOptions, Suggestions

MOST_SHOWN = 20  # conflicts in the terminal; files hold them all


class Identity(Request):
    name: str = Field("", max_length=200, description="The newcomer, as their papers name them")
    orcid: str = Field(
        "", max_length=100, description="The newcomer's. With no papers given, OpenAlex gives them"
    )
    doi: Values = Field([], description="A paper of the newcomer's to take from OpenAlex. Repeatable")
    encoding: str = Field(
        "", max_length=40, description="Of the papers' files, if not Unicode or Windows-1252"
    )
    rules: str = Field("nsf", max_length=10_000, description=f"For the newcomer's conflicts: {PRESETS_HELP}")
    on: str | None = Field(None, max_length=40, description="The date of those conflicts. Default: today")


class OwnPapers(Identity):
    papers: list[Path] = Field([], description="The papers or CV of someone who is not loaded. Repeatable")


class NewcomerRequest(ListOptions, OwnPapers):
    pass


class NewcomerConflict(Model):
    author: Person
    evidence: list[Finding]


class PapersRead(Model):
    """What became of the papers that were given."""

    papers: int = Field(description="That name the newcomer, and so were used")
    already_loaded: int = Field(description="Of those")
    coauthors: int = Field(description="On the papers that were not loaded")
    coauthors_found: int = Field(description="Of those, among the loaded people")
    own_records: list[Person] = Field(description="Loaded records that are the newcomer, and count as theirs")
    namesakes: list[Person] = Field(
        description="Loaded records that only may be. Their ties are possible conflicts"
    )


class NewcomerSuggestions(Suggestions):
    """`author` has an empty id, since nothing is stored."""

    reading: PapersRead
    rules: str
    on: date
    conflicts: list[NewcomerConflict] = Field(description="With any loaded person, suggested or not")
    possible: list[NewcomerConflict] = Field(description="The identity, the date or the rule's reach is open")
    summary: list[str] = Field(description="`reading` and the conflicts, in words")

    def sentences(self) -> list[str]:
        return [*self.summary, *super().sentences()]

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        marks = {one.author.id: "Possible conflict." for one in self.possible}
        marks |= {one.author.id: "Conflict." for one in self.conflicts}
        for one, (*cells, caution) in zip(self.suggestions, super().rows(), strict=True):
            yield (*cells, f"{marks.get(one.author.id, '')} {caution or ''}".strip() or None)

    def tables(self) -> list[Table]:
        rows = [
            (status, one.author.id, one.author.name, one.author.institution, finding.rule_text, finding.text)
            for status, found in (("conflict", self.conflicts), ("possible", self.possible))
            for one in found
            for finding in one.evidence
        ]
        columns = "status", "id", "name", "institution", "rule", "evidence"
        title = f"Conflicts as of {self.on}: {counted(len(rows), 'finding')}"
        return [
            *super().tables(),
            Table("conflicts", title, columns, rows, "", ["institution"], len(rows) > MOST_SHOWN),
        ]
