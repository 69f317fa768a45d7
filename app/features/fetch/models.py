"""Fetching works from OpenAlex."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from app.contracts.answers import Answer
from app.contracts.requests import Request, Years

MOST_ALTERNATIVES = 100  # in one filter
MOST_LISTED = 10_000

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
Listed = Annotated[list[Annotated[str, Field(max_length=10_000)]], Field(max_length=MOST_LISTED)]


class FetchRequest(Request):
    """Authors, ORCIDs, DOIs and the list add up. Each other option narrows that, and repeating it widens it."""

    author: Listed = Field([], description="An OpenAlex id such as A5023888391, or an ORCID")
    orcid: Listed = Field([], description="An ORCID such as 0000-0002-1825-0097")
    doi: Listed = Field([], description="The DOI of a work")
    listed: Listed = Field(
        [], description="A list, such as a panel's, with an OpenAlex author id, an ORCID or a DOI in each row"
    )
    institution: Ids = Field([], description="An OpenAlex id such as I17974374, or a ROR id")
    country: Ids = Field([], description="A two-letter code such as BR")
    journal: Ids = Field([], description="An OpenAlex id such as S137773608, or an ISSN")
    topic: Ids = Field([], description="An OpenAlex id such as T10102")
    years: Years | None = Field(None, description="Years of publication")
    max_works: int = Field(100_000, ge=1, description="Refuse a selection larger than this")
    count: bool = Field(False, description="Only say how many works there are")

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if not (self.filters() or self.author or self.orcid or self.doi or self.listed):
            raise ValueError(
                "say what to fetch, with --author, --orcid, --doi, --list-file, --institution, --country, "
                "--journal or --topic"
            )
        return self

    def filters(self) -> list[str]:
        return [_filter(option, getattr(self, option)) for option in _FILTERS if getattr(self, option)]

    def narrowing(self) -> list[str]:
        return self.filters() + ([f"publication_year:{self.years}"] if self.years else [])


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
    filter: str = Field(description="The selection, in OpenAlex's own syntax; several are joined by ' or '")
    works: int = Field(description="A work that fits several filters counts once for each")
    warnings: list[str] = []

    def sentences(self) -> list[str]:
        most = "up to " if " or " in self.filter else ""
        return [f"OpenAlex has {most}{self.works:,} works for {shorten(self.filter, 300)}.", *self.warnings]


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
