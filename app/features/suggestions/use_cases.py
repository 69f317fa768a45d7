"""Suggestions for one person, for a list of people, and for everyone."""

import numpy as np

from app.contracts.errors import RequestError
from app.directory import filters
from app.directory.lists import Listed, match_list
from app.directory.search import MAX_CANDIDATES_LISTED, directory_of
from app.features.suggestions.adviser import Adviser
from app.features.suggestions.background import workplaces_at
from app.features.suggestions.models import (
    EveryonesLists,
    ListOptions,
    SuggestionLists,
    Suggestions,
    SuggestManyRequest,
    SuggestRequest,
    UnknownAuthor,
)
from app.features.suggestions.reasons import Reasons
from app.workspace.workspace import Workspace

__all__ = [
    "Adviser",
    "Reasons",
    "everyone_in",
    "suggest",
    "suggest_everyone",
    "suggest_many",
    "workplaces_at",
]

MAX_BATCH_ROWS = 1_000_000


def suggest(workspace: Workspace, request: SuggestRequest) -> Suggestions:
    snapshot = workspace.snapshot()
    author = directory_of(snapshot).resolve(request.author)
    # The answer names its author, and without them in the provenance it is the same as a batch's line.
    adviser = Adviser(snapshot, request.model_copy(update={"author": None}), workspace.progress)
    workspace.progress("Making the list", 0, 0)
    return adviser.list_for(author, adviser.suggester.top(author))


def suggest_many(workspace: Workspace, request: SuggestManyRequest) -> SuggestionLists:
    snapshot = workspace.snapshot()
    entries = match_list(snapshot, request.authors)
    if not entries:
        raise RequestError("The list names no one. Write one person on each line.")
    if len(entries) * request.top > MAX_BATCH_ROWS:
        raise RequestError(f"A batch may have {MAX_BATCH_ROWS:,} rows. Divide it, or make everyone's lists.")
    # As with one author, a hidden person is found by id alone.
    visible = directory_of(snapshot).visible
    entries = [
        one._replace(candidates=[author for author in one.candidates if visible[author]]) if one.name else one
        for one in entries
    ]
    adviser = Adviser(snapshot, request.model_copy(update={"authors": []}), workspace.progress)
    authors = sorted({one.author for one in entries if one.author is not None})
    made = adviser.lists_for(authors)
    lists = [_unknown(adviser, one) if one.author is None else made[one.author] for one in entries]
    return SuggestionLists(lists=lists, notes=adviser.shared_notes, provenance=adviser.provenance)


def suggest_everyone(workspace: Workspace, request: ListOptions) -> SuggestionLists:
    """The lists of all who published in the period. Filters choose who is suggested, not who gets a list."""
    snapshot = workspace.snapshot()
    adviser = Adviser(snapshot, request, workspace.progress)
    authors = everyone_in(adviser)
    made = adviser.lists_for(authors)
    lists: list[Suggestions | UnknownAuthor] = [made[author] for author in authors]
    return SuggestionLists(lists=lists, notes=adviser.shared_notes, provenance=adviser.provenance)


def suggest_everyone_to_files(workspace: Workspace, request: ListOptions) -> EveryonesLists:
    return EveryonesLists.of(suggest_everyone(workspace, request))


def everyone_in(adviser: Adviser) -> list[int]:
    published = filters.published_in(adviser.snapshot, adviser.period)
    return np.flatnonzero(published & directory_of(adviser.snapshot).visible).tolist()


def _unknown(adviser: Adviser, entry: Listed) -> UnknownAuthor:
    if entry.candidates:
        error = f"'{entry.text}' could be {len(entry.candidates)} people. Give one's id instead."
    else:
        error = f"No author matches '{entry.text}'. Search for part of the name, and give their id."
    people = directory_of(adviser.snapshot).people(entry.candidates[:MAX_CANDIDATES_LISTED])
    return UnknownAuthor(query=entry.text, error=error, candidates=people, provenance=adviser.provenance)
