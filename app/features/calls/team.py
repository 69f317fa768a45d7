"""A team that covers a call's topics, or why there is none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Ints, Mask
from app.core.layers.corpus import UNKNOWN
from app.core.selection.teams import Choice, Spread, TeamProblem
from app.directory import places
from app.directory.institutions import institutions_of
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
from loaders.countries import country_name


def team(workspace: Workspace, request: TeamRequest) -> Team:
    snapshot = workspace.snapshot()
    fixed = _fixed_members(snapshot, request.members)
    call = Call(snapshot, request, workspace.progress, fixed)
    addresses = places.addresses(snapshot, call.period.last, with_cv=call.with_cv)
    limits = {
        "institution": (request.max_per_institution, request.min_institutions),
        "country": (request.max_per_country, request.min_countries),
    }
    spreads = {}
    for field, (most, fewest) in limits.items():
        if most or fewest:
            places.require_known(addresses, field)
            spreads[field] = Spread(*_groups(addresses, field, len(snapshot.authors)), most, fewest)
    problem = TeamProblem(
        call.work.expertise, call.work.weights, call.allowed, fixed, request.size, tuple(spreads.values())
    )
    choice = problem.solve()
    chosen = fixed[:0] if choice.members is None else choice.members
    others = np.setdiff1d(chosen, fixed)
    authors = np.concatenate([fixed[: len(chosen)], others[np.argsort(-call.fit[others], kind="stable")]])
    fits = choice.members is not None and bool(choice.covered.all())
    unplaced = [
        f"The {field} of {directory_of(snapshot).person(author).name} is not known, so they count towards none."
        for field, spread in spreads.items()
        for author in fixed
        if spread.groups[author] == UNKNOWN
    ]
    for field, spread in spreads.items():
        unknown = np.count_nonzero(call.allowed & (call.work.fit > 0) & (spread.groups == UNKNOWN))
        if spread.most_in_one and unknown:
            unplaced.append(
                f"Passed over, since their {field} is not known: {unknown:,} of the people on the topics."
            )
    return Team(
        fits=fits,
        why_not=[] if fits else list(_why_not(call, problem, list(spreads), choice)),
        members=_members(call, authors, len(fixed), addresses),
        uncovered=[name for name, covered in zip(call.names, choice.covered, strict=True) if not covered],
        **call.facts(*unplaced),
    )


def _groups(addresses: pl.DataFrame, field: str, authors: int) -> tuple[Ints, csr_array]:
    """Each author's first known institution or country, and all of them."""
    known = addresses.select("author", group=pl.col(field).rank("dense").cast(pl.Int64) - 1).drop_nulls()
    people, groups = (column.to_numpy() for column in known.unique(maintain_order=True))
    main = np.full(authors, UNKNOWN)
    placed, firsts = np.unique(people, return_index=True)
    main[placed] = groups[firsts]
    return main, csr_array((np.ones(len(people)), (people, groups)), (authors, groups.max() + 1))


def _fixed_members(snapshot: Snapshot, lines: list[str]) -> Ints:
    entries = match_list(snapshot, lines) if lines else []
    # Resolving an entry that is no one person gives the refusal, with the candidates.
    authors = [
        directory_of(snapshot).resolve(one.text) if one.author is None else one.author for one in entries
    ]
    return np.array(list(dict.fromkeys(authors)), np.int64)


def _members(call: Call, authors: Ints, fixed: int, addresses: pl.DataFrame) -> list[Member]:
    expertise = call.work.expertise[authors].toarray()
    papers = np.array([call.work.evidence(author)[0] for author in authors.tolist()])
    names = institutions_of(call.snapshot).names
    theirs = [addresses.filter(pl.col("author") == author) for author in authors.tolist()]
    institutions, countries = (
        [one[field].drop_nulls().unique(maintain_order=True).to_list() for one in theirs]
        for field in ("institution", "country")
    )
    labels = [f"{topic.name} (by meaning)" if topic.by_meaning else topic.name for topic in call.topics]
    members = []
    for row, person in enumerate(directory_of(call.snapshot).people(authors)):
        # The addresses that the limits were counted on.
        at = [names[institution] for institution in institutions[row]]
        person.institution, person.country = next(iter(at), None), next(iter(countries[row]), None)
        leads = (expertise.argmax(axis=0) == row) & (papers[row] > 0)
        others = np.delete(papers, row, axis=0).max(axis=0, initial=0)
        claims = {
            "The only one on": (papers[row] > 0) & (others == 0),
            "The most papers on": (papers[row] > others) & (others > 0),
            "The best fit on": leads & (papers[row] <= others),
        }
        adds = [f"{claim} {', '.join(compress(labels, on))}." for claim, on in claims.items() if on.any()]
        for field, held, name in (
            ("country", countries, person.country and country_name(person.country)),
            ("institution", institutions, person.institution),
        ):
            if name and not adds and row >= fixed and sum(held[row][0] in one for one in held) == 1:
                adds.append(f"Brings another {field}, {name}.")
        members.append(
            Member(
                **dict(call.partner(int(authors[row]), person)),
                fixed=row < fixed,
                leads=list(compress(call.names, leads)),
                other_institutions=at[1:],
                adds=" ".join(adds) or "Leads on none of the topics.",
            )
        )
    return members


def _why_not(call: Call, problem: TeamProblem, fields: list[str], choice: Choice) -> Iterator[str]:
    fixed = problem.fixed
    held = (call.people_by_topic > 0) | (call.work.expertise[fixed].sum(axis=0) > 0)
    if not held.all():
        yield f"No one who may join has a paper{call.when} on {_named(call, ~held)}."
    if len(fixed) > problem.size:
        yield f"The {len(fixed)} fixed members are more than the size of {problem.size}."
        return
    for field, spread in zip(fields, problem.spreads, strict=True):
        crowd = int(spread.memberships[fixed].sum(axis=0).max())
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
