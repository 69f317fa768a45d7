"""Finding and describing people."""

from pydantic import Field

from app.contracts.answers import Answer, Model, PaperSummary, Person, Table, counted
from app.contracts.requests import AuthorQuery, Paging


class AuthorSearch(Paging):
    q: str = Field(
        "",
        max_length=1000,
        description="Part of a name in any order, an id or an ORCID. Empty: everyone, the most published first",
        examples=["okafor ada"],
    )


class FoundAuthor(Person):
    """Enough to tell namesakes apart."""

    orcid: str | None
    papers: int
    first_year: int | None
    last_year: int | None
    recent_titles: list[str]

    @property
    def years(self) -> str:
        return "-".join(map(str, dict.fromkeys(filter(None, (self.first_year, self.last_year)))))


class FoundAuthors(Answer):
    total: int = Field(description="Matches in all, of which `authors` is one page")
    authors: list[FoundAuthor]

    def sentences(self) -> list[str]:
        if not self.total:
            return ["No one matches. Try the surname alone, or its first letters."]
        if self.total > len(self.authors):
            return [f"Showing {len(self.authors)} of {self.total:,} matches."]
        return []

    def tables(self) -> list[Table]:
        rows = [(one.id, one.name, one.institution, one.papers, one.years, one.orcid) for one in self.authors]
        columns = ("id", "name", "institution", "papers", "years", "orcid")
        return [Table("authors", "Authors", columns, rows, file_only_columns=["orcid"])]


def _some_of(shown: int, total: int, order: str) -> str:
    return f"{shown:,} of {total:,}, {order}." if shown < total else ""


class ProfileRequest(Paging):
    author: AuthorQuery


class Coauthor(Person):
    joint_papers: int


class KeywordUse(Model):
    name: str
    papers: int


class Stay(Model):
    institution: str | None = Field(description="Null where the address gives only a place")
    part_of: str | None = Field(
        description="The institution that this one is a school, hospital or branch of"
    )
    city: str | None
    country: str | None
    first_year: int | None
    last_year: int | None

    @property
    def label(self) -> str | None:
        return f"{self.institution} (part of {self.part_of})" if self.part_of else self.institution


class Profile(FoundAuthor, Answer):
    name_variants: list[str]
    phd_year: int | None
    has_cv: bool
    hidden: bool
    areas: list[str]
    affiliations: list[Stay]
    keywords: list[KeywordUse] = Field(description="The most used")
    coauthor_count: int = Field(description="On loaded papers of any size, hidden people included")
    cut_bylines: int = Field(description="Their papers whose records leave some authors out")
    coauthors: list[Coauthor] = Field(description="The most frequent")
    publications: list[PaperSummary] = Field(description="One page, the newest first")

    def sentences(self) -> list[str]:
        facts = [
            counted(self.papers, "loaded paper"),
            self.years,
            f"{'at least ' if self.cut_bylines else ''}{counted(self.coauthor_count, 'co-author')}",
            self.orcid,
        ]
        topics = [f"Writes on {', '.join(use.name for use in self.keywords[:8])}."] if self.keywords else []
        return [f"{self.name} ({self.id}): {', '.join(filter(None, facts))}.", *topics]

    def tables(self) -> list[Table]:
        papers = [(paper.year, paper.title, paper.doi, paper.id) for paper in self.publications]
        stays = [(stay.label, stay.country, stay.first_year, stay.last_year) for stay in self.affiliations]
        coauthors = [(one.id, one.name, one.joint_papers) for one in self.coauthors]
        return [
            Table(
                "papers",
                "Papers",
                ("year", "title", "doi", "id"),
                papers,
                _some_of(len(papers), self.papers, "the newest first"),
                file_only_columns=["id"],
            ),
            Table(
                "affiliations", "Affiliations", ("institution", "country", "first year", "last year"), stays
            ),
            Table(
                "coauthors",
                "Co-authors",
                ("id", "name", "joint papers"),
                coauthors,
                _some_of(len(coauthors), self.coauthor_count, "the most frequent first"),
            ),
        ]
