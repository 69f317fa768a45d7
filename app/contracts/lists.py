"""How a list of people was read."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Model, Person

Role = Literal[
    "person", "surname", "given", "id", "institution", "country", "label", "capacity", "blocked", "context",
    "unused", "auto",
]  # fmt: skip
COLUMNS_HELP = (
    'The columns that hold people, by heading or number, as "PI,Co-PI"; or roles, as "3=institution"'
)


class Candidate(Person):
    papers: int
    first_year: int | None
    last_year: int | None

    def line(self) -> str:
        years = "-".join(str(year) for year in dict.fromkeys([self.first_year, self.last_year]) if year)
        return f"{self.name} ({', '.join(filter(None, [self.institution, years, f'id {self.id}']))})"


class ListColumn(Model):
    sheet: str = Field(description="Empty where the list has one")
    number: int = Field(description="Counted from 1")
    heading: str
    role: Role = Field(description="`auto`: each cell is read for what it holds")
    example: str = Field(description="Its first cell")


class ListEntry(Model):
    entry: str = Field(description="As the list gave it")
    label: str = Field(description="Its proposal, section or sheet")
    key: str = Field(description="A line `#means KEY => ID` in the list says who is meant")
    listed_name: str
    matched: Candidate | None = Field(description="Null where the entry names no one loaded person for sure")
    doubt: str = Field(description="Why no one is matched")
    choices: list[Candidate] = Field(description="Whom else it could mean, the likeliest first")


class UnusedCell(Model):
    text: str
    names_someone: bool = Field(description="It is a loaded person's name, in a column that is not of people")


class ListLayout(Model):
    columns: list[ListColumn]
    unused: list[UnusedCell] = Field(description="Cells that were left out, besides those of unused columns")
    notes: list[str] = Field(description="All that was left out, in sentences")


class ListReading(ListLayout):
    entries: list[ListEntry]
