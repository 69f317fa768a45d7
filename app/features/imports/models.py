"""Loading, counting and removing data."""

from pathlib import Path

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted
from app.contracts.requests import Request
from app.contracts.totals import Stats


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
