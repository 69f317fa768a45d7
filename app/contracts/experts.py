"""What is said of a person who is matched with a text."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Cell, Model, PaperSummary

Match = Literal["close", "related", "remote"]
# On the real corpora most people reach the first with a later paper that cites them, and few with any other.
RELATED, CLOSE = 0.45, 0.6
FIT_HELP = (
    f"Fit runs from 0 to 1 and means the same for every text: from {CLOSE} a person's work is close, "
    f"from {RELATED} related, and below that remote. It says nothing of merit."
)
STAGE_HELP = "Career stage counts from the PhD, or else from the first loaded paper."
CAREER_COLUMNS = ("papers", "last year", "stage")


def match_of(fit: float) -> Match:
    return "close" if fit >= CLOSE else "related" if fit >= RELATED else "remote"


def cited(paper: PaperSummary) -> str:
    return " ".join(str(part) for part in (paper.year, paper.title or paper.id, paper.doi) if part)


class Career(Model):
    papers: int = Field(description="All their loaded papers")
    first_year: int | None
    last_year: int | None = Field(description="Of their latest loaded paper")
    stage: Literal["early", "mid", "senior"] | None = Field(
        description=f"{STAGE_HELP} Null where the data holds too little of their career to tell"
    )

    def cells(self) -> tuple[Cell, ...]:
        return self.papers, self.last_year, self.stage
