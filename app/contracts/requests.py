"""What all requests share."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_PAGE_SIZE = 1000


class Request(BaseModel):
    """Flat fields, so that each is at once a query parameter, a JSON key and a command-line option."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, str_max_length=100_000)


def year_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{4})\s*(?:(?:[-–—:]|\.\.)\s*([0-9]{4})\s*)?", text)
    if not match:
        raise ValueError("write a range of years as 2010-2015, or one year as 2015")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise ValueError(f"the earlier year comes first: write {last}-{first}")
    return first, last


Years = Annotated[
    str, AfterValidator(lambda text: "{}-{}".format(*year_range(text))), Field(examples=["2010-2015"])
]
AuthorQuery = Annotated[
    str, Field(min_length=1, max_length=1000, description="An id, an ORCID or an unambiguous name")
]


class Paging(Request):
    limit: int = Field(20, ge=1, le=MAX_PAGE_SIZE, description="Rows to return")
    offset: int = Field(0, ge=0, le=10**9, description="Rows to skip")


class Download(Request):
    """How a route's answer is written. It changes nothing in the answer."""

    format: Literal["json", "csv", "xlsx"] = Field("json", description="CSV holds one table, XLSX all")
    table: str | None = Field(None, description="Which table a CSV holds. Default: the first")


def split_at_commas(given: Any) -> Any:
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        return given
    return " ".join(texts).lower().replace(",", " ").split()


YEARS_HELP = "The years to learn from. Default: all"


class PaperChoice(Request):
    max_team_size: int | None = Field(
        None, ge=2, le=100, description="Leave out papers with more authors. Default: the setting"
    )
    venues: list[str] = Field(
        [], max_length=1000, description="Keep only this venue's papers; may be repeated"
    )
