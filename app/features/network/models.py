"""The network as files for other programs."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Answer, counted
from app.contracts.filters import PeopleFilter
from app.contracts.requests import Request, Years

NetworkFormat = Literal["graphml", "vosviewer-json", "vosviewer-map", "vosviewer-network"]
FILE_NAMES: dict[NetworkFormat, str] = {
    "graphml": "network.graphml",
    "vosviewer-json": "vosviewer.json",
    "vosviewer-map": "vosviewer-map.txt",
    "vosviewer-network": "vosviewer-network.txt",
}


class NetworkChoice(Request):
    years: Years | None = Field(None, description="The network's years. Default: all")
    layer: Literal["c", "r"] = Field("c", description="Link people by co-authorship (c) or by citation (r)")
    min_weight: int = Field(
        1, ge=1, le=10**6, description="Only links of at least this many papers or citations"
    )
    max_team_size: int | None = Field(
        None,
        ge=2,
        le=10**6,
        description="A link needs a paper of at most so many authors, though its weight counts every paper. "
        "Default: the limit for scores",
    )


class NetworkRequest(PeopleFilter, NetworkChoice):
    pass


class NetworkFiles(Answer):
    people: int
    links: int
    files: list[str]
    notes: list[str]

    def sentences(self) -> list[str]:
        people = "1 person" if self.people == 1 else f"{self.people:,} people"
        return [f"Wrote {people} and {counted(self.links, 'link')} to {', '.join(self.files)}.", *self.notes]
