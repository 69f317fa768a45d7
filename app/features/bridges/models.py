"""The likeliest new pairs, overall or between groups."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Answer, Interval, Model, Person, Table, counted
from app.contracts.filters import PeopleFilter, Values
from app.contracts.methods import ETA_HELP, EtaText, MethodName
from app.contracts.requests import MAX_PAGE_SIZE, YEARS_HELP, Request, Years
from app.features.suggestions.models import cautions, chance_text

Grouping = Literal["country", "state", "region", "institution", "area", "community"]
GROUPS_SHOWN = 15


class BridgeChoice(Request):
    by: Grouping = Field(
        "country",
        description="What makes a group. A region is one of Brazil's five, and a community one of the map's",
    )
    between: Values = Field(
        [],
        max_length=2,
        description="Give it twice for pairs between two groups, or once for one group and all others",
    )
    across: bool = Field(False, description="Only pairs who are in groups, and share none")
    method: MethodName = Field("maa", description="The score")
    years: Years | None = Field(None, description=YEARS_HELP)
    top: int = Field(20, ge=1, le=MAX_PAGE_SIZE, description="How many pairs to list")
    eta: EtaText | None = Field(None, description=ETA_HELP)


class BridgesRequest(PeopleFilter, BridgeChoice):
    """Both people of a pair must pass the filters."""


class Match(Model):
    """What the words of one `between` were taken to mean."""

    text: str
    name: str = Field(description="The group's name in the pairs and totals")
    total: int = Field(description="How many groups the words match, which are then counted as one")
    groups: list[str] = Field(description="The largest of them")
    is_country: bool = Field(description="The words name a country, though people are not grouped by country")

    @property
    def is_loose(self) -> bool:
        return self.total > 1 or self.is_country

    def sentence(self, by: Grouping) -> str:
        more = f"; and {self.total - len(self.groups):,} more" if self.total > len(self.groups) else ""
        said = f"“{self.text}” is in a name or spelling of {counted(self.total, by)}: {'; '.join(self.groups)}{more}."
        return f"{said} For everyone in that country, group people by country." if self.is_country else said


class Bridge(Model):
    a: Person
    b: Person
    a_group: str | None
    b_group: str | None
    score: float
    chance: float | None = Field(description="The ranker's, of a first joint paper within `horizon` years")
    chance_range: Interval | None = Field(description="As in a suggestion")
    reason: str
    thin_evidence: bool
    may_be_same_person: bool
    may_be_coauthor: Person | None = Field(
        description="A co-author of `a` who may be `b`, under another record"
    )


class GroupTotal(Model):
    name: str
    people: int = Field(
        description="Who published in the period and pass the filters. Someone in two groups counts in both"
    )
    pairs: int = Field(description="Listed pairs with someone from it")
    existing_links: int = Field(
        description="Pairs of one of its people and a co-author in another group, who share no group; "
        "on the period's papers of any size"
    )


class Bridges(Answer):
    by: Grouping
    matches: list[Match] = Field(description="One for each `between`")
    method: str
    horizon: int | None
    is_exact: bool = Field(
        description="False where the search stopped before it could rule out every other pair"
    )
    pairs: list[Bridge]
    groups: list[GroupTotal] = Field(description="Those with the most listed pairs first")
    unknown_group: int = Field(description="People who pass the filters, and whose group is not known")
    notes: list[str]

    def sentences(self) -> list[str]:
        whose = "in no community" if self.by == "community" else f"whose {self.by} is not known"
        return [*self.notes, f"People {whose}: {self.unknown_group:,}."]

    def tables(self) -> list[Table]:
        rows = [
            (
                *(rank, one.a.id, one.a.name, one.a_group, one.b.id, one.b.name, one.b_group),
                *(one.score, chance_text(one.chance, one.chance_range), one.reason),
                cautions(
                    thin_evidence=one.thin_evidence,
                    may_be_same_person=one.may_be_same_person,
                    may_be_coauthor=one.may_be_coauthor,
                ),
            )
            for rank, one in enumerate(self.pairs, 1)
        ]
        columns = (
            "rank",
            "A id",
            "A",
            f"A {self.by}",
            "B id",
            "B",
            f"B {self.by}",
            "score",
            "chance %",
            "reason",
            "caution",
        )
        unshown = ["A id", "B id", "score" if self.horizon else "chance %"]
        totals = [(one.name, one.people, one.pairs, one.existing_links) for one in self.groups]
        headings = (self.by, "people", "listed pairs", "existing links to the others")
        tables = [
            Table("pairs", "The likeliest new pairs", columns, rows, file_only_columns=unshown),
            Table("groups", f"Totals by {self.by}", headings, totals, file_only=len(totals) > GROUPS_SHOWN),
        ]
        if len(totals) > GROUPS_SHOWN:
            caption = f"The first {GROUPS_SHOWN} of {len(totals):,}."
            tables.append(
                Table("leading-groups", f"Totals by {self.by}", headings, totals[:GROUPS_SHOWN], caption)
            )
        return tables
