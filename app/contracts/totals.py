"""The counts that are stored with a graph."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted


class Coverage(Model):
    """How many papers have each field. A layer can only be as good as its field's coverage."""

    year: int = 0
    authors: int = 0
    doi: int = 0
    venue: int = 0
    keywords: int = 0
    references: int = 0
    affiliations: int = Field(0, description="Papers with an author whose institution is known for that year")
    abstract: int = 0
    funding: int = 0


class Totals(Model):
    papers: int = 0
    authors: int = 0
    keywords: int = 0
    citations: int = 0
    institutions: int = 0
    duplicates: int = Field(0, description="Records that describe a paper which another record describes too")
    first_year: int | None = None
    last_year: int | None = None
    papers_by_year: dict[int, int] = {}
    coverage: Coverage = Coverage()
    synthetic: bool = Field(False, description="Whether any paper comes from the synthetic corpus")


STORE_NAMES = {"embedded": "embedded store", "neo4j": "graph in Neo4j"}


def _share(part: int, whole: int) -> str:
    """Never all or none, unless it is."""
    rounded = f"{part / whole:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < part < whole else rounded


class Stats(Totals, Answer):
    data_version: str | None = Field(description="Null while nothing is loaded")
    store: str = Field(examples=["embedded", "neo4j"])
    read_only: bool

    def sentences(self) -> list[str]:
        if not self.papers:
            return ["No papers are loaded. Add some with `collabcast load PATH`, or try `collabcast demo`."]
        years = f" from {self.first_year} to {self.last_year}" if self.first_year else ""
        names = ("paper", "author", "keyword", "institution", "citation")
        papers, *others, last = (counted(getattr(self, f"{name}s"), name) for name in names)
        said = [f"The {STORE_NAMES[self.store]} holds {papers}{years}, {', '.join(others)} and {last}."]
        if self.duplicates:
            pooled = counted(self.duplicates, "duplicate record")
            said.append(f"Pooled {pooled} with other records of the same paper.")
        if self.synthetic:
            said.append("This includes synthetic data: its people and papers are invented.")
        return said

    def tables(self) -> list[Table]:
        rows = [(name, count, _share(count, self.papers)) for name, count in self.coverage if self.papers]
        return [Table("coverage", "Papers that have each field", ("field", "papers", "share"), rows)]
