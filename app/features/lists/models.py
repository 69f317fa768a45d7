"""A list of people: its text, and how it is read."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.lists import COLUMNS_HELP, ListReading
from app.contracts.requests import Request


class ListText(Model):
    text: str = Field(
        description="One row a line, as every field that takes a list of people accepts it",
        examples=["Okafor, Ada\n0000-0002-1825-0097"],
    )


class CheckListRequest(Request):
    people: PeopleList = Field(min_length=1, description=f"The list: {LIST_HELP}")
    columns: str = Field("", max_length=2000, description=COLUMNS_HELP)


class CheckedList(Answer, ListReading):
    def sentences(self) -> list[str]:
        matched = sum(one.matched is not None for one in self.entries)
        return [f"Matched {matched:,} of {counted(len(self.entries), 'name')}.", *self.notes]

    def tables(self) -> list[Table]:
        entries = [
            (
                one.label,
                one.entry,
                one.matched.id if one.matched else None,
                one.matched.line() if one.matched else one.doubt,
                one.key,
            )
            for one in self.entries
        ]
        columns = [(one.sheet, one.number, one.heading, one.role, one.example) for one in self.columns]
        caption = "To say who is meant, add their id to the row, or a line `#means KEY => ID` to the list."
        unlabelled = [] if any(one.label for one in self.entries) else ["label"]
        return [
            Table(
                "entries",
                "People",
                ("label", "entry", "id", "taken for", "key"),
                entries,
                caption,
                ["id", *unlabelled],
            ),
            Table("columns", "Columns", ("sheet", "number", "heading", "read as", "first cell"), columns),
        ]
