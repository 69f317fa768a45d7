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
    encoding: str = Field(
        "",
        max_length=40,
        description="Of text files that are not Unicode or Windows-1252",
        examples=["windows-1250"],
    )
    aps_and_aminer_only: bool = Field(False, description="Keep only the APS and AMiner papers that both have")


class LoadRequest(LoadOptions):
    paths: list[Path] = Field(min_length=1, description="Files, folders, .gz and .zip")


class Rejected(Model):
    where: str
    reason: str


class FormatRead(Model):
    format: str = Field(
        description="A table that is no known export is a plain table", examples=["Scopus CSV"]
    )
    files: int
    first_file: str
    records: int
    unused: list[str] = Field(description="The columns, tags or keys that hold something and were not read")


class ImportReport(Model):
    """What a load read and left out. It is kept with the import."""

    records_read: int = Field(description="The rejected ones too; a CV counts as its works")
    records_rejected: int
    records_new: int = Field(description="Those that the ledger did not hold already")
    files_rejected: int
    rejections: list[Rejected] = Field(description="The first thousand, whole files first")
    formats: list[FormatRead] = []
    warnings: list[str] = Field([], description="The first thousand")

    def report_sentences(self) -> list[str]:
        repeated = self.records_read - self.records_new - self.records_rejected
        held = f"{repeated:,} already held or given twice, " if repeated > 0 else ""
        counts = f"{self.records_new:,} new, {held}{self.records_rejected:,} rejected"
        said = [f"Read {counted(self.records_read, 'record')}: {counts}."]
        if self.files_rejected:
            said.append(f"{self.files_rejected:,} of the files could not be read whole; the rest is loaded.")
        return said

    def report_tables(self) -> list[Table]:
        formats = [(one.format, one.files, one.records, ", ".join(one.unused)) for one in self.formats]
        return [
            Table("formats", "Read as", ("format", "files", "records", "fields not used"), formats),
            Table("warnings", "Warnings", ("warning",), [(warning,) for warning in self.warnings]),
            Table(
                "rejections",
                "Not loaded",
                ("where", "reason"),
                [(r.where, r.reason) for r in self.rejections],
            ),
        ]


class KeptReport(Model):
    """As the ledger holds it."""

    report: ImportReport
    records: int


class LoadReport(ImportReport, Stats):
    import_id: str | None = Field(description="Null where the files held no record")

    def exit_status(self) -> int:
        return int(self.files_rejected > 0)

    def sentences(self) -> list[str]:
        return [*self.report_sentences(), *super().sentences()]

    def tables(self) -> list[Table]:
        return [*super().tables(), *self.report_tables()]


class ImportSummary(Model):
    id: str
    name: str = Field(description="After its folder or its first file", examples=["exports"])
    loaded_at: str
    sources: list[str] = Field(description="The files and folders that gave records")
    records: int = Field(description="Distinct records; a CV counts as its works")
    report: ImportReport | None = Field(description="Null for an import made by 0.2.0, or after an erasure")


class ListImports(Request):
    report: str | None = Field(None, description="List only the import with this id, with its load report")


class Imports(Answer):
    imports: list[ImportSummary]

    def sentences(self) -> list[str]:
        reported = self._only_report()
        return (
            reported.report_sentences()
            if reported
            else []
            if self.imports
            else ["This data folder holds no imports."]
        )

    def tables(self) -> list[Table]:
        rows = [
            (item.id, item.name, item.loaded_at, item.records, "; ".join(item.sources))
            for item in self.imports
        ]
        columns = ("id", "name", "loaded at", "records", "sources")
        listed = Table("imports", "Imports", columns, rows, file_only_columns=("sources",))
        reported = self._only_report()
        return [listed, *(reported.report_tables() if reported else ())]

    def _only_report(self) -> ImportReport | None:
        return self.imports[0].report if len(self.imports) == 1 else None


class Removal(Answer):
    """What removing an import would take away. Whatever another import also holds stays."""

    import_id: str
    name: str
    papers: int
    authors: int

    def sentences(self) -> list[str]:
        gone = f"{counted(self.papers, 'paper')} and {counted(self.authors, 'author')}"
        return [f"Removing {self.name} would leave {gone} fewer. Nothing was changed."]


class Removed(Stats):
    corrections_lapsed: int = Field(description="Corrections that apply to nothing that is left")

    def sentences(self) -> list[str]:
        lapsed = f"Corrections that no longer apply: {self.corrections_lapsed:,}. `collabcast corrections` says why."
        return [*super().sentences(), *([lapsed] if self.corrections_lapsed else [])]


class RemoveImport(Request):
    import_id: str = Field(description="As `collabcast imports` lists it")


class RemoveOrPreview(RemoveImport):
    preview: bool = Field(False, description="Only count the papers and authors that would go")
