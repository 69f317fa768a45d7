"""Loading, counting and removing data."""

from pathlib import Path

from pydantic import Field

from app.services.models.answers import Answer, Model, Table, counted
from app.services.models.requests import Request

STORE_NAMES = {"embedded": "embedded store", "neo4j": "graph in Neo4j"}


class Coverage(Model):
    """How many papers have each field. A layer can only be as good as its field's coverage."""

    year: int = 0
    authors: int = 0
    doi: int = 0
    venue: int = 0
    keywords: int = 0
    references: int = 0
    affiliations: int = Field(0, description="Papers with an author whose institution is known for that year")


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
        rows = [(name, count, f"{count / self.papers:.0%}") for name, count in self.coverage if self.papers]
        return [Table("coverage", "Papers that have each field", ("field", "papers", "share"), rows)]


class LoadOptions(Request):
    column: list[str] = Field(
        [],
        max_length=50,
        description="For a plain table, which column holds a field, as FIELD=HEADING",
        examples=[["authors=Written by"]],
    )
    aps_and_aminer_only: bool = Field(False, description="Keep only the APS and AMiner papers that both have")


class LoadRequest(LoadOptions):
    paths: list[Path] = Field(min_length=1, description="Files, folders, .gz and .zip")


class Rejected(Model):
    where: str
    reason: str


class LoadReport(Stats):
    import_id: str | None = Field(description="Null where the files held no record")
    records_read: int = Field(description="The rejected ones too; a CV counts as its works")
    records_rejected: int
    records_new: int = Field(description="Those that the ledger did not hold already")
    files_rejected: int
    rejections: list[Rejected] = Field(description="The first thousand, whole files first")

    def sentences(self) -> list[str]:
        counts = f"{self.records_new:,} new, {self.records_rejected:,} rejected"
        said = [f"Read {counted(self.records_read, 'record')}: {counts}."]
        if self.files_rejected:
            said.append(f"{self.files_rejected:,} of the files could not be read whole.")
        return [*said, *super().sentences()]

    def tables(self) -> list[Table]:
        rows = [(rejected.where, rejected.reason) for rejected in self.rejections]
        return [*super().tables(), Table("rejections", "Not loaded", ("where", "reason"), rows)]


class ImportSummary(Model):
    id: str
    loaded_at: str
    sources: list[str]
    records: int


class Imports(Answer):
    imports: list[ImportSummary]

    def sentences(self) -> list[str]:
        return [] if self.imports else ["This data folder holds no imports."]

    def tables(self) -> list[Table]:
        rows = [(item.id, item.loaded_at, item.records, "; ".join(item.sources)) for item in self.imports]
        return [Table("imports", "Imports", ("id", "loaded at", "records", "sources"), rows)]


class RemoveImport(Request):
    import_id: str = Field(description="As `collabcast imports` lists it")


class Restore(Request):
    archive: Path = Field(description="A file that `collabcast backup` wrote")
