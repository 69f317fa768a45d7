"""Corrections from a spreadsheet: one a row, or a list of likely duplicates with its `action` column filled."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from app.contracts.errors import RequestError, problem_of
from app.features.corrections.models import (
    AliasRequest,
    ApartRequest,
    Changes,
    ExcludeRequest,
    HideRequest,
    MergeRequest,
    SplitRequest,
    SynonymRequest,
)
from loaders.files.tables import column_key, table_rows

# What follows each action in its row, as a description and as a request.
ACTIONS: dict[str, tuple[str, Callable[..., object]]] = {
    "merge": ("two or more authors", lambda *authors: MergeRequest(authors=list(authors))),
    "split": (
        "an author, then papers",
        lambda author, *papers: SplitRequest(author=author, papers=list(papers)),
    ),
    "hide": ("one or more authors", lambda *authors: HideRequest(authors=list(authors))),
    "synonym": ("a keyword, then the preferred one", lambda a, b: SynonymRequest(keyword=a, preferred=b)),
    "exclude": ("one or more keywords", lambda *keywords: ExcludeRequest(keywords=list(keywords))),
    "alias": (
        "an institution, then the preferred one",
        lambda a, b: AliasRequest(institution=a, preferred=b),
    ),
    "apart": ("two institutions", lambda a, b: ApartRequest(institution=a, other=b)),
}


def read_changes(path: Path) -> Changes:
    changes = defaultdict(list)
    for cells in _correction_rows(list(table_rows(path.read_bytes()))):
        action, *values = filter(None, cells)
        row = f"{path.name} has the row '{', '.join(filter(None, cells)):.200}'"
        if action.lower() not in ACTIONS:
            raise RequestError(f"{row}. Begin each row with one of {', '.join(ACTIONS)}.")
        expected, request = ACTIONS[action.lower()]
        try:
            changes[action.lower()].append(request(*values))
        except (TypeError, ValidationError) as error:
            raise RequestError(
                f"{row}. After {action.lower()}, give {expected}, each in a cell of its own; "
                "put quotes round a name that has a comma."
            ) from error
    try:
        return Changes.model_validate(changes)
    except ValidationError as error:
        raise RequestError(f"{path.name}: {problem_of(error).detail} Divide the file.") from error


def _correction_rows(rows: list[list[str]]) -> list[list[str]]:
    """What is below the header, if there is one."""
    for number, cells in enumerate(rows):
        header = list(map(column_key, cells))
        if {"action", "id", "other id"}.issubset(header):
            judged = (dict(zip(header, row, strict=False)) for row in rows[number + 1 :])
            return [
                [row["action"], row.get("id", ""), row.get("other id", "")]
                for row in judged
                if row.get("action")
            ]
        if next(filter(None, header), "") == "action":
            return rows[number + 1 :]
    return rows
