"""Request fields that narrow down people."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Model, Table
from app.contracts.requests import Paging, Request

MAX_LISTED_PEOPLE = 100_000
MAX_FILTER_VALUES = 300


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


PeopleList = Annotated[
    list[Annotated[str, Field(max_length=2_000_000)]],
    Field(max_length=MAX_LISTED_PEOPLE, examples=[["Okafor, Ada", "0000-0002-1825-0097"]]),
    BeforeValidator(_as_list),
]
LIST_HELP = "ids, ORCIDs or names, one a line, with a header or none"
Values = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=300)]], Field(max_length=MAX_FILTER_VALUES)
]


class PeopleFilter(Request):
    """A person must pass every field that is given, and any one of a repeated field's values."""

    country: Values = Field([], description="Only people in this country, by name or code. Repeatable")
    state: Values = Field([], description="Only people in this state, by name or code. Repeatable")
    region: Values = Field(
        [], description="Only people in this region of Brazil, such as Northeast. Repeatable"
    )
    institution: Values = Field(
        [],
        description="Only people at this institution or a part of it: an id, a name, or words of a name. Repeatable",
    )
    area: Values = Field([], description="Only people whose CV names this knowledge area. Repeatable")
    topic: Values = Field(
        [], description="Only people with this in a keyword or title of the period. Repeatable"
    )
    funder: Values = Field(
        [],
        description="Only people with a paper of the period that names this funder (a name, an acronym, or "
        "words of a name) or grant number. Repeatable",
    )
    phd: bool = Field(False, description="Only people who had completed a PhD by the period's end")
    cv_owners: bool = Field(False, description="Only people whose own CV is loaded")
    active_within: int | None = Field(
        None, ge=1, le=200, description="Only people with a paper in the period's last so many years"
    )
    min_career_age: int | None = Field(
        None, ge=0, le=200, description="At least this many years from first loaded paper to the period's end"
    )
    max_career_age: int | None = Field(
        None, ge=0, le=200, description="At most this many years from first loaded paper to the period's end"
    )
    only: PeopleList = Field([], description=f"Only these people: {LIST_HELP}")
    exclude: PeopleList = Field([], description=f"Leave these people out: {LIST_HELP}")

    def conditions(self) -> dict[str, Any]:
        """The filter's fields that are given."""
        values = {name: getattr(self, name) for name in _FIELDS}
        return {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in values.items()
            if value or type(value) is int
        }


_FIELDS = tuple(PeopleFilter.model_fields)


class FilterValuesRequest(Paging):
    field: Literal["country", "state", "region", "institution", "area", "topic", "funder", "community"] = (
        Field(description="The filter, or the grouping of bridges")
    )
    q: str = Field("", max_length=200, description="The beginnings of words that a value must hold")


class FilterValue(Model):
    value: str = Field(description="As the filter takes it", examples=["BR"])
    label: str = Field(examples=["Brazil"])
    people: int = Field(description="For a topic or a funder, those with a paper that writes it just so")


class FilterValues(Answer):
    field: str
    total: int = Field(description="Matches in all, of which `values` is one page")
    values: list[FilterValue]

    def sentences(self) -> list[str]:
        return [
            f"Showing {len(self.values)} of {self.total:,}."
            if self.total
            else f"No loaded {self.field} matches."
        ]

    def tables(self) -> list[Table]:
        rows = [(one.label, one.people) for one in self.values]
        return [Table("values", self.field.capitalize(), (self.field, "people"), rows)]
