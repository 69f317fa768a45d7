"""The likeliest new pairs, overall or between groups."""

import numpy as np
import polars as pl

from app.contracts.errors import RequestError
from app.contracts.filters import PeopleFilter
from app.core.arrays import Ints, Mask
from app.core.layers.corpus import UNKNOWN
from app.core.selection.bridges import MAX_LISTS, best_pairs
from app.directory import filters, places
from app.features.bridges.models import Bridge, Bridges, BridgesRequest, Grouping, GroupTotal
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser
from app.workspace.workspace import Workspace
from loaders.countries import country_code, country_name


def bridges(workspace: Workspace, request: BridgesRequest) -> Bridges:
    snapshot = workspace.snapshot()
    options = ListOptions(**request.model_dump(include=set(ListOptions.model_fields)))
    adviser = Adviser(snapshot, options, workspace.progress)
    people = adviser.passing & adviser.network.active
    names = _group_names(adviser, request.by)
    known = names.is_not_null().to_numpy()
    notes = adviser.notes
    if request.between:
        first, second = _two_sides(adviser, request, known)
        if on_both := np.count_nonzero(people & first & second):
            notes = [*notes, f"People in both groups, who are left out: {on_both:,}."]
        sides = np.where(people & (first != second), second, UNKNOWN)
        askers = min((np.flatnonzero(sides == side) for side in (0, 1)), key=len)
        for side, text in zip((first, second), request.between, strict=False):
            label = country_name(country_code(text)) if request.by == "country" else text
            names = names.scatter(np.flatnonzero(side), label)
    groups = names.rank("dense").cast(pl.Int64).fill_null(UNKNOWN).to_numpy()
    if not request.between:
        if request.across and not known.any():
            raise RequestError(
                f"No one's {request.by} is known: the loaded records do not give it. Group by another."
            )
        sides = np.where(people, groups if request.across else np.arange(len(people)), UNKNOWN)
        askers = np.flatnonzero(sides != UNKNOWN)
    corpus = snapshot.corpus
    recent_papers = (corpus.papers_by_author > 0) @ (
        0.5 ** np.abs(adviser.period.last - corpus.year) * adviser.period.holds(corpus.year)
    )
    askers = askers[np.argsort(-recent_papers[askers], kind="stable")]
    found = best_pairs(adviser.scorer, adviser.network, sides, askers, request.top, workspace.progress)
    if not found.is_exact:
        notes = [
            *notes,
            f"The search stopped after the lists of the {MAX_LISTS:,} likeliest people, so it may "
            "have missed pairs. Narrow the groups or the filters, or use MAA with its default η.",
        ]
    elif len(found.scores) < request.top:
        notes = [
            *notes,
            f"No {'other ' if len(found.scores) else ''}pair of people who are not yet co-authors scores above 0.",
        ]
    pairs, horizon = [], None
    for asker, other, score in zip(found.askers.tolist(), found.others.tolist(), found.scores, strict=True):
        if request.between and sides[asker]:
            asker, other = other, asker
        one = adviser.list_for(asker, (np.array([other]), np.array([score])))
        [row], horizon = one.suggestions, one.horizon
        facts = {name: getattr(row, name) for name in Bridge.model_fields if hasattr(row, name)}
        pairs.append(Bridge(a=one.author, b=row.author, a_group=names[asker], b_group=names[other], **facts))
    return Bridges(
        by=request.by,
        method=adviser.method,
        horizon=horizon,
        is_exact=found.is_exact,
        pairs=pairs,
        groups=_totals(
            adviser, names, np.where(sides != UNKNOWN, groups, UNKNOWN), sides, found.askers, found.others
        ),
        unknown_group=np.count_nonzero(people & ~known),
        notes=notes,
        provenance=adviser.provenance_of(request),
    )


def _group_names(adviser: Adviser, by: Grouping) -> pl.Series:
    """Each author's group, by their main address. Several areas make one group of their own."""
    snapshot = adviser.snapshot
    if by == "area":
        works_in = snapshot.tables["WORKS_IN"]
        named = works_in.select("source", name=snapshot.tables["Area"]["name"].gather(works_in["target"]))
        joined = named.group_by("source").agg(pl.col("name").sort().str.join("; "))
        nobody = pl.repeat(None, len(snapshot.authors), dtype=pl.String, eager=True)
        return nobody.scatter(joined["source"], joined["name"])
    where = places.main_addresses(snapshot, adviser.period.last, with_cv=adviser.with_cv)
    if by == "institution":
        return snapshot.institutions["name"].gather(where[by])
    if by == "state":
        return where.select(pl.col("state") + ", " + pl.col("country").fill_null("?")).to_series()
    codes = where[by].drop_nulls().unique()
    return where[by].replace({code: country_name(code) for code in codes} if by == "country" else {})


def _two_sides(adviser: Adviser, request: BridgesRequest, known: Mask) -> tuple[Mask, Mask]:
    first, *second = (
        filters.select(
            adviser.snapshot,
            PeopleFilter.model_validate({request.by: [text]}),
            adviser.period,
            with_cv=adviser.with_cv,
        )
        for text in request.between
    )
    if second and (first == second[0]).all():
        raise RequestError(
            f"Both name the same people. For pairs inside one group, filter by {request.by} instead."
        )
    return first, second[0] if second else known & ~first


def _totals(adviser: Adviser, names: pl.Series, groups: Ints, sides: Ints, *ends: Ints) -> list[GroupTotal]:
    def tally(authors: Ints) -> Ints:
        counted = groups[authors]
        return np.bincount(counted[counted != UNKNOWN], minlength=groups.max() + 1)

    links = adviser.network.layer("c").adjacency.tocoo()
    crossing = (groups[links.col] != UNKNOWN) & (groups[links.row] != groups[links.col])
    existing = tally(links.row[crossing & (sides[links.row] != sides[links.col])])
    people = tally(np.arange(len(groups)))
    pairs = tally(np.concatenate([ends[0], ends[1][groups[ends[0]] != groups[ends[1]]]]))
    labels = names.drop_nulls().unique().sort().to_list()
    return [
        GroupTotal(
            name=labels[group - 1], people=people[group], pairs=pairs[group], existing_links=existing[group]
        )
        for group in np.lexsort((-people, -pairs))
        if people[group]
    ]
