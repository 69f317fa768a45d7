"""The loaded institutions, and pairs of them that may be one."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted
from app.contracts.requests import Paging


class InstitutionSearch(Paging):
    q: str = Field(
        "",
        max_length=300,
        description="An id, a name in any spelling, or words of one. Empty: all, the largest first",
        examples=["sao paulo"],
    )


class Named(Model):
    id: str = Field(examples=["univ-sao-paulo"])
    name: str = Field(examples=["Universidade de São Paulo"])


class Institution(Named):
    city: str | None
    country: str | None
    people: int = Field(description="Who ever gave it, or a part of it, as an address")
    part_of: Named | None
    parts: list[Named] = Field(description="Its schools, hospitals and branches")
    spellings: list[str] = Field(
        description="The other names that count as it, each of which can be set apart"
    )


class Institutions(Answer):
    total: int = Field(description="Matches in all, of which `institutions` is one page")
    institutions: list[Institution]

    def sentences(self) -> list[str]:
        if not self.total:
            return ["No loaded institution matches. Try fewer words."]
        return [f"Showing {len(self.institutions):,} of {counted(self.total, 'institution')}."]

    def tables(self) -> list[Table]:
        rows = [
            (one.id, one.name, one.city, one.country, one.people, one.part_of.name if one.part_of else None)
            for one in self.institutions
        ]
        columns = ("id", "name", "city", "country", "people", "part of")
        spellings = [(one.id, one.name, text) for one in self.institutions for text in one.spellings]
        return [
            Table("institutions", "Institutions", columns, rows),
            Table(
                "spellings",
                "Other names",
                ("id", "name", "also written"),
                spellings,
                file_only_columns=["id", "name"],
                file_only=len(self.institutions) > 1,
            ),
        ]


class InstitutionDuplicate(Model):
    institutions: list[Institution] = Field(description="The two, the one with more people first")
    score: float = Field(description="Orders the list; it is no probability")
    reasons: list[str] = Field(examples=[["the same words", "both in Bari", "3 people gave both"]])


class InstitutionDuplicates(Answer):
    total: int = Field(description="Pairs in all, of which `duplicates` is one page")
    duplicates: list[InstitutionDuplicate]

    def sentences(self) -> list[str]:
        if not self.total:
            return ["No likely duplicates were found among the institutions."]
        return [
            f"Showing {len(self.duplicates):,} of {counted(self.total, 'pair')}, the likeliest first. Join a pair "
            "with `collabcast alias OTHER_ID ID`, or settle that they are two with `collabcast apart ID OTHER_ID`."
        ]

    def tables(self) -> list[Table]:
        pairs = [(a, b, ", ".join(one.reasons)) for one in self.duplicates for a, b in [one.institutions]]
        columns = ("id", "name", "people", "other id", "other name", "other people", "reasons")
        rows = [(a.id, a.name, a.people, b.id, b.name, b.people, reasons) for a, b, reasons in pairs]
        # Side by side suits a spreadsheet, but a terminal has room only for one above the other.
        stacked = [
            (number, one.id, one.name, one.people, said)
            for number, (a, b, reasons) in enumerate(pairs, 1)
            for one, said in ((a, reasons), (b, ""))
        ]
        return [
            Table("duplicates", "Likely duplicates", columns, rows, file_only=True),
            Table("institutions", "Likely duplicates", ("pair", "id", "name", "people", "reasons"), stacked),
        ]
