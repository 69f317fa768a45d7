"""A team that covers a call's topics, or why there is none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from app.core.arrays import Ints, Mask
from app.core.layers.corpus import UNKNOWN
from app.core.selection.teams import Choice, Spread, TeamProblem
from app.directory import places
from app.directory.lists import match_list
from app.directory.search import directory_of
from app.features.calls.models import (
    MAX_TEAM,
    Member,
    Team,
    TeamRequest,
)
from app.features.calls.partners import Call
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace


def team(workspace: Workspace, request: TeamRequest) -> Team:
    snapshot = workspace.snapshot()
    call, fixed = Call(snapshot, request), _fixed_members(snapshot, request.members)
    where = places.main_addresses(snapshot, call.period.last, with_cv=call.with_cv)
    limits = {
        "institution": (request.max_per_institution, request.min_institutions),
        "country": (request.max_per_country, request.min_countries),
    }
    spreads = {}
    for field, (most, fewest) in limits.items():
        if most or fewest:
            places.require_known(where, field)
            spreads[field] = Spread(
                where[field].rank("dense").cast(pl.Int64).fill_null(UNKNOWN).to_numpy(), most, fewest
            )
    problem = TeamProblem(
        call.fit.expertise, call.fit.weights, call.allowed, fixed, request.size, tuple(spreads.values())
    )
    choice = problem.solve()
    chosen = fixed[:0] if choice.members is None else choice.members
    others = np.setdiff1d(chosen, fixed)
    authors = np.concatenate([fixed[: len(chosen)], others[np.argsort(-call.fit.fit[others], kind="stable")]])
    fits = choice.members is not None and bool(choice.covered.all())
    unplaced = [
        f"The {field} of {directory_of(snapshot).person(author).name} is not known, so they count towards none."
        for field, spread in spreads.items()
        for author in fixed
        if spread.groups[author] == UNKNOWN
    ]
    return Team(
        fits=fits,
        why_not=[] if fits else list(_why_not(call, problem, list(spreads), choice)),
        members=_members(call, authors, len(fixed), where[authors]),
        uncovered=[name for name, covered in zip(call.names, choice.covered, strict=True) if not covered],
        **call.facts(*unplaced),
    )


def _fixed_members(snapshot: Snapshot, lines: list[str]) -> Ints:
    entries = match_list(snapshot, lines) if lines else []
    # Resolving an entry that is no one person gives the refusal, with the candidates.
    authors = [
        directory_of(snapshot).resolve(one.text) if one.author is None else one.author for one in entries
    ]
    return np.array(list(dict.fromkeys(authors)), np.int64)


def _members(call: Call, authors: Ints, fixed: int, where: pl.DataFrame) -> list[Member]:
    expertise = call.fit.expertise[authors].toarray()
    holders, members = np.count_nonzero(expertise, axis=0), []
    for row, person in enumerate(directory_of(call.snapshot).people(authors)):
        # The address that the limits were counted on.
        institution, person.country = where["institution"][row], where["country"][row]
        person.institution = None if institution is None else call.snapshot.institutions["name"][institution]
        leads = np.flatnonzero((expertise.argmax(axis=0) == row) & (holders > 0))
        alone, best = (
            [call.names[topic] for topic in leads if (holders[topic] == 1) == only] for only in (True, False)
        )
        claims = (("The only one on", alone), ("The most work on", best))
        adds = [f"{claim} {', '.join(topics)}." for claim, topics in claims if topics]
        for field, name in (("country", person.country), ("institution", person.institution)):
            if name and not adds and (where[field] == where[field][row]).sum() == 1 and row >= fixed:
                adds.append(f"Brings another {field}, {name}.")
        members.append(
            Member(
                **dict(call.partner(int(authors[row]), person)),
                fixed=row < fixed,
                leads=[call.names[topic] for topic in leads],
                adds=" ".join(adds) or "Leads on none of the topics.",
            )
        )
    return members


def _why_not(call: Call, problem: TeamProblem, fields: list[str], choice: Choice) -> Iterator[str]:
    fixed = problem.fixed
    held = (call.people_by_topic > 0) | (call.fit.expertise[fixed].sum(axis=0) > 0)
    if not held.all():
        yield f"No one who may join has a paper on {_named(call, ~held)}."
    if len(fixed) > problem.size:
        yield f"The {len(fixed)} fixed members are more than the size of {problem.size}."
        return
    for field, spread in zip(fields, problem.spreads, strict=True):
        groups = spread.groups[fixed]
        crowd = max(Counter(groups[groups != UNKNOWN].tolist()).values(), default=0)
        if spread.most_in_one and crowd > spread.most_in_one:
            yield f"{crowd} fixed members share one {field}, and the limit is {spread.most_in_one}."
            return
    if not held.any() or (choice.members is not None and (choice.covered == held).all()):
        return
    found = "There is no" if choice.is_proven else "The search was cut off, and found no"
    if choice.members is None:
        yield f"{found} team of people with papers on the topics that keeps the limits."
    else:
        lacking = _named(call, held & ~choice.covered)
        yield f"{found} team within the limits that covers all topics; the nearest lacks {lacking}."
    eased = {
        "a larger size": replace(
            problem,
            size=min(
                MAX_TEAM,
                problem.size + len(held) + max([0, *(one.fewest_groups or 0 for one in problem.spreads)]),
            ),
        )
    }
    for field, spread in zip(fields, problem.spreads, strict=True):
        eased[f"no limits by {field}"] = replace(
            problem, spreads=tuple(one for one in problem.spreads if one is not spread)
        )
    if remedies := [name for name, other in eased.items() if (other.widest().covered == held).all()]:
        yield f"There is one with {' or with '.join(remedies)}."


def _named(call: Call, topics: Mask) -> str:
    return ", ".join(f"'{call.names[topic]}'" for topic in np.flatnonzero(topics))
