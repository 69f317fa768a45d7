"""What all answers share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any, ClassVar, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from app.contracts.charts import Chart

Cell: TypeAlias = str | int | float | bool | None


@cache
def product_version() -> str:
    return version("collabcast")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Model(BaseModel):
    # Building validators for every answer at import would slow each command down.
    model_config = ConfigDict(defer_build=True, json_schema_serialization_defaults_required=True)


class Person(Model):
    id: str = Field(examples=["r1042"])
    name: str = Field(examples=["Okafor, Ada"])
    institution: str | None = Field(None, description="The latest one known")
    country: str | None = Field(None, description="That institution's ISO 3166 code", examples=["BR"])


class Problem(Model):
    """An error, as RFC 9457 describes it."""

    type: str = "about:blank"
    title: str = Field(examples=["Not Found"])
    status: int = Field(examples=[404])
    detail: str = Field(description="The cause and the next step")
    candidates: list[Person] = Field([], description="Whom an ambiguous name could mean")


class Provenance(Model):
    """What it takes to get the same answer again."""

    data_version: str | None = Field(examples=["3f9a61c07be2d548"])
    period: str | None = Field(None, examples=["2010-2015"])
    method: str | None = Field(None, examples=["maa"])
    parameters: dict[str, Any] = {}
    product_version: str = Field(default_factory=product_version)


@dataclass(frozen=True)
class Table:
    name: str  # of its file or sheet
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    file_only_columns: Sequence[str] = ()  # left out of the terminal, where width is short
    file_only: bool = False  # too long for the terminal or a report's page


class Answer(Model):
    """The JSON of a use case. The terminal, spreadsheets and reports all show it through these methods."""

    json_type: ClassVar[str] = "application/json"

    provenance: Provenance

    def exit_status(self) -> int:
        """Not 0 where part of the work was refused, so that a script notices."""
        return 0

    def json_parts(self) -> Iterator[bytes]:
        """In parts, so that a long answer need not be held twice."""
        yield self.model_dump_json().encode()

    def sentences(self) -> list[str]:
        return []

    def tables(self) -> list[Table]:
        return []

    def charts(self) -> list[Chart]:
        return []

    def attachments(self) -> dict[str, Iterable[bytes]]:
        """Further files of a report's folder, by name."""
        return {}


class PaperSummary(Model):
    id: str
    year: int | None
    title: str | None
    doi: str | None
    venue: str | None
    author_count: int


LINES_TYPE = "application/x-ndjson"


Interval = tuple[float, float]


class Curve(Model):
    x: list[float]
    y: list[float]
