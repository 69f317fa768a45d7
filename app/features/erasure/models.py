"""What an erasure would do, and what it did."""

from pydantic import Field

from app.contracts.answers import Answer, Person, counted
from app.contracts.requests import AuthorQuery, Request

OUT_OF_REACH = "Erasure does not reach"


class ErasureQuery(Request):
    author: AuthorQuery


class EraseRequest(ErasureQuery):
    yes: bool = Field(False, description="Confirm the erasure, which cannot be undone")


class ErasureScope(Answer):
    papers: int = Field(description="Their papers, which stay for their co-authors at the true team size")
    other_ids: list[str] = Field(description="Entries that may be the same person, and that stay")
    out_of_reach: list[str] = Field(description="Where their name may remain")

    def cautions(self) -> list[str]:
        said = [f"{OUT_OF_REACH} {'; '.join(self.out_of_reach)}."]
        if self.other_ids:
            said.append(f"These may be the same person, and need erasing apart: {', '.join(self.other_ids)}.")
        return said


class ErasurePlan(ErasureScope):
    author: Person
    others: list[Person] = Field(description="Those of `other_ids`, by name")
    effects: list[str] = Field(description="What erasing them would do, in sentences")

    def sentences(self) -> list[str]:
        return [*self.effects, *self.cautions()]


class Erased(ErasureScope):
    """It names no one, since it is kept as a job's report."""

    def sentences(self) -> list[str]:
        return [
            f"The person is erased, and is nameless on {counted(self.papers, 'paper')}.",
            *self.cautions(),
        ]
