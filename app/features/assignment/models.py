"""Assigning reviewers to a round of proposals."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Annotated, Any

from pydantic import Field, PrivateAttr

from app.contracts.answers import Answer, Cell, Model, PaperSummary, Person, Table, counted
from app.contracts.experts import CAREER_COLUMNS, FIT_HELP, STAGE_HELP, Career, Match, cited
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.lists import COLUMNS_HELP
from app.contracts.requests import Years
from app.features.conflicts.models import ScreenOptions

MAX_PROPOSALS = 5000
MAX_REVIEWERS = 5000
MAX_PAIRS = 6_000_000
MAX_TABLE_LENGTH = 30_000_000

# A table, as delimited text under a header, or as an object for each row.
Rows = (
    Annotated[str, Field(max_length=MAX_TABLE_LENGTH)]
    | Annotated[list[dict[str, str | int | list[str] | None]], Field(max_length=100_000)]
)


class AssignRequest(ScreenOptions):
    proposals: Rows = Field(
        description="A table with Id, Title, Abstract and Applicants, or a folder of PDF, Word or text files",
        examples=[[{"id": "P1", "title": "Rabies in bats", "abstract": "…", "applicants": "Okafor, Ada"}]],
    )
    reviewers: PeopleList = Field(
        min_length=1, description=f"The pool: {LIST_HELP}. A column may give a capacity"
    )
    reviewer_columns: str = Field("", max_length=2000, description=COLUMNS_HELP)
    per_proposal: int = Field(3, ge=1, le=10, description="Reviewers for each proposal")
    max_load: int | None = Field(
        None,
        ge=1,
        le=MAX_PROPOSALS,
        description="The most proposals for anyone. Default: the lowest that will do",
    )
    reserves: int = Field(2, ge=0, le=10, description="Reserves for each proposal")
    min_fit: float = Field(
        0, ge=0, le=1, description="Leave a place empty rather than fill it with a lower fit"
    )
    fixed: Rows = Field("", description="Pairs that must be assigned: a table of Proposal and Reviewer")
    declined: Rows = Field("", description="Pairs that must not be: the same")
    previous: Rows = Field("", description="An earlier assignment, to be changed as little as possible")
    years: Years | None = Field(None, description="The years of the reviewers' papers to match. Default: all")


class ProposalsText(Model):
    text: str = Field(description="One table of all the files, as `proposals` takes it")


class Reviewer(Person):
    id: str = Field(description="For someone who is not in the data, their entry in the pool")


class ReviewerFit(Model):
    reviewer: Reviewer
    fit: float = Field(description=FIT_HELP)
    match: Match
    papers: list[PaperSummary] = Field(description="Their closest to the proposal")
    unchecked: list[str] = Field(description="What could not be checked between them and the applicants")

    def cells(self) -> tuple[Cell, ...]:
        person, papers = self.reviewer, list(map(cited, self.papers))
        who = person.id, person.name, person.institution
        return (
            *who,
            self.fit,
            self.match,
            "".join(papers[:1]),
            "; ".join(papers[1:]),
            " ".join(self.unchecked),
        )


_CANDIDATE = (
    "reviewer id",
    "reviewer",
    "institution",
    "fit",
    "match",
    "closest paper",
    "other papers",
    "not checked",
)
_IN_FILES = ("title", "reviewer id", "institution", "other papers")


class Assigned(ReviewerFit):
    proposal: str
    fixed: bool
    is_new: bool = Field(
        description="Whether an earlier assignment lacked this pair. False if there was none"
    )


class Reserve(ReviewerFit):
    proposal: str
    has_room: bool = Field(description="Whether they can take one more proposal")


class Outsider(ReviewerFit):
    career: Career


class Gap(Model):
    proposal: str
    reason: str
    outside: list[Outsider] = Field(description="Related people beyond the pool, with no conflict found")


class Avoided(Model):
    proposal: str
    reviewer: Reviewer
    fit: float
    certain: bool = Field(description="False for a possible conflict, which is avoided too")
    mattered: bool = Field(
        description="Whether they fit better than someone who was assigned, or a place is empty"
    )
    evidence: list[str]


class Load(Model):
    reviewer: Reviewer
    career: Career | None
    load: int
    capacity: int
    mean_fit: float | None
    proposals: list[str]
    unchecked: list[str]


class ProposalSummary(Model):
    id: str
    title: str
    applicants: list[str] = Field(description="As they were matched")
    mean_fit: float | None


class MovedPair(Model):
    proposal: str
    reviewer: Reviewer


class Assignments(Answer):
    on: date
    rules: str
    summary: list[str]
    is_optimal: bool = Field(description="Whether it is proved that no assignment within the rules is better")
    assignments: list[Assigned]
    reserves: list[Reserve]
    unfilled: list[Gap] = Field(description="Proposals with too few reviewers")
    poorly_covered: list[Gap] = Field(description="Proposals with enough reviewers, of whom none is related")
    loads: list[Load]
    avoided: list[Avoided]
    moved: list[MovedPair] = Field(
        description="The earlier pairs that were given up, other than those declined"
    )
    proposals: list[ProposalSummary]
    unchecked: list[str] = Field(description="What could not be checked at all")
    notes: list[str]
    _fits: Any = PrivateAttr(None)  # proposal x reviewer

    def with_fits(self, fits: Any) -> "Assignments":
        self._fits = fits
        return self

    def affinities(self) -> Iterator[bytes]:
        """Every pair as OpenReview's matcher reads it: proposal, reviewer and fit, with no header."""
        for proposal, fits in zip(self.proposals, self._fits, strict=True):
            text = io.StringIO()
            pairs = zip(self.loads, fits.tolist(), strict=True)
            csv.writer(text, lineterminator="\n").writerows(
                (proposal.id, one.reviewer.id, fit) for one, fit in pairs
            )
            yield text.getvalue().encode()

    def attachments(self) -> dict[str, Iterable[bytes]]:
        return {"affinities.csv": self.affinities()}

    def sentences(self) -> list[str]:
        return [*self.summary, *self.notes, *(f"Not checked: {text}" for text in self.unchecked)]

    def tables(self) -> list[Table]:
        titles = {one.id: one.title for one in self.proposals}
        assigned = [
            (
                one.proposal,
                titles[one.proposal],
                *one.cells(),
                "fixed" if one.fixed else "new" if one.is_new else None,
            )
            for one in self.assignments
        ]
        reserves = [(one.proposal, titles[one.proposal], *one.cells(), one.has_room) for one in self.reserves]
        gaps = [*self.unfilled, *self.poorly_covered]
        outside = [(gap.proposal, *one.cells(), *one.career.cells()) for gap in gaps for one in gap.outside]
        columns = ("proposal", "title", *_CANDIDATE)
        return [
            Table("assignments", "Assignments", (*columns, "status"), assigned, FIT_HELP, _IN_FILES),
            Table("reserves", "Reserves", (*columns, "has room"), reserves, file_only=True),
            Table(
                "uncovered",
                "Proposals that the pool does not cover",
                ("proposal", "title", "reason"),
                [(gap.proposal, titles[gap.proposal], gap.reason) for gap in gaps],
            ),
            Table(
                "outside",
                "Candidates from outside the pool",
                ("proposal", *_CANDIDATE, *CAREER_COLUMNS),
                outside,
                f"No conflict with the applicants was found in the loaded data. {STAGE_HELP}",
                (*_IN_FILES, "match", "not checked"),
            ),
            self._load_table(),
            self._avoided_table(),
            Table(
                "moved",
                "Earlier pairs that were given up",
                ("proposal", "reviewer id", "reviewer"),
                [(one.proposal, one.reviewer.id, one.reviewer.name) for one in self.moved],
            ),
            Table(
                "proposals",
                "Proposals",
                ("proposal", "title", "applicants", "mean fit"),
                [(one.id, one.title, "; ".join(one.applicants), one.mean_fit) for one in self.proposals],
                file_only=True,
            ),
        ]

    def _load_table(self) -> Table:
        rows = [
            (
                *(one.reviewer.id, one.reviewer.name, one.reviewer.institution),
                *(one.career.cells() if one.career else (None,) * len(CAREER_COLUMNS)),
                *(one.load, one.capacity, one.mean_fit, "; ".join(one.proposals), " ".join(one.unchecked)),
            )
            for one in self.loads
        ]
        columns = (
            *_CANDIDATE[:3],
            *CAREER_COLUMNS,
            "load",
            "capacity",
            "mean fit",
            "proposals",
            "not checked",
        )
        return Table("loads", "Loads", columns, rows, STAGE_HELP, (*_IN_FILES, "proposals"))

    def _avoided_table(self) -> Table:
        rows = [
            (
                *(one.proposal, one.reviewer.id, one.reviewer.name, one.fit),
                *("conflict" if one.certain else "possible", one.mattered, " ".join(one.evidence)),
            )
            for one in self.avoided
        ]
        columns = ("proposal", "reviewer id", "reviewer", "fit", "status", "mattered", "evidence")
        title = f"{counted(len(rows), 'conflict')} avoided"
        return Table("avoided", title, columns, rows, file_only_columns=_IN_FILES, file_only=len(rows) > 30)
