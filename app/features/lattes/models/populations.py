"""Request fields that choose the periods and the one or two populations of the Lattes study."""

import re
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from app.contracts.filters import LIST_HELP, PeopleFilter, PeopleList, Values
from app.contracts.requests import PaperChoice, Years, year_range

MAX_PERIODS = 12
VERSUS = "versus_"


def _split_periods(given: Any) -> Any:
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        return given
    parts = re.split(r"[,;]|(?<=\d) (?=\d)", " ".join(",".join(texts).split()))
    return [part for part in parts if part.strip()]


def _in_order(periods: list[str]) -> list[str]:
    for earlier, later in pairwise(periods):
        if year_range(later)[0] <= year_range(earlier)[1]:
            raise ValueError(
                f"{later} must start after {earlier} ends: give the periods in order, with no overlap"
            )
    return periods


def _versus(what: str) -> Any:
    return Field([], description=f"Compare with a second population: the same filters, but {what}")


class PopulationRequest(PeopleFilter, PaperChoice):
    periods: Annotated[list[Years], BeforeValidator(_split_periods), AfterValidator(_in_order)] = Field(
        [],
        max_length=MAX_PERIODS,
        description="Periods in order, as A-B,C-D,E-F. Default: three with about as many papers each",
        examples=[["2005-2012", "2013-2018", "2019-2024"]],
    )


class ComparisonRequest(PopulationRequest):
    versus_area: Values = _versus("this knowledge area")
    versus_country: Values = _versus("this country")
    versus_state: Values = _versus("this state")
    versus_region: Values = _versus("this region of Brazil")
    versus_institution: Values = _versus("this institution")
    versus_topic: Values = _versus("this topic")
    versus_only: PeopleList = _versus(f"these people: {LIST_HELP}")

    def populations(self) -> list[PeopleFilter]:
        second = {
            name.removeprefix(VERSUS): value for name, value in self if name.startswith(VERSUS) and value
        }
        return [self, self.model_copy(update=second)] if second else [self]
