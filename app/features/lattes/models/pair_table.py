"""The pairs that the classifiers use, as a table."""

from pydantic import Field

from app.contracts.answers import Answer, Cell, Table
from app.features.lattes.models.classification import (
    DEFAULT_MAX_PAIRS,
    MAX_PAIRS_HELP,
    PairChoice,
    ProtocolName,
)
from app.features.lattes.models.populations import PopulationRequest


class PairTableRequest(PairChoice, PopulationRequest):
    protocol: ProtocolName = Field("study", description="Whose training and test pairs to list")
    max_pairs: int = Field(DEFAULT_MAX_PAIRS, ge=1000, le=300_000, description=MAX_PAIRS_HELP)


class PairTable(Answer):
    population: str
    protocol: ProtocolName
    columns: list[str]
    rows: list[list[Cell]] = Field(description="One for each pair and step: those that `classify` uses")
    notes: list[str]

    def sentences(self) -> list[str]:
        return [
            f"{len(self.rows):,} pairs of {self.population}, as the {self.protocol} protocol uses them. "
            "--output pairs.csv writes them, and --json prints them.",
            *self.notes,
        ]

    def tables(self) -> list[Table]:
        return [Table("pairs", "Pairs and their features", self.columns, self.rows, file_only=True)]
