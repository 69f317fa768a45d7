"""Suggestions for one person, for a list of people, and for everyone."""

import weakref

import numpy as np

from app.core.suggesting import lists_of
from app.services.advice.adviser import Adviser
from app.services.cluster import block_map
from app.services.errors import RequestError
from app.services.memo import Memo
from app.services.models.suggestions import (
    EveryonesLists,
    ListOptions,
    SuggestionLists,
    Suggestions,
    SuggestManyRequest,
    SuggestRequest,
    UnknownAuthor,
)
from app.services.people import filters
from app.services.people.directory import MAX_CANDIDATES_LISTED
from app.services.people.lists import Listed, match_list
from app.services.workspace import Workspace

MAX_BATCH_ROWS = 1_000_000
QUICK_METHODS = ("ranker", "maa", "aa_c", "cn", "ra")
LONGEST_QUICK_LIST = 100
KEPT_ADVISERS = 16  # of each period


def suggest(workspace: Workspace, request: SuggestRequest) -> Suggestions:
    snapshot = workspace.snapshot()
    author = snapshot.directory.resolve(request.author)
    # The answer names its author, and without them in the provenance it is the same as a batch's line.
    adviser = Adviser(snapshot, request.model_copy(update={"author": None}), workspace.progress)
    suggestions = adviser.list_for(author, adviser.suggester.top(author))
    if _is_quick(adviser):
        adviser.snapshot = weakref.proxy(snapshot)  # or a cycle would keep old versions in memory
        ready = snapshot.memo("advisers", lambda: Memo(KEPT_ADVISERS), adviser.period)
        ready.get(_options_key(request), lambda: adviser)
    return suggestions


def suggest_at_once(workspace: Workspace, request: SuggestRequest) -> Suggestions | None:
    """As `suggest`, where nothing has to be built or waited for and a list takes milliseconds. Otherwise None."""
    snapshot = workspace.snapshot()
    found = snapshot.directory.identified(request.author)
    ready = snapshot.peek("advisers", snapshot.period(request.years)) if len(found) == 1 else None
    adviser: Adviser | None = ready and ready.peek(_options_key(request))
    return adviser.list_for(found[0], adviser.suggester.top(found[0])) if adviser else None


def _options_key(request: SuggestRequest) -> str:
    return request.model_dump_json(exclude={"author"})


def _is_quick(adviser: Adviser) -> bool:
    options = adviser.options
    is_plain = not (options.eta or options.worth_introducing or options.only or options.exclude)
    return adviser.method in QUICK_METHODS and options.top <= LONGEST_QUICK_LIST and is_plain


def suggest_many(workspace: Workspace, request: SuggestManyRequest) -> SuggestionLists:
    snapshot = workspace.snapshot()
    entries = match_list(snapshot, request.authors)
    if not entries:
        raise RequestError("The list names no one. Write one person on each line.")
    if len(entries) * request.top > MAX_BATCH_ROWS:
        raise RequestError(f"A batch may have {MAX_BATCH_ROWS:,} rows. Divide it, or make everyone's lists.")
    # As with one author, a hidden person is found by id alone.
    visible = snapshot.directory.visible
    entries = [
        one._replace(candidates=[author for author in one.candidates if visible[author]]) if one.name else one
        for one in entries
    ]
    adviser = Adviser(snapshot, request.model_copy(update={"authors": []}), workspace.progress)
    authors = sorted({one.author for one in entries if one.author is not None})
    made = adviser.lists_for(authors, lists_of(adviser.suggester, authors))
    lists = [_unknown(adviser, one) if one.author is None else made[one.author] for one in entries]
    return SuggestionLists(lists=lists, notes=adviser.shared_notes, provenance=adviser.provenance)


def suggest_everyone(workspace: Workspace, request: ListOptions) -> SuggestionLists:
    """The lists of all who published in the period. Filters choose who is suggested, not who gets a list."""
    snapshot = workspace.snapshot()
    adviser = Adviser(snapshot, request, workspace.progress)
    authors = everyone_in(adviser)
    with block_map(workspace.settings) as map_blocks:
        made = adviser.lists_for(authors, lists_of(adviser.suggester, authors, map_blocks))
    lists: list[Suggestions | UnknownAuthor] = [made[author] for author in authors]
    return SuggestionLists(lists=lists, notes=adviser.shared_notes, provenance=adviser.provenance)


def suggest_everyone_to_files(workspace: Workspace, request: ListOptions) -> EveryonesLists:
    return EveryonesLists.of(suggest_everyone(workspace, request))


def everyone_in(adviser: Adviser) -> list[int]:
    published = filters.published_in(adviser.snapshot, adviser.period)
    return np.flatnonzero(published & adviser.snapshot.directory.visible).tolist()


def _unknown(adviser: Adviser, entry: Listed) -> UnknownAuthor:
    if entry.candidates:
        error = f"'{entry.text}' could be {len(entry.candidates)} people. Give one's id instead."
    else:
        error = f"No author matches '{entry.text}'. Search by part of the name with `collabcast authors`."
    people = adviser.snapshot.directory.people(entry.candidates[:MAX_CANDIDATES_LISTED])
    return UnknownAuthor(query=entry.text, error=error, candidates=people, provenance=adviser.provenance)
