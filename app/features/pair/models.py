"""How two people are linked, and where one stands in the other's list."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from app.contracts.answers import Answer, Cell, Interval, Model, PaperSummary, Person, Table
from app.contracts.methods import METHOD_TITLES
from app.contracts.requests import AuthorQuery
from app.features.suggestions.models import ListOptions, cautions, chance_text, years_text

Cause = Literal["listed", "coauthors", "hidden", "filtered", "no_score", "outranked"]


class PairRequest(ListOptions):
    """The list's options serve to say why `b` is or is not on the list of `a`."""

    a: AuthorQuery
    b: AuthorQuery


class LayerPart(Model):
    layer: str = Field(examples=["c"])
    name: str = Field(examples=["co-authorship"])
    score: float = Field(
        description="A triad of two layers gives half to each, so these sum to the MAA score"
    )


class TriadPart(Model):
    a_layer: str = Field(description="The layer that links the middle authors to `a`", examples=["c"])
    b_layer: str = Field(examples=["r"])
    name: str = Field(examples=["co-authorship + citation"])
    middles: int = Field(description="How many people stand between the two in this way")
    score: float = Field(description="These sum to the MAA score")


class Middle(Model):
    author: Person
    score: float = Field(description="Their part of the MAA score")
    a_layers: list[str] = Field(description="The layers that link them to `a`", examples=[["c", "k"]])
    b_layers: list[str]


class RankerReason(Model):
    group: str = Field(examples=["topics"])
    text: str = Field(examples=["similar titles and keywords"])
    weight: float = Field(description="Its share of what raises the pair above one with nothing in common")


class Introducer(Model):
    author: Person
    papers_with_a: int
    papers_with_b: int
    latest_with_a: PaperSummary
    latest_with_b: PaperSummary


class SharedTopic(Model):
    name: str
    papers_of_a: int
    papers_of_b: int
    latest_of_a: PaperSummary
    latest_of_b: PaperSummary


class Citation(Model):
    by: Literal["a", "b"] = Field(description="Who wrote the citing paper")
    citing: PaperSummary
    cited: PaperSummary


class Standing(Model):
    """Where `b` stands in the list of `a`."""

    method: str
    listed: bool
    rank: int | None = Field(description="Null if left out, or below both the list and number 100")
    cause: Cause
    filters: list[str] = Field([], description="The filters that `b` fails")
    explanation: str


class Counts(Model):
    """In all. The answer's lists hold the first few of each. All but `middles` count papers of any size."""

    joint_papers: int
    middles: int
    introducers: int
    shared_topics: int
    citations: int
    shared_references: int = Field(description="Works that both cite, loaded or not")


class Pair(Answer):
    a: Person
    b: Person
    reason: str
    thin_evidence: bool
    may_be_same_person: bool
    may_be_coauthor: Person | None = Field(
        description="A co-author of `a` who may be `b`, under another record"
    )
    standing: Standing
    scores: dict[str, float] = Field(examples=[{"maa": 0.41, "cn": 2}])
    chance: float | None = Field(description="The ranker's, of a first joint paper within `horizon` years")
    chance_range: Interval | None = Field(description="Of 95%, where one figure cannot be trusted")
    horizon: int | None
    ranker_reasons: list[RankerReason]
    layers: list[LayerPart]
    triads: list[TriadPart]
    middles: list[Middle] = Field(description="Those who add most to the MAA score")
    direct_layers: list[str] = Field(description="The layers that link the two themselves")
    counts: Counts
    joint_papers: list[PaperSummary] = Field(description="Of any size, up to the period's end")
    introducers: list[Introducer] = Field(description="Co-authors of both")
    shared_topics: list[SharedTopic]
    citations: list[Citation]
    notes: list[str]

    def sentences(self) -> list[str]:
        caution = cautions(
            thin_evidence=self.thin_evidence,
            may_be_same_person=self.may_be_same_person,
            may_be_coauthor=self.may_be_coauthor,
        )
        lines = [
            f"A is {self.a.name} ({self.a.id}), and B is {self.b.name} ({self.b.id}).",
            f"{self.reason} {caution}".strip(),
            self.standing.explanation,
        ]
        if self.chance is not None:
            lines.append(
                f"The ranker puts the chance of a first joint paper within {years_text(self.horizon or 1)} at "
                f"{chance_text(self.chance, self.chance_range)}%."
            )
        if self.ranker_reasons:
            lines.append(f"The ranker's reasons: {'; '.join(one.text for one in self.ranker_reasons)}.")
        return lines + self.notes

    def tables(self) -> list[Table]:
        def cited(paper: PaperSummary) -> str:
            return f"{paper.year or 'undated'} {paper.doi or paper.title or paper.id}"

        def shown(name: str, rows: int) -> str:
            total: int = getattr(self.counts, name)
            return f"The first {rows} of {total:,}." if rows < total else ""

        introducers = [
            (
                one.author.id,
                one.author.name,
                one.papers_with_a,
                cited(one.latest_with_a),
                one.papers_with_b,
                cited(one.latest_with_b),
            )
            for one in self.introducers
        ]
        topics = [
            (one.name, one.papers_of_a, cited(one.latest_of_a), one.papers_of_b, cited(one.latest_of_b))
            for one in self.shared_topics
        ]
        citations = [(one.by.upper(), cited(one.citing), cited(one.cited)) for one in self.citations]
        joint = [(paper.year, paper.title, paper.doi, paper.author_count) for paper in self.joint_papers]
        middles = [
            (one.author.id, one.author.name, one.score, " ".join(one.a_layers), " ".join(one.b_layers))
            for one in self.middles
        ]
        evidence: list[tuple[str, str, Sequence[str], Sequence[Sequence[Cell]]]] = [
            ("joint_papers", "Joint papers", ("year", "title", "doi", "authors"), joint),
            (
                "introducers",
                "Who could introduce them",
                ("id", "name", "with A", "latest with A", "with B", "latest with B"),
                introducers,
            ),
            (
                "shared_topics",
                "Shared topics",
                ("topic", "of A", "latest of A", "of B", "latest of B"),
                topics,
            ),
            ("citations", "Citations between them", ("by", "citing", "cited"), citations),
        ]
        limit = self.provenance.parameters["max_team_size"]
        triads = [(one.name, one.middles, one.score) for one in self.triads if one.middles]
        return [
            Table(
                "scores",
                "Scores",
                ("method", "score", "title"),
                [(method, score, METHOD_TITLES[method]) for method, score in self.scores.items()],
                f"All but the ranker's leave out papers of over {limit} authors. The evidence counts them.",
            ),
            Table(
                "layers", "MAA by layer", ("layer", "score"), [(one.name, one.score) for one in self.layers]
            ),
            Table("triads", "MAA by type of triad", ("link to A + link to B", "people", "score"), triads),
            Table(
                "middles",
                "MAA by middle author",
                ("id", "name", "score", "to A", "to B"),
                middles,
                file_only=True,
            ),
            *(
                Table(name, title, columns, rows, shown(name, len(rows)))
                for name, title, columns, rows in evidence
            ),
        ]
