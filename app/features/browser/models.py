"""What Collabcast offers to Neo4j Browser."""

from pydantic import Field

from app.contracts.answers import Answer, Model, counted


class Publication(Answer):
    method: str
    people: int = Field(description="Who have at least one suggestion")
    suggestions: int = Field(description="The SUGGESTED relationships written")
    notes: list[str]

    def sentences(self) -> list[str]:
        return [
            f"Published {counted(self.suggestions, 'suggestion')} by {self.method} for "
            f"{counted(self.people, 'author')} as SUGGESTED relationships, in place of any earlier ones.",
            *self.notes,
        ]


class BrowserQueries(Model):
    queries: dict[str, str] = Field(description="Cypher by name. Each starts with a comment on what it shows")
    style_sheet: str = Field(description="In Neo4j Browser's GraSS format")
    max_team_size: int = Field(description="The value of $max_team_size that matches the service's answers")
