"""The likeliest new pairs, overall or between groups."""

import numpy as np

from app.contracts.answers import counted
from app.contracts.errors import RequestError
from app.core.arrays import Ints, Mask
from app.core.layers.corpus import UNKNOWN
from app.core.selection.bridges import MAX_LISTS, BestPairs, best_pairs
from app.core.selection.group_links import outside_coauthors
from app.features.bridges.groups import Groups, groups_of, named_group
from app.features.bridges.models import Bridge, Bridges, BridgesRequest, GroupTotal, Match
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser
from app.workspace.workspace import Workspace


def bridges(workspace: Workspace, request: BridgesRequest) -> Bridges:
    snapshot = workspace.snapshot()
    options = ListOptions(**request.model_dump(include=set(ListOptions.model_fields)))
    adviser = Adviser(snapshot, options, workspace.progress)
    corpus, period = snapshot.corpus, adviser.period
    papers = period.holds(corpus.year) | (corpus.year == UNKNOWN)
    people = adviser.passing & (corpus.papers_by_author @ papers.astype(np.int32) > 0)
    groups = groups_of(snapshot, period, request.by)
    known = groups.memberships.known
    named = [named_group(snapshot, period, request.by, text) for text in request.between]
    matches = [match for match, _ in named]
    notes = [*adviser.notes, *(match.sentence(request.by) for match in matches if match.is_loose)]
    if named:
        first = named[0][1]
        second = named[1][1] if len(named) == 2 else known & ~first
        _require_two(request, first, second)
        if on_both := np.count_nonzero(people & first & second):
            notes.append(
                f"People in both groups, who are counted in each and paired in neither: {on_both:,}."
            )
        groups = groups.regrouped({match.name: members for match, members in named})
        sides = np.where(first != second, second, UNKNOWN)
    elif request.across:
        if not known.any():
            raise RequestError(
                f"No one's {request.by} is known: the loaded records do not give it. Group by another."
            )
        sides = groups.main
    else:
        sides = np.arange(len(people))
    sides = np.where(people, sides, UNKNOWN)
    found = _search(adviser, request, groups, sides)
    pairs, horizon = [], None
    for asker, other, score in zip(found.askers.tolist(), found.others.tolist(), found.scores, strict=True):
        if named and sides[asker]:
            asker, other = other, asker
        one = adviser.list_for(asker, (np.array([other]), np.array([score])))
        [row], horizon = one.suggestions, one.horizon
        facts = {name: getattr(row, name) for name in Bridge.model_fields if hasattr(row, name)}
        ends = {"a_group": groups.name_of(asker), "b_group": groups.name_of(other)}
        pairs.append(Bridge(a=one.author, b=row.author, **ends, **facts))
    links = outside_coauthors(corpus, papers, groups.memberships.groups, people, sides if named else None)
    return Bridges(
        by=request.by,
        matches=matches,
        method=adviser.method,
        horizon=horizon,
        is_exact=found.is_exact,
        pairs=pairs,
        groups=_totals(groups, people, links, found),
        unknown_group=np.count_nonzero(people & ~known),
        notes=[*notes, *_why_few(adviser, request, found, matches)],
        provenance=adviser.provenance_of(request),
    )


def _require_two(request: BridgesRequest, first: Mask, second: Mask) -> None:
    if (first == second).all():
        raise RequestError(
            f"Both name the same people. For pairs inside one group, filter by {request.by} instead."
        )


def _search(adviser: Adviser, request: BridgesRequest, groups: Groups, sides: Ints) -> BestPairs:
    """Those who published most of late are asked first, in case the search has to stop."""
    corpus, period = adviser.snapshot.corpus, adviser.period
    if adviser.method != "ranker":
        sides = np.where(adviser.network.active, sides, UNKNOWN)
    if request.between:
        askers = min((np.flatnonzero(sides == side) for side in (0, 1)), key=len)
    else:
        askers = np.flatnonzero(sides != UNKNOWN)
    recency = 0.5 ** np.abs(adviser.snapshot.now_in(period) - corpus.year) * period.holds(corpus.year)
    askers = askers[np.argsort(-((corpus.papers_by_author > 0) @ recency)[askers], kind="stable")]
    apart = groups.memberships if request.across and not request.between else None
    return best_pairs(adviser.scorer, adviser.network, sides, askers, request.top, adviser.progress, apart)


def _why_few(adviser: Adviser, request: BridgesRequest, found: BestPairs, matches: list[Match]) -> list[str]:
    if not found.is_exact:
        return [
            f"The search stopped after the lists of the {MAX_LISTS:,} likeliest people, so it may have missed "
            "pairs. Narrow the groups or the filters, or use multiplex Adamic-Adar with its default weights."
        ]
    if len(found.scores) == request.top:
        return []
    pair = "pair across the groups" if matches or request.across else "pair"
    among = " who pass the filters and" if request.conditions() else " who"
    said = f"No {'other ' if len(found.scores) else ''}{pair}, of people{among} are not yet co-authors, scores above 0."
    if adviser.method == "ranker":
        return [said]
    return [f"{said} Scores draw on papers of at most {counted(adviser.network.max_team_size, 'author')}."]


def _totals(groups: Groups, people: Mask, links: Ints, found: BestPairs) -> list[GroupTotal]:
    members = groups.memberships.groups.astype(np.int64)
    sizes, existing = people @ members, links @ members
    pairs = (members[found.askers] + members[found.others] > 0).sum(axis=0)
    return [
        GroupTotal(
            name=groups.names[group], people=sizes[group], pairs=pairs[group], existing_links=existing[group]
        )
        for group in np.lexsort((-sizes, -pairs))
        if sizes[group]
    ]
