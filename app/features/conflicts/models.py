"""Screening a panel against applicants."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Cell, Model, PaperSummary, Table
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.requests import Request

RuleName = Literal["same_person", "blocked", "coauthorship", "supervision", "institution"]
Status = Literal["conflict", "possible", "not_checked", "none_found"]
STATUS_TEXTS: dict[Status, str] = {
    "conflict": "conflict",
    "possible": "possible conflict",
    "not_checked": "NOT CHECKED",
    "none_found": "none found in the loaded data",
}


def _day(value: Any) -> Any:
    """Reads the year first or last, but never guesses which of two numbers is the month."""
    if isinstance(value, date):
        return value
    parts = re.fullmatch(r"\s*([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})\s*", str(value))
    if not parts or 4 not in (len(parts[1]), len(parts[3])):
        raise ValueError("write a date as 2024-03-31")
    first, second, third = map(int, parts.groups())
    if len(parts[1]) == 4:
        return date(first, second, third)
    if first != second and max(first, second) <= 12:
        raise ValueError("the day and the month could be either way round: write it as 2024-03-31")
    return date(third, min(first, second), max(first, second))


class Window(Request):
    months: int | None = Field(None, ge=0, le=1200, description="How far back it reaches. Null: for life")


class Rules(Request):
    name: str = Field("custom", max_length=100)
    source: str | None = Field(None, max_length=500)
    coauthorship: Window | None = None
    institution: Window | None = None
    supervision: Window | None = None
    beyond_the_data: list[str] = Field([], description="What the rules also ask, and no record can show")


class Preset(Model):
    rules: Rules
    text: str = Field(description="As TOML, to edit and send back as `rules`")


class Presets(Answer):
    presets: list[Preset]


class ConflictsRequest(Request):
    reviewers: PeopleList = Field(min_length=1, description=f"The panel: {LIST_HELP}")
    applicants: PeopleList = Field(min_length=1, description=f"The applicants: {LIST_HELP}")
    rules: str = Field(
        "nsf", max_length=10_000, description="The preset nsf or nih, or rules of your own in TOML"
    )
    on: Annotated[date, BeforeValidator(_day)] | None = Field(
        None, description="The date to screen as of. Default: today", examples=["2024-03-31"]
    )
    blocked: PeopleList = Field(
        [], description="The agency's block list: on each line two people, or one who is barred from all"
    )


class Party(Model):
    id: str | None = Field(description="Null where the entry names no one loaded person")
    name: str
    entry: str = Field(description="As the list gave it")


class Finding(Model):
    rule: RuleName
    rule_text: str = Field(examples=["nsf: co-authorship within 48 months"])
    text: str = Field(examples=["2 joint papers, the latest in 2022."])
    boundary: bool = Field(description="The dates are too coarse to be sure that it falls inside the window")
    papers: list[PaperSummary] = Field(description="The latest few")


class Conflict(Model):
    reviewer: Party
    applicant: Party
    evidence: list[Finding]


class Screened(Party):
    status: Status = Field(description="`none_found` means in the loaded data, which is no clearance")
    conflicts: int
    possible: int
    unchecked: list[str] = Field(description="What could not be checked for this person")
    candidates: list[str] = Field(description="The ids that an ambiguous entry could mean")


class Conflicts(Answer):
    on: date
    rules: Rules
    conflicts: list[Conflict] = Field(description="One for each pair")
    possible: list[Conflict] = Field(
        description="Pairs for a person to judge: the identity or the date is open"
    )
    reviewers: list[Screened]
    applicants: list[Screened]
    unchecked: list[str] = Field(description="What could not be checked at all")

    def sentences(self) -> list[str]:
        lines = [
            f"Screened under the {self.rules.name} rules as of {self.on}. "
            f"Reviewers: {len(self.reviewers):,}. Applicants: {len(self.applicants):,}.",
            f"Pairs with a conflict: {f'{len(self.conflicts):,}' if self.conflicts else STATUS_TEXTS['none_found']}.",
        ]
        if self.possible:
            lines.append(f"Possible conflicts for you to judge: {len(self.possible):,}.")
        return lines + [f"Not checked: {text}" for text in self.unchecked]

    def tables(self) -> list[Table]:
        people = [
            (
                role,
                one.entry,
                one.id,
                one.name,
                STATUS_TEXTS[one.status],
                one.conflicts,
                one.possible,
                " ".join(one.unchecked),
            )
            for role, screened in (("reviewer", self.reviewers), ("applicant", self.applicants))
            for one in screened
        ]
        unmatched = [
            (role, one.entry, " ".join(one.unchecked))
            for role, screened in (("reviewer", self.reviewers), ("applicant", self.applicants))
            for one in screened
            if one.status == "not_checked" or one.id is None
        ]
        rows = [
            *_rows("conflict", self.conflicts),
            *_rows("possible", self.possible),
            # In the first table too, so that no one who reads only the CSV takes these people for clear.
            *(
                (
                    "NOT CHECKED",
                    None,
                    entry if role == "reviewer" else None,
                    None,
                    entry if role == "applicant" else None,
                    None,
                    why,
                    None,
                    None,
                )
                for role, entry, why in unmatched
            ),
        ]
        columns = (
            "status",
            "reviewer id",
            "reviewer",
            "applicant id",
            "applicant",
            "rule",
            "evidence",
            "boundary",
            "papers",
        )
        caption = "Boundary: the date is known only roughly, and may fall just outside the window."
        people_columns = ("role", "entry", "id", "name", "status", "conflicts", "possible", "not checked")
        return [
            Table("conflicts", "Findings", columns, rows, caption, ["reviewer id", "applicant id", "papers"]),
            Table("people", "Everyone screened", people_columns, people, file_only=True),
        ]


def _rows(status: str, conflicts: list[Conflict]) -> list[tuple[Cell, ...]]:
    return [
        (
            status,
            *(one.reviewer.id, one.reviewer.name, one.applicant.id, one.applicant.name),
            *(finding.rule_text, finding.text, finding.boundary),
            "; ".join(paper.doi or paper.title or paper.id for paper in finding.papers),
        )
        for one in conflicts
        for finding in one.evidence
    ]
