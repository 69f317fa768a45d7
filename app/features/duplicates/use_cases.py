"""Pairs of authors who may be one person, for an analyst to judge."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.contracts.answers import counted
from app.core.arrays import Arrays, Ints
from app.core.kernels.sparse import ones, row_products
from app.core.layers.corpus import UNKNOWN
from app.directory.search import directory_of
from app.features.duplicates.models import Duplicate, Duplicates, DuplicatesRequest
from app.features.people.use_cases import described
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identity.duplicates import Likeness, similar_pairs
from loaders.identity.mentions import MENTION_PREFIX
from loaders.ledger.corrections import Split

LARGEST_TEAM = 50  # on a longer byline, a co-author says little about who someone is
LOWEST_SCORE = 0.5
NAME_REASONS = {
    Likeness.INITIALS: ("the initials fit", 1.0),
    Likeness.SPELLING: ("nearly the same spelling", 1.0),
    Likeness.COMPATIBLE: ("one name is a form of the other", 2.5),
    Likeness.IDENTICAL: ("the same full name", 3.0),
}
# What each kind of shared item is called, and the weight of the logarithm of its count.
SHARED = {
    "coauthors": ("shared co-author", 2.0),
    "institutions": ("shared institution", 1.5),
    "citations": ("citation", 1.5),
    "keywords": ("shared keyword", 0.5),
}


def likely_duplicates(workspace: Workspace, request: DuplicatesRequest) -> Duplicates:
    snapshot = workspace.snapshot()
    pairs = _open_pairs(snapshot, workspace)
    if request.author:
        author = directory_of(snapshot).resolve(request.author)
        pairs = pairs.filter((pl.col("first") == author) | (pl.col("second") == author))
    page = [
        Duplicate(
            authors=sorted(
                (described(snapshot, pair[side]) for side in ("first", "second")), key=lambda one: -one.papers
            ),
            score=round(pair["score"], 2),
            reasons=[
                NAME_REASONS[pair["likeness"]][0],
                *(counted(pair[kind], noun) for kind, (noun, _) in SHARED.items() if pair[kind]),
            ],
        )
        for pair in pairs.slice(request.offset, request.limit).iter_rows(named=True)
    ]
    return Duplicates(total=len(pairs), duplicates=page, provenance=snapshot.provenance(request))


@per_version
def _open_pairs(snapshot: Snapshot, workspace: Workspace) -> pl.DataFrame:
    """Without the pairs that an analyst's split made, as those have been judged."""
    pairs = pl.DataFrame(snapshot.cached_arrays("duplicates", lambda: _scored_pairs(snapshot)))
    splits = [one.correction for one in workspace.writer.ledger.manifest().corrections]
    ids = snapshot.authors["id"]
    for split in splits:
        if isinstance(split, Split):
            # A native author's other half has an id that ends in theirs.
            held = ids.is_in(split.anchors) | ids.str.replace(MENTION_PREFIX, "").is_in(split.anchors)
            pairs = pairs.filter(~(held.gather(pairs["first"]) & held.gather(pairs["second"])))
    return pairs.sort("score", "first", "second", descending=[True, False, False])


def _scored_pairs(snapshot: Snapshot) -> Arrays:
    authors = snapshot.authors
    similar = similar_pairs(authors["name_variants"].to_list())
    first, second, likeness, crowd = (
        np.array([(*pair, *found) for pair, found in similar.items()], np.int32).reshape(-1, 4).T
    )
    a, b = (authors.select("orcid", "has_cv", "hidden")[side] for side in (first, second))
    settled = (
        (a["orcid"] != b["orcid"]).fill_null(False) | (a["has_cv"] & b["has_cv"]) | a["hidden"] | b["hidden"]
    )
    written = snapshot.corpus.papers_by_author.sign()
    keep = ~settled.to_numpy() & (_shared(written, written, first, second) == 0)
    first, second, likeness, crowd = first[keep], second[keep], likeness[keep], crowd[keep]

    counts = _evidence(snapshot, written, first, second)
    for_name = np.array([0.0, *(NAME_REASONS[one][1] for one in Likeness)])[likeness]
    score = (
        for_name
        - np.log(crowd - 1)
        + sum(weight * np.log1p(counts[kind]) for kind, (_, weight) in SHARED.items())
    )
    columns = {"first": first, "second": second, "likeness": likeness, "score": score, **counts}
    return {name: column[score >= LOWEST_SCORE] for name, column in columns.items()}


def _evidence(snapshot: Snapshot, written: csr_array, first: Ints, second: Ints) -> dict[str, Ints]:
    corpus = snapshot.corpus
    small = np.flatnonzero(corpus.team_size <= LARGEST_TEAM)
    coauthors = written[:, small] @ corpus.bylines[small]
    keywords, cited = written @ corpus.keywords, written @ corpus.citations
    stays = corpus.affiliations
    named = stays.institution != UNKNOWN
    institutions = csr_array(
        (np.ones(named.sum(), np.int32), (stays.author[named], stays.institution[named])),
        shape=(corpus.author_count, len(snapshot.institutions)),
    )
    return {
        "coauthors": _shared(coauthors, coauthors, first, second),
        "institutions": _shared(institutions, institutions, first, second),
        "citations": _shared(cited, written, first, second) + _shared(written, cited, first, second),
        "keywords": _shared(keywords, keywords, first, second),
    }


def _shared(left: csr_array, right: csr_array, first: Ints, second: Ints) -> Ints:
    """For each pair, the columns that its row of `left` and its row of `right` both have."""
    return row_products(ones(left), first, ones(right), second).astype(np.int32)
