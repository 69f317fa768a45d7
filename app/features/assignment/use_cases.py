"""Assigns a round, and says what was done, what was avoided and what the pool could not do."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from app.contracts.answers import counted
from app.contracts.experts import RELATED, match_of
from app.core.arrays import Mask
from app.directory.expertise.careers import career_of
from app.features.assignment.models import (
    Assigned,
    Assignments,
    AssignRequest,
    Avoided,
    Gap,
    Load,
    MovedPair,
    ProposalSummary,
    Reserve,
)
from app.features.assignment.outsiders import outsiders
from app.features.assignment.plan import Plan
from app.features.assignment.pool import NOT_GIVEN
from app.workspace.provenance import with_lists_abridged
from app.workspace.workspace import Workspace


def assign(workspace: Workspace, request: AssignRequest) -> Assignments:
    snapshot = workspace.snapshot()
    plan = Plan(snapshot, request, workspace.progress)
    pairs, screening = plan.solution.pairs, plan.barriers.screening
    counts, best = pairs.sum(axis=1), (plan.fit * pairs).max(axis=1)
    is_short = counts < request.per_proposal
    gaps = _gaps(plan, is_short | (best < RELATED))
    has_room = pairs.sum(axis=0) < plan.round.capacity
    is_revised = bool(plan.earlier.any())
    moved = plan.earlier & ~pairs & ~plan.declined
    # The provenance is copied into every file, so it gives the proposals' number and none of their text.
    shown = request.model_copy(
        update={"proposals": counted(len(plan.proposals), "proposal"), "on": screening.on}
    )
    return Assignments(
        on=screening.on,
        rules=screening.rules.name,
        summary=list(_summary(plan, moved)),
        is_optimal=plan.solution.is_proven,
        assignments=[
            Assigned(
                **_candidate(plan, row, column),
                fixed=plan.fixed[row, column],
                is_new=is_revised and not plan.earlier[row, column],
            )
            for row, column in _best_first(plan, pairs)
        ],
        reserves=[
            Reserve(**_candidate(plan, row, column), has_room=has_room[column])
            for row, column in _best_first(
                plan, plan.round.allowed & ~pairs & (plan.round.capacity > 0), request.reserves
            )
        ],
        unfilled=[gap for row, gap in gaps.items() if is_short[row]],
        poorly_covered=[gap for row, gap in gaps.items() if not is_short[row]],
        loads=[_load(plan, column) for column in range(pairs.shape[1])],
        avoided=list(_avoided(plan, is_short)),
        moved=[
            MovedPair(proposal=plan.proposals[row].id, reviewer=plan.pool.reviewers[column])
            for row, column in _best_first(plan, moved)
        ],
        proposals=[
            ProposalSummary(
                id=one.id,
                title=one.title,
                applicants=[person.name for person in plan.barriers.applicants[row]],
                mean_fit=_mean(plan.fit[row, pairs[row]]),
            )
            for row, one in enumerate(plan.proposals)
        ],
        unchecked=plan.barriers.gaps,
        notes=plan.notes,
        provenance=snapshot.provenance(
            with_lists_abridged(shown), plan.period, "expertise", encoder=snapshot.settings.encoder
        ),
    ).with_fits(plan.fit)


def _best_first(plan: Plan, pairs: Mask, most: int | None = None) -> Iterator[tuple[int, int]]:
    for row, chosen in enumerate(pairs):
        columns = np.flatnonzero(chosen)
        for column in columns[np.argsort(-plan.fit[row, columns], kind="stable")[:most]].tolist():
            yield row, column


def _mean(fits: Any) -> float | None:
    return round(float(fits.mean()), 3) if len(fits) else None


def _candidate(plan: Plan, row: int, column: int) -> dict[str, Any]:
    fit, papers = plan.fit[row, column], plan.closest[row, column]
    doubts = [f"Possible conflict. {text}" for text in plan.barriers.evidence.get((row, column), [])]
    return {
        "proposal": plan.proposals[row].id,
        "reviewer": plan.pool.reviewers[column],
        "fit": fit,
        "match": match_of(fit),
        "papers": plan.snapshot.paper_summaries(papers[papers >= 0]),
        "unchecked": [*doubts, *plan.barriers.unchecked(row, column)],
    }


def _load(plan: Plan, column: int) -> Load:
    rows, author = np.flatnonzero(plan.solution.pairs[:, column]), int(plan.pool.authors[column])
    no_fit = (
        [] if plan.has_papers[column] else ["With no paper to judge a fit by, they get only fixed pairs."]
    )
    return Load(
        reviewer=plan.pool.reviewers[column],
        career=None if author == NOT_GIVEN else career_of(plan.snapshot, author),
        load=len(rows),
        capacity=plan.round.capacity[column],
        mean_fit=_mean(plan.fit[rows, column]),
        proposals=[plan.proposals[row].id for row in rows],
        unchecked=[*plan.barriers.of_reviewer[column], *no_fit],
    )


def _avoided(plan: Plan, is_short: Mask) -> Iterator[Avoided]:
    weakest = np.where(plan.solution.pairs, plan.fit, np.inf).min(axis=1)
    for row, column in _best_first(plan, plan.barriers.barred & ~plan.fixed):
        yield Avoided(
            proposal=plan.proposals[row].id,
            reviewer=plan.pool.reviewers[column],
            fit=plan.fit[row, column],
            certain=plan.barriers.certain[row, column],
            mattered=is_short[row] or plan.fit[row, column] > weakest[row],
            evidence=plan.barriers.evidence[row, column],
        )


def _gaps(plan: Plan, is_gap: Mask) -> dict[int, Gap]:
    rows = np.flatnonzero(is_gap & plan.is_readable).tolist()
    found = outsiders(
        plan.snapshot,
        [plan.proposals[row] for row in rows],
        plan.vectors[is_gap[plan.is_readable]],
        np.array([author for entry in plan.pool.entries for author in entry.candidates]),
        plan.period,
        plan.request,
        plan.progress,
    )
    outside = dict(zip(rows, found, strict=True))
    return {
        row: Gap(
            proposal=plan.proposals[row].id,
            reason=plan.proposals[row].fault or _reason(plan, row),
            outside=outside.get(row, []),
        )
        for row in np.flatnonzero(is_gap).tolist()
    }


def _reason(plan: Plan, row: int) -> str:
    assigned, wanted = plan.solution.pairs[row], plan.request.per_proposal
    is_related = plan.fit[row] >= RELATED
    if assigned.sum() < wanted:
        start, others = f"It has {assigned.sum()} of its {counted(wanted, 'reviewer')}.", ~assigned
        whose = "Of the others in the pool" if assigned.any() else "Of the pool"
    elif is_related.any():
        start, others, whose = (
            "None of its reviewers has related work.",
            is_related,
            "Of those in the pool with such work",
        )
    else:
        return f"No one in the pool has related work: the best fit is {plan.fit[row].max():.3g}."
    causes = {
        "a conflict": plan.barriers.certain[row],
        "a possible conflict": plan.barriers.barred[row],
        "declined": plan.declined[row],
        "no papers to judge by": ~plan.has_papers,
        "too low a fit": ~plan.round.allowed[row],
        "a full load": plan.solution.pairs.sum(axis=0) >= plan.round.capacity,
        "not been moved, to keep the earlier pairs": others,
    }
    parts = []
    for cause, applies in causes.items():
        if count := int((others & applies).sum()):
            parts.append(f"{count:,} {'has' if count == 1 else 'have'} {cause}")
        others = others & ~applies
    return f"{start} {whose}, {', '.join(parts)}." if parts else f"{start} The pool has no one else."


def _summary(plan: Plan, moved: Mask) -> Iterator[str]:
    pairs, screening, request = plan.solution.pairs, plan.barriers.screening, plan.request
    loads, counts = pairs.sum(axis=0), pairs.sum(axis=1)
    yield (
        f"Filled {pairs.sum():,} of {counted(len(pairs) * request.per_proposal, 'place')} on "
        f"{counted(len(pairs), 'proposal')}, with {np.count_nonzero(loads):,} of {counted(len(loads), 'reviewer')}."
    )
    barred, certain = plan.barriers.barred & ~plan.fixed, plan.barriers.certain
    yield (
        f"Avoided under the {screening.rules.name} rules as of {screening.on}: "
        f"{counted(int(certain.sum()), 'conflict')} "
        f"and {counted(int((barred & ~certain).sum()), 'possible one')}."
    )
    if unusable := np.count_nonzero(~plan.has_papers):
        yield f"Reviewers who are not matched to loaded papers, and get only fixed pairs: {unusable:,}."
    if unnamed := sum(not one.applicants for one in plan.proposals):
        yield f"Proposals that name no applicant, and so were NOT CHECKED for conflicts: {unnamed:,}."
    if not pairs.any():
        return
    is_open = (plan.pool.capacity == NOT_GIVEN) & plan.has_papers
    is_evened = request.max_load is None and is_open.any()
    yield f"Loads run from {loads[plan.has_papers].min()} to {loads.max()}." + (
        " Where no capacity is given, the highest is kept as low as it can be; a higher limit may give better fits."
        * bool(is_evened and not plan.earlier.any())
    )
    if plan.earlier.any():
        source = "the previous assignment" if request.previous else "the assignment with no declines"
        declined = (plan.earlier & plan.declined).sum()
        yield f"Changes to {source}: {declined:,} declined, and {moved.sum():,} moved besides."
    sums = (plan.fit * pairs).sum(axis=1)
    worst, solution = (sums[counts > 0] / counts[counts > 0]).min(), plan.solution
    proof = f"No assignment within these limits{' that moves as few' * bool(plan.earlier.any())} does better."
    if not solution.is_proven:
        # The bounds are rounded up, so that what is said of them holds.
        most = (
            np.ceil(1000 * np.array([solution.worst_bound, solution.total_bound / pairs.sum()]) - 1e-6) / 1000
        )
        proof = f"Within these limits the first cannot pass {most[0]:.3f}, nor then the second {most[1]:.3f}."
    mean = sums.sum() / pairs.sum()
    yield f"The mean fit is {worst:.3f} on the worst-served proposal, and {mean:.3f} over all. {proof}"
