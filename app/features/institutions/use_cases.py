"""Listing institutions, and their likely duplicates."""

from math import log1p

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.contracts.requests import Paging
from app.core.arrays import Ints
from app.core.kernels.sparse import row_of
from app.directory.institutions import institutions_of
from app.features.institutions.models import (
    Institution,
    InstitutionDuplicate,
    InstitutionDuplicates,
    Institutions,
    InstitutionSearch,
    Named,
)
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identity.institutions.names import read_name
from loaders.identity.institutions.vocabulary import KIND_WORDS


def search_institutions(workspace: Workspace, request: InstitutionSearch) -> Institutions:
    snapshot = workspace.snapshot()
    known, sizes = institutions_of(snapshot), _sizes(snapshot)
    if request.q.strip():
        named = known.rows_named(request.q)
        rows = sorted(
            {*named, *known.holding(request.q)}, key=lambda row: (row not in named, -sizes[row], row)
        )
    else:
        order = np.argsort(-sizes, kind="stable")
        rows = order[known.names.is_not_null().to_numpy()[order]].tolist()
    return Institutions(
        total=len(rows),
        institutions=[_described(snapshot, row) for row in rows[request.offset :][: request.limit]],
        provenance=snapshot.provenance(request),
    )


def institution_duplicates(workspace: Workspace, request: Paging) -> InstitutionDuplicates:
    snapshot = workspace.snapshot()
    pairs = _ranked_lookalikes(snapshot)
    duplicates = [
        InstitutionDuplicate(
            institutions=[_described(snapshot, a), _described(snapshot, b)],
            score=score,
            reasons=_reasons(snapshot, a, b, shared),
        )
        for score, a, b, shared in pairs[request.offset :][: request.limit]
    ]
    return InstitutionDuplicates(
        total=len(pairs), duplicates=duplicates, provenance=snapshot.provenance(request)
    )


@per_version
def _members(snapshot: Snapshot) -> csr_array:
    """Institution x author: who gave it or one of its parts, on a paper or in a CV."""
    numbers = snapshot.institutions.select(cv_institution="id").with_row_index("target")
    current = (
        snapshot.authors.select("cv_institution").with_row_index("source").join(numbers, "cv_institution")
    )
    ends = [
        one.select("source", "target").cast(pl.Int32) for one in (snapshot.tables["AFFILIATED_WITH"], current)
    ]
    authors, units = pl.concat(ends).to_numpy().T
    rows = np.concatenate([units, np.where(snapshot.wholes[units] < 0, units, snapshot.wholes[units])])
    shape = len(snapshot.institutions), len(snapshot.authors)
    return csr_array((np.ones(len(rows), np.bool_), (rows, np.tile(authors, 2))), shape)


def _sizes(snapshot: Snapshot) -> Ints:
    sizes: Ints = np.diff(_members(snapshot).indptr)
    return sizes


@per_version
def _ranked_lookalikes(snapshot: Snapshot) -> list[tuple[float, int, int, int]]:
    """Score, the larger, the smaller, and the people who gave both. A pair that moves more people comes first."""
    known, members, sizes = institutions_of(snapshot), _members(snapshot), _sizes(snapshot).tolist()
    pairs = []
    for a, ids in enumerate(known.table["lookalikes"].to_list()):
        for b in (row for id in ids for row in known.rows_named(id)):
            if (sizes[a], b) > (sizes[b], a):
                shared = len(np.intersect1d(row_of(members, a), row_of(members, b)))
                pairs.append(((shared + 0.5) / (sizes[b] + 1) * log1p(sizes[b]), a, b, shared))
    return sorted(pairs, key=lambda pair: (-pair[0], *pair[1:]))


def _reasons(snapshot: Snapshot, a: int, b: int, shared: int) -> list[str]:
    first, second = (snapshot.institutions.row(row, named=True) for row in (a, b))
    x, y = (read_name(one["name"].partition(" (")[0]).word_set for one in (first, second))
    reasons = []
    if x == y:
        reasons.append("the same words")
    elif (x < y or y < x) and (x & y) - KIND_WORDS:
        reasons.append("one name is the other with more words")
    if first["city"] and first["city"] == second["city"]:
        reasons.append(f"both in {first['city']}")
    if shared:
        reasons.append(f"{shared:,} {'person' if shared == 1 else 'people'} gave both")
    return reasons or ["similar spellings"]


def _described(snapshot: Snapshot, row: int) -> Institution:
    table, whole = snapshot.institutions, int(snapshot.wholes[row])
    facts = table.row(row, named=True)

    def named(other: int) -> Named:
        return Named(id=table["id"][other], name=table["name"][other])

    # Names that differ only in abbreviations, accents or case are one to the rules, so one of each is listed.
    spellings = {
        read_name(text).words: text for text in sorted(facts["name_variants"], key=str.isupper, reverse=True)
    }
    spellings.pop(read_name(facts["name"]).words, None)
    return Institution(
        **{field: facts[field] for field in ("id", "name", "city", "country")},
        people=_sizes(snapshot)[row],
        part_of=None if whole == row else named(whole),
        parts=[named(part) for part in np.flatnonzero(snapshot.wholes == row).tolist() if part != row],
        spellings=sorted(text for text in spellings.values() if not facts["name"].startswith(f"{text} (")),
    )
