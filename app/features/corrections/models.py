"""The corrections that analysts make."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.contracts.answers import Answer, Model, Person, Table, counted
from app.contracts.requests import AuthorQuery, Request

MAX_AT_ONCE = 10_000
MOST_IDS_SHOWN = 20
Action: TypeAlias = Literal[
    "merge", "split", "hide", "synonym", "exclude", "alias", "apart", "prefer", "erase"
]
Text = Annotated[str, Field(min_length=1, max_length=1000)]


class MergeRequest(Request):
    authors: list[AuthorQuery] = Field(min_length=2, max_length=100, description="Ids, ORCIDs or names")


class SplitRequest(Request):
    author: AuthorQuery
    papers: list[Text] = Field(
        min_length=1, max_length=MAX_AT_ONCE, description="The ids or DOIs of papers by someone else"
    )
    to: AuthorQuery | None = Field(None, description="Whose papers they are. Default: a new person's")


class HideRequest(Request):
    authors: list[AuthorQuery] = Field(
        min_length=1, max_length=MAX_AT_ONCE, description="Ids, ORCIDs or names"
    )


class SynonymRequest(Request):
    keyword: Text = Field(examples=["14C dating"])
    preferred: Text = Field(description="The keyword to count it as", examples=["radiocarbon dating"])


class ExcludeRequest(Request):
    keywords: list[Text] = Field(min_length=1, max_length=MAX_AT_ONCE, description="In any spelling")


class AliasRequest(Request):
    institution: Text = Field(description="A name or an id", examples=["USP"])
    preferred: Text = Field(
        description="The institution to count it as", examples=["Universidade de São Paulo"]
    )
    as_part: bool = Field(
        False, description="Count it as a school, hospital or branch of the preferred one, under its own name"
    )


class ApartRequest(Request):
    institution: Text = Field(description="A name or an id")
    other: Text = Field(description="The name or id of an institution that is not the same")


class PreferRequest(Request):
    import_id: Text = Field(description="As `collabcast imports` lists it")


class UndoRequest(Request):
    ids: list[int] = Field(
        min_length=1, max_length=MAX_AT_ONCE, description="As `collabcast corrections` lists them"
    )


class Changes(Request):
    """Made all together or not at all. People are named as they are before any of it."""

    merge: list[MergeRequest] = Field([], max_length=MAX_AT_ONCE)
    split: list[SplitRequest] = Field([], max_length=MAX_AT_ONCE)
    hide: list[HideRequest] = Field([], max_length=MAX_AT_ONCE)
    synonym: list[SynonymRequest] = Field([], max_length=MAX_AT_ONCE)
    exclude: list[ExcludeRequest] = Field([], max_length=MAX_AT_ONCE)
    alias: list[AliasRequest] = Field([], max_length=MAX_AT_ONCE)
    apart: list[ApartRequest] = Field([], max_length=MAX_AT_ONCE)
    prefer: list[PreferRequest] = Field([], max_length=100)
    undo: list[int] = Field([], max_length=MAX_AT_ONCE, description="The ids of corrections to take back")


class ChangesFile(Request):
    file: Changes = Field(description="A CSV or XLSX file with one correction a row")


class CorrectionSummary(Model):
    id: int
    made_at: str
    action: Action
    description: str = Field(examples=["Okafor, Ada (r1042) = Okafor, A. (r77)"])
    applies: bool = Field(True, description="False while what it names is not loaded")
    lapse: str | None = Field(None, description="Why it does not apply")
    can_be_undone: bool = True


def _table(name: str, title: str, corrections: list[CorrectionSummary]) -> Table:
    columns = ("id", "made at", "action", "description", "does not apply")
    shown = len(columns) - all(one.applies for one in corrections)
    rows = [(one.id, one.made_at, one.action, one.description, one.lapse)[:shown] for one in corrections]
    return Table(name, title, columns[:shown], rows)


class Corrections(Answer):
    corrections: list[CorrectionSummary] = Field(description="The oldest first")

    def sentences(self) -> list[str]:
        if not self.corrections:
            return ["No corrections have been made."]
        lapsed = sum(not one.applies for one in self.corrections)
        if not lapsed:
            return []
        return [
            f"{counted(lapsed, 'correction')} no longer {'applies' if lapsed == 1 else 'apply'}. "
            "Each applies again if its papers are loaded again; `collabcast undo ID` drops it."
        ]

    def tables(self) -> list[Table]:
        return [_table("corrections", "Corrections", self.corrections)]


class Corrected(Answer):
    made: list[CorrectionSummary]
    undone: list[CorrectionSummary]
    authors: list[Person] = Field(description="Those who result from the merges and splits")
    notes: list[str] = Field(description="What had no effect on the papers loaded so far")

    def sentences(self) -> list[str]:
        done = (("Made", self.made), ("Undid", self.undone))
        said = [f"{verb} {counted(len(some), 'correction')}." for verb, some in done if some]
        if 0 < len(self.made) <= MOST_IDS_SHOWN:
            said.append(f"To take back: collabcast undo {' '.join(str(one.id) for one in self.made)}")
        return [*said, *self.notes]

    def tables(self) -> list[Table]:
        people = [(one.id, one.name, one.institution) for one in self.authors]
        return [
            _table("made", "Made", self.made),
            _table("undone", "Undone", self.undone),
            Table("authors", "As they are now", ("id", "name", "institution"), people),
        ]
