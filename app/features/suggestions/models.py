"""Whom a researcher is likely to work with."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, PrivateAttr, model_validator

from app.contracts.answers import LINES_TYPE, Answer, Cell, Interval, Model, Person, Provenance, Table
from app.contracts.filters import LIST_HELP, PeopleFilter, PeopleList
from app.contracts.methods import ETA_HELP, EtaText, MethodName
from app.contracts.requests import MAX_PAGE_SIZE, YEARS_HELP, AuthorQuery, Request, Years


class Scope(Request):
    """The filters that depend on whose list it is."""

    other_institutions: bool = Field(False, description="Only people known to be at another institution")
    same_institution: bool = Field(False, description="Only people known to be at the same institution")
    worth_introducing: bool = Field(
        False,
        description="Only people close in topic with no co-author in common; first those with no citation either way",
    )

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.other_institutions and self.same_institution:
            raise ValueError("choose either other institutions or the same one, since no one is at both")
        return self


def held_to(scope: Scope, *, filtered: bool) -> str:
    """Such as "people at other institutions", or "" where anyone may be suggested."""
    limits = {
        "at other institutions": scope.other_institutions,
        "at the same institution": scope.same_institution,
        "worth introducing": scope.worth_introducing,
        "who pass the filters": filtered,
    }
    applied = [text for text, given in limits.items() if given]
    return f"people {' and '.join(applied)}" if applied else ""


class ListChoice(Request):
    method: MethodName | None = Field(
        None, description="The score. Default: the ranker, unless MAA does better on this corpus"
    )
    years: Years | None = Field(None, description=YEARS_HELP)
    top: int = Field(10, ge=1, le=MAX_PAGE_SIZE, description="How many people to suggest")
    eta: EtaText | None = Field(None, description=f"{ETA_HELP}. `sweep` tunes them")


class ListOptions(PeopleFilter, Scope, ListChoice):
    """All that shapes one person's list."""


class SuggestRequest(ListOptions):
    author: AuthorQuery


class SuggestManyRequest(ListOptions):
    authors: PeopleList = Field(min_length=1, description=f"Whose lists to make: {LIST_HELP}")


@dataclass(slots=True)
class Suggestion:
    # No pydantic model, which would be three times the size: everyone's lists hold millions.
    author: Person
    score: Annotated[float, Field(description="Comparable only within one method. It is not a probability")]
    chance: Annotated[
        float | None, Field(description="The ranker's, of a first joint paper within `horizon` years")
    ]
    chance_range: Annotated[
        Interval | None,
        Field(description="Of 95%, where too few past suggestions came true to trust one figure"),
    ]
    reason: Annotated[
        str, Field(examples=["2 co-authors in common (Lima, Rui; Sato, Emi); both write on rabies."])
    ]
    thin_evidence: Annotated[
        bool, Field(description="One of the two has a single paper, or little links them directly")
    ]
    may_be_same_person: Annotated[bool, Field(description="The two records could be one person's")]
    may_be_coauthor: Annotated[
        Person | None, Field(description="An existing co-author who may be this person, under another record")
    ]


def named(person: Person) -> str:
    """Someone who is not loaded has no id."""
    return f"{person.name} ({person.id})" if person.id else person.name


def cautions(*, thin_evidence: bool, may_be_same_person: bool, may_be_coauthor: Person | None = None) -> str:
    said = (
        may_be_same_person and "May be the same person.",
        may_be_coauthor and f"May already be a co-author, as {named(may_be_coauthor)}.",
        thin_evidence and "Thin evidence.",
    )
    return " ".join(one for one in said if isinstance(one, str))


def years_text(years: int) -> str:
    return "a year" if years == 1 else f"{years} years"


def percent(chance: float | None) -> float | None:
    """Two significant digits, which is all that the calibration can bear."""
    return None if chance is None else float(f"{100 * chance:.2g}")


def chance_text(chance: float | None, chance_range: Interval | None) -> float | str | None:
    """In percent: a range where one figure would claim too much."""
    return "{:g} to {:g}".format(*map(percent, chance_range)) if chance_range else percent(chance)


_COLUMNS = (
    "for id",
    "for",
    "rank",
    "id",
    "name",
    "institution",
    "country",
    "score",
    "chance %",
    "reason",
    "caution",
)


class Suggestions(Answer):
    author: Person
    method: str
    why_method: str | None = Field(
        None, description="Why this method is the default, where none was asked for"
    )
    horizon: int | None = Field(None, description="The years after the period's end that `chance` is for")
    institution_known: bool = Field(description="Whether the author's is, so that a list can be split by it")
    suggestions: list[Suggestion]
    notes: list[str] = []

    def sentences(self) -> list[str]:
        return [*filter(None, [self.why_method]), *self.notes]

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        for rank, one in enumerate(self.suggestions, 1):
            person = one.author
            caution = cautions(
                thin_evidence=one.thin_evidence,
                may_be_same_person=one.may_be_same_person,
                may_be_coauthor=one.may_be_coauthor,
            )
            facts = one.score, chance_text(one.chance, one.chance_range), one.reason, caution or None
            yield (
                self.author.id,
                self.author.name,
                rank,
                person.id,
                person.name,
                person.institution,
                person.country,
                *facts,
            )

    @property
    def caption(self) -> str:
        if self.horizon is None:
            return "Scores order a list. They are not probabilities."
        return (
            f"The chance is that of a first joint paper within {years_text(self.horizon)} of the period's end. "
            "It speaks only of papers like those loaded: the two may have written together elsewhere."
        )

    @property
    def unshown_columns(self) -> list[str]:
        return ["for id", "country", "score" if self.horizon else "chance %"]

    def tables(self) -> list[Table]:
        title = f"Suggestions for {named(self.author)}"
        return [
            Table(
                "suggestions",
                title,
                _COLUMNS,
                list(self.rows()),
                self.caption,
                ["for", *self.unshown_columns],
            )
        ]


class Method(Model):
    name: str = Field(description="As requests take it", examples=["maa"])
    title: str = Field(examples=["Multiplex Adamic-Adar"])
    description: str
    suggests: bool = Field(description="False for a baseline that only the back-test takes")


class Methods(Model):
    methods: list[Method]


class UnknownAuthor(Model):
    query: str = Field(description="The list's entry")
    error: str = Field(description="The cause and the next step")
    candidates: list[Person] = Field([], description="Whom an ambiguous name could mean")
    provenance: Provenance


class SuggestionLists(Answer):
    """As JSON Lines: one of `lists` on each line, in the order asked."""

    json_type: ClassVar[str] = LINES_TYPE

    lists: list[Suggestions | UnknownAuthor]
    notes: list[str]

    def json_parts(self) -> Iterator[bytes]:
        return (one.model_dump_json().encode() + b"\n" for one in self.lists)

    @property
    def made(self) -> list[Suggestions]:
        return [one for one in self.lists if isinstance(one, Suggestions)]

    def sentences(self) -> list[str]:
        made = self.made
        said = f"Made the lists of {len(made):,} people."
        if unknown := len(self.lists) - len(made):
            said += f" {unknown:,} entries name no one person."
        return [said, *self.notes]

    def tables(self) -> list[Table]:
        return [self._table]

    @cached_property
    def _table(self) -> Table:
        """One table, so that a CSV holds the entries that have no list too."""
        rows: list[tuple[Cell, ...]] = []
        blank = (None,) * (len(_COLUMNS) - 3)
        for one in self.lists:
            if isinstance(one, UnknownAuthor):
                rows.append((None, one.query, *blank, one.error))
            else:
                rows += list(one.rows()) or [(one.author.id, one.author.name, *blank, "No suggestions.")]
        made = self.made
        caption, unshown = (made[0].caption, made[0].unshown_columns) if made else ("", [])
        return Table("suggestions", "Suggestions", _COLUMNS, rows, caption, ["institution", *unshown])


class EveryonesLists(Answer):
    """The result of the job that makes everyone's list. The rows are in its file suggestions.csv."""

    people: int
    rows: int
    notes: list[str]
    _lists: SuggestionLists = PrivateAttr()

    @classmethod
    def of(cls, lists: SuggestionLists) -> "EveryonesLists":
        rows = sum(len(one.suggestions) for one in lists.made)
        summary = cls(people=len(lists.lists), rows=rows, notes=lists.notes, provenance=lists.provenance)
        summary._lists = lists
        return summary

    def sentences(self) -> list[str]:
        return self._lists.sentences()

    def tables(self) -> list[Table]:
        return self._lists.tables()
