"""Partners and teams for a call."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Answer, Cell, Model, PaperSummary, Person, Table
from app.contracts.experts import CAREER_COLUMNS, FIT_HELP, STAGE_HELP, Career, Match, cited
from app.contracts.filters import LIST_HELP, PeopleFilter, PeopleList, Values
from app.contracts.requests import MAX_PAGE_SIZE, YEARS_HELP, Request, Years
from app.features.conflicts.models import ScreenOptions

MAX_TEAM = 30
MAX_CALL_LENGTH = 200_000
Use = Literal["subject", "excluded", "rules"]
USE_TEXTS: dict[Use, str] = {
    "subject": "used",
    "excluded": "ruled out by the call",
    "rules": "not the subject",
}


class Call(Request):
    keywords: Values = Field(
        [], description="The call's topics, or with a text, topics to add", examples=[["rabies", "wild boar"]]
    )
    text: str = Field("", max_length=MAX_CALL_LENGTH, description="The call's text, to match by meaning")
    without: Values = Field([], description="A topic of the text to remove. Repeatable")
    years: Years | None = Field(None, description=YEARS_HELP)


class ConflictFilter(ScreenOptions):
    free_of_conflict: PeopleList = Field(
        [], description=f"Only people with no conflict, or possible one, with any of these: {LIST_HELP}"
    )


class PartnersRequest(ConflictFilter, PeopleFilter, Call):
    top: int = Field(10, ge=1, le=MAX_PAGE_SIZE, description="How many people to list")


class TeamLimits(Request):
    members: PeopleList = Field(
        [], description=f"Those already in the team, whom no filter removes: {LIST_HELP}"
    )
    size: int = Field(5, ge=1, le=MAX_TEAM, description="The most people, with those already in the team")
    max_per_institution: int | None = Field(
        None, ge=1, le=MAX_TEAM, description="The most people from one institution"
    )
    max_per_country: int | None = Field(
        None, ge=1, le=MAX_TEAM, description="The most people from one country"
    )
    min_institutions: int | None = Field(
        None, ge=1, le=MAX_TEAM, description="The fewest different institutions"
    )
    min_countries: int | None = Field(None, ge=1, le=MAX_TEAM, description="The fewest different countries")


class TeamRequest(ConflictFilter, PeopleFilter, TeamLimits, Call):
    pass


class CallText(Model):
    text: str


class Passage(Model):
    opening: str = Field(
        "", description="Words before it that were not used", examples=["We invite research on"]
    )
    text: str
    use: Use = Field(description="Only the subject steers the answer")


class CallTopic(Model):
    name: str
    weight: float = Field(description="Its share of the call. The weights sum to 1")
    papers: int = Field(description="On it, in the period")
    people: int = Field(description="Who wrote those papers and pass the filters")
    by_meaning: bool = Field(description="Few papers hold its words, so those near it in meaning count too")


class TopicWork(Model):
    topic: str
    papers: int
    by_meaning: bool = Field(
        description="Whether papers that are only near the topic in meaning may be among them"
    )


class Partner(Model):
    author: Person
    fit: float = Field(
        description="From 0 to 1: how close their papers are to the text, or with keywords alone, "
        "how much recent work they have on them. Not a probability"
    )
    match: Match | None = Field(description="The fit to a text, in a word. Null with keywords alone")
    career: Career
    topics: list[TopicWork]
    papers: list[PaperSummary] = Field(description="The few that add most to the fit")

    def cells(self) -> tuple[Cell, ...]:
        person = self.author
        return person.id, person.name, person.institution, person.country, *self.career.cells()

    def evidence_cells(self) -> tuple[Cell, ...]:
        topics = "; ".join(f"{one.topic} ({one.papers})" for one in self.topics)
        papers = list(map(cited, self.papers))
        return topics, papers[0] if papers else None, "; ".join(papers[1:])


_PERSON = ("id", "name", "institution", "country", *CAREER_COLUMNS)
_EVIDENCE = ("topics (papers)", "main paper", "other papers")


class CallAnswer(Answer):
    topics: list[CallTopic]
    passages: list[Passage] = Field(description="The call's text, with the use that was made of each part")
    notes: list[str]

    def reading_tables(self) -> list[Table]:
        rows = [
            (one.name, one.weight, one.papers, one.people, "words and meaning" if one.by_meaning else "words")
            for one in self.topics
        ]
        columns = ("topic", "weight", "papers", "people", "matched by")
        caption = "Add a topic as a keyword, or remove one with --without." if self.passages else ""
        tables = [Table("topics", "The call's topics", columns, rows, caption)]
        if self.passages:
            uses = [
                (USE_TEXTS[one.use], f"[{one.opening}] {one.text}" if one.opening else one.text)
                for one in self.passages
            ]
            tables.append(Table("passages", "How the text was read", ("use", "passage"), uses))
        return tables


class Partners(CallAnswer):
    anyone_fits: bool = Field(
        description="False where even the nearest people's work is remote from the text"
    )
    partners: list[Partner]

    def sentences(self) -> list[str]:
        return self.notes

    def tables(self) -> list[Table]:
        rows = [
            (rank, *one.cells(), one.fit, one.match, *one.evidence_cells())
            for rank, one in enumerate(self.partners, 1)
        ]
        columns = ("rank", *_PERSON, "fit", "match", *_EVIDENCE)
        caption = "Fit measures recent work on these topics in the loaded data. It says nothing of merit."
        caption = f"{FIT_HELP if self.passages else caption} {STAGE_HELP}"
        hidden = ["country", "other papers", "topics (papers)" if self.passages else "match"]
        title = "Partners" if self.anyone_fits else "The nearest people, none of whom fits"
        return [Table("partners", title, columns, rows, caption, hidden), *self.reading_tables()]


class Member(Partner):
    fixed: bool
    leads: list[str] = Field(description="The topics on which they have the best fit in the team")
    other_institutions: list[str] = Field(description="Their further ones, which count towards a limit too")
    adds: str = Field(description="Beside the rest of the team", examples=["The only one on rabies."])


class Team(CallAnswer):
    fits: bool = Field(description="Whether the team keeps every limit and covers every topic")
    why_not: list[str]
    members: list[Member] = Field(
        description="Where no team fits, the best within the limits, if there is one"
    )
    uncovered: list[str]

    def sentences(self) -> list[str]:
        verdict = "This team covers every topic within the limits." if self.fits else "No team fits."
        return [" ".join([verdict, *self.why_not]), *self.notes]

    def tables(self) -> list[Table]:
        rows = [
            (*one.cells(), "; ".join(one.other_institutions), one.fixed, one.adds, *one.evidence_cells())
            for one in self.members
        ]
        columns = (*_PERSON, "also at", "fixed", "adds", *_EVIDENCE)
        title = "Team" if self.fits else "The nearest team"
        return [
            Table(
                "team",
                title,
                columns,
                rows,
                "What each adds is beside the rest of this team.",
                ("also at", *_EVIDENCE[1:]),
            ),
            *self.reading_tables(),
        ]


class EncodingRequest(Request):
    years: Years | None = Field(None, description="The years that will be searched. Default: all")


class Encoding(Answer):
    papers: int = Field(description="Those with a title or an abstract")
    with_abstracts: bool = Field(description="False where there are so many that titles alone are encoded")
    encoded: int = Field(description="Texts that were encoded just now")
    waiting: int = Field(description="Texts that the first search by text would have to encode")

    def sentences(self) -> list[str]:
        return [f"{self.papers:,} papers can be searched by meaning. Texts encoded now: {self.encoded:,}."]
