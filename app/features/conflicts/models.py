"""Screening a panel against applicants."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.cli.list_files import people_file
from app.contracts.answers import Answer, Model, PaperSummary, Table
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.lists import COLUMNS_HELP, ListEntry, ListLayout
from app.contracts.requests import Request

RuleName = Literal["same_person", "blocked", "coauthorship", "coediting", "supervision", "institution"]
Status = Literal["conflict", "possible", "not_checked", "none_found"]
PRESETS_HELP = "nsf, nih, canada, mrc or fapesp"
OWN_RULES = "your own rules"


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


class PaperWindow(Window):
    leave_out: list[str] = Field([], description="Types of paper that do not count", examples=[["review"]])
    papers: int = Field(1, ge=1, le=1000, description="Fewer joint papers are only a possible conflict")


class SupervisionWindow(Window):
    levels: list[Literal["phd", "masters", "postdoc"]] = Field(
        [], description="Supervision at another level is only a possible conflict. Empty: all count"
    )


class Rules(Request):
    name: str = Field(OWN_RULES, max_length=100)
    title: str | None = Field(None, max_length=200)
    source: str | None = Field(None, max_length=500)
    coauthorship: PaperWindow | None = None
    coediting: Window | None = None
    institution: Window | None = None
    supervision: SupervisionWindow | None = None
    beyond_the_data: list[str] = Field([], description="What the rules also ask, and no record can show")


class Preset(Model):
    rules: Rules
    text: str = Field(description="As TOML, to edit and send back as `rules`")


class Presets(Answer):
    presets: list[Preset]


class ScreenOptions(Request):
    rules: str = Field(
        "nsf", max_length=10_000, description=f"The preset {PRESETS_HELP}, or rules of your own in TOML"
    )
    on: Annotated[date, BeforeValidator(_day)] | None = Field(
        None, description="The date to screen as of. Default: today", examples=["2024-03-31"]
    )
    blocked: PeopleList = Field(
        [],
        description="The agency's block list: on each line someone, then the people or proposals that they "
        "are barred from; or one who is barred from all",
    )


def _rules_file(path: Path) -> str:
    from app.features.conflicts.rules import read_rules

    return read_rules(path)


# For the `files` of any command whose request holds ScreenOptions.
SCREEN_FILES: dict[str, Callable[[Path], Any]] = {"rules": _rules_file, "blocked": people_file}


class ConflictsRequest(ScreenOptions):
    reviewers: PeopleList = Field(min_length=1, description=f"The panel: {LIST_HELP}")
    applicants: PeopleList = Field(min_length=1, description=f"The applicants: {LIST_HELP}")
    reviewer_columns: str = Field("", max_length=2000, description=COLUMNS_HELP)
    applicant_columns: str = Field("", max_length=2000, description="The same, for the applicants")
    for_reviewer: str = Field("", max_length=200, description="Show only this reviewer, by id or name")
    for_proposal: str = Field("", max_length=200, description="Show only this proposal, or this applicant")
    search: str = Field("", max_length=200, description="Show only the findings that hold these words")


class Party(Model):
    id: str | None = Field(description="Null where the entry names no one loaded person")
    name: str
    entry: str = Field(description="As the list gave it")
    label: str = Field(description="Its proposal, section or sheet")
    number: int = Field(description="Its place in the list, from 1. Someone listed twice has two")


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


class Screened(ListEntry, Party):
    status: Status = Field(description="`none_found` means in the loaded data, which is no clearance")
    checked: Literal["fully", "partly", "no"] = Field(description="`no` where no one is matched")
    conflicts: int
    possible: int
    unchecked: list[str] = Field(description="What could not be checked for this person")
    candidates: list[str] = Field(description="The ids that a doubtful entry could mean")


class Conflicts(Answer):
    on: date
    rules: Rules
    conflicts: list[Conflict] = Field(description="One for each pair of entries")
    possible: list[Conflict] = Field(
        description="Pairs for a person to judge: the identity, the date or the rule's reach is open"
    )
    reviewers: list[Screened]
    applicants: list[Screened]
    unchecked: list[str] = Field(description="What could not be checked at all")
    caution: str | None = Field(
        None, description="Given where most of the window lies after the loaded papers"
    )
    lists: dict[str, ListLayout] = Field(description="How the `reviewers` and the `applicants` were read")
    narrowed: str | None = Field(None, description="Says what is shown, where that is not the whole screen")
    searched: bool = Field(False, description="A search hides some findings of the people who are shown")

    def sentences(self) -> list[str]:
        from app.features.conflicts.report import sentences

        return sentences(self)

    def tables(self) -> list[Table]:
        from app.features.conflicts.report import tables

        return tables(self)
