"""Partners and teams for a call."""

from pydantic import Field

from app.contracts.answers import Answer, Cell, Model, PaperSummary, Person, Table
from app.contracts.filters import LIST_HELP, PeopleFilter, PeopleList, Values
from app.contracts.requests import MAX_PAGE_SIZE, YEARS_HELP, Request, Years

MAX_TEAM = 30
MAX_CALL_LENGTH = 50_000


class Call(Request):
    keywords: Values = Field([], description="The call's topics", examples=[["rabies", "wild boar"]])
    text: str = Field("", max_length=MAX_CALL_LENGTH, description="The call's text, to draw topics from")
    years: Years | None = Field(None, description=YEARS_HELP)


class PartnersRequest(PeopleFilter, Call):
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


class TeamRequest(PeopleFilter, TeamLimits, Call):
    pass


class CallTopic(Model):
    name: str
    weight: float = Field(description="Its share of the fit. The weights sum to 1")
    papers: int = Field(description="On it, in the period")
    people: int = Field(description="Who wrote those papers and pass the filters")


class TopicWork(Model):
    topic: str
    papers: int


class Partner(Model):
    author: Person
    fit: float = Field(
        description="From 0 to 1: how much recent work they have on the topics. Not a probability"
    )
    topics: list[TopicWork]
    papers: list[PaperSummary] = Field(description="The few that add most to the fit")

    def cells(self) -> tuple[Cell, ...]:
        person = self.author
        return person.id, person.name, person.institution, person.country

    def evidence_cells(self) -> tuple[Cell, ...]:
        topics = "; ".join(f"{one.topic} ({one.papers})" for one in self.topics)
        papers = [f"{one.year} {one.title or one.id} {one.doi or ''}".strip() for one in self.papers]
        return topics, papers[0] if papers else None, "; ".join(papers[1:])


_PERSON = ("id", "name", "institution", "country")
_EVIDENCE = ("topics (papers)", "main paper", "other papers")


class CallAnswer(Answer):
    topics: list[CallTopic]
    notes: list[str]

    def topic_table(self) -> Table:
        rows = [(one.name, one.weight, one.papers, one.people) for one in self.topics]
        return Table("topics", "The call's topics", ("topic", "weight", "papers", "people"), rows)


class Partners(CallAnswer):
    partners: list[Partner]

    def sentences(self) -> list[str]:
        return self.notes

    def tables(self) -> list[Table]:
        rows = [
            (rank, *one.cells(), one.fit, *one.evidence_cells()) for rank, one in enumerate(self.partners, 1)
        ]
        columns = ("rank", *_PERSON, "fit", *_EVIDENCE)
        caption = "Fit measures recent work on these topics in the loaded data. It says nothing of merit."
        return [
            Table("partners", "Partners", columns, rows, caption, ["country", "other papers"]),
            self.topic_table(),
        ]


class Member(Partner):
    fixed: bool
    leads: list[str] = Field(description="The topics on which they have the most work in the team")
    adds: str = Field(examples=["The only one on rabies."])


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
        rows = [(*one.cells(), one.fixed, one.adds, *one.evidence_cells()) for one in self.members]
        columns = (*_PERSON, "fixed", "adds", *_EVIDENCE)
        title = "Team" if self.fits else "The nearest team"
        return [Table("team", title, columns, rows, file_only_columns=_EVIDENCE[1:]), self.topic_table()]
