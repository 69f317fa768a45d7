"""Fetching works from OpenAlex."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from app.contracts.answers import Answer
from app.contracts.requests import Request, Years

MOST_ALTERNATIVES = 100

# For each option: the OpenAlex filter for each form of id that it takes.
_FILTERS = {
    "institution": {
        "authorships.institutions.lineage": r"I\d+",
        "authorships.institutions.ror": r"0[a-z0-9]{6}\d\d",
    },
    "country": {"authorships.institutions.country_code": r"[a-z]{2}"},
    "journal": {"primary_location.source.id": r"S\d+", "primary_location.source.issn": r"\d{4}-\d{3}[\dX]"},
    "topic": {"topics.id": r"T\d+"},
}

Ids = Annotated[
    list[Annotated[str, AfterValidator(lambda text: text.strip().rstrip("/").rpartition("/")[2])]],
    Field(max_length=MOST_ALTERNATIVES),
]


class FetchRequest(Request):
    """Repeating an option widens the selection, and adding another narrows it."""

    institution: Ids = Field([], description="An OpenAlex id such as I17974374, or a ROR id")
    country: Ids = Field([], description="A two-letter code such as BR")
    journal: Ids = Field([], description="An OpenAlex id such as S137773608, or an ISSN")
    topic: Ids = Field([], description="An OpenAlex id such as T10102")
    years: Years | None = Field(None, description="Years of publication")
    max_works: int = Field(100_000, ge=1, description="Refuse a selection larger than this")
    count: bool = Field(False, description="Only say how many works there are")

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if not self.filters():
            raise ValueError("say what to fetch, with --institution, --country, --journal or --topic")
        return self

    def filters(self) -> list[str]:
        return [_filter(option, getattr(self, option)) for option in _FILTERS if getattr(self, option)]

    def selection(self) -> str:
        years = [f"publication_year:{self.years}"] if self.years else []
        return ",".join(self.filters() + years)


def _filter(option: str, ids: list[str]) -> str:
    for name, pattern in _FILTERS[option].items():
        if all(re.fullmatch(pattern, each, re.IGNORECASE | re.ASCII) for each in ids):
            spelled = {each.lower() if name.endswith("ror") else each.upper() for each in ids}
            return f"{name}:{'|'.join(sorted(spelled))}"
    wanted = str(FetchRequest.model_fields[option].description)
    raise ValueError(
        f"--{option} takes {wanted[0].lower()}{wanted[1:]}, all of one kind; names are not searched"
    )


class WorkCount(Answer):
    filter: str = Field(description="The selection, in OpenAlex's own syntax")
    works: int

    def sentences(self) -> list[str]:
        return [f"OpenAlex has {self.works:,} works for {self.filter}."]
