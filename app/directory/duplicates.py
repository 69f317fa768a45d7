"""Records that may be one person, judged from the graph alone so that a replica finds the same."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from app.contracts.answers import counted
from app.core.arrays import Ints
from app.core.kernels.sparse import ones, row_products
from app.core.layers.corpus import UNKNOWN
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.duplicates import name_blocks
from loaders.identity.labels import ORCID
from loaders.identity.likeness import Likeness, likeness
from loaders.identity.names import Name, parse_name, transposed

LARGEST_TEAM = 50  # on a longer byline, a co-author says little about who someone is
NEIGHBOURS = 16  # on either side in order of name; all pairs would make a block of namesakes quadratic
LOWEST_SCORE = 0.5
STRONG_SCORE = 4.0
# What each likeness of names is called and weighs, by whether both spell out a given name.
NAME_REASONS = {
    (Likeness.MISPRINT, False): ("nearly the same surname", -1.0),
    (Likeness.LOOSE, False): ("the initials may fit", -1.0),
    (Likeness.FAMILIAR, False): ("the initials may fit", 0.0),
    (Likeness.COMPATIBLE, False): ("the initials fit", 1.0),
    (Likeness.SAME, False): ("the initials fit", 1.0),
    (Likeness.MISPRINT, True): ("nearly the same spelling", 0.4),
    (Likeness.LOOSE, True): ("one name may be a form of the other", 0.4),
    (Likeness.FAMILIAR, True): ("one name is a familiar form of the other", 1.5),
    (Likeness.COMPATIBLE, True): ("one name is a form of the other", 2.5),
    (Likeness.SAME, True): ("the same full name", 3.0),
}
# What each kind of shared item is called, and the weight of the logarithm of its count.
SHARED = {
    "coauthors": ("shared co-author", 2.0),
    "institutions": ("shared institution", 1.5),
    "citations": ("citation", 1.5),
    "keywords": ("shared keyword", 0.5),
}


class OtherRecord(NamedTuple):
    author: int
    score: float
    reasons: list[str]
    strong: bool  # backed by what the two share, and not by the name alone


def other_records(snapshot: Snapshot, authors: Ints | Sequence[int]) -> dict[int, list[OtherRecord]]:
    """The records that may also be these people's, hidden ones too, the likeliest first."""
    wanted = set(map(int, authors))
    found = defaultdict(list)
    for pair in _scored(snapshot, _similar_names(snapshot, list(wanted))).iter_rows(named=True):
        for author, other in ((pair["first"], pair["second"]), (pair["second"], pair["first"])):
            if author in wanted:
                found[author].append(OtherRecord(other, pair["score"], reasons_for(pair), pair["strong"]))
    return dict(found)


@per_version
def likely_pairs(snapshot: Snapshot) -> pl.DataFrame:
    """Everyone's, the likeliest first: `first`, `second`, `score`, and what `reasons_for` reads."""
    return snapshot.cached_table("duplicates", lambda: _scored(snapshot, _similar_names(snapshot, None)))


def reasons_for(pair: dict[str, Any]) -> list[str]:
    return [
        NAME_REASONS[Likeness(pair["likeness"]), pair["are_full"]][0] + (pair["spellings"] or ""),
        *(counted(pair[kind], noun) for kind, (noun, _) in SHARED.items() if pair[kind]),
        *(["but different ORCIDs"] if pair["orcids_differ"] else []),
    ]


@per_version
def _name_index(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each block, spelling and author, in that order.

    `crowd` counts the authors with that surname and initial.
    """

    def build() -> pl.DataFrame:
        spellings = (
            snapshot.authors.select(name="name_variants", author=pl.int_range(pl.len(), dtype=pl.Int32))
            .explode("name")
            .drop_nulls()
        )
        names = spellings["name"].unique().sort()
        blocks = snapshot.cached_table("name-blocks", lambda: name_blocks(names))
        # John and James may both have signed as "J", which is no likeness.
        return (
            spellings.join(blocks, "name")
            .filter(pl.col("is_full") | ~pl.col("is_full").any().over("author"))
            .with_columns(crowd=pl.col("author").n_unique().over("stem"))
            .filter(pl.col("author").min().over("block") < pl.col("author").max().over("block"))
            .sort("block", "key", "author", "name")
            .unique(["block", "key", "author"], keep="first", maintain_order=True)
        )

    return snapshot.cached_table("name-index", build)


def _similar_names(snapshot: Snapshot, authors: list[int] | None) -> pl.DataFrame:
    index = _name_index(snapshot)
    block, holder = index["block"].to_numpy(), index["author"].to_numpy()
    rows = np.arange(len(index)) if authors is None else np.flatnonzero(np.isin(holder, authors))
    steps = [step for step in range(-NEIGHBOURS, NEIGHBOURS + 1) if step > 0 or authors is not None]
    near = []
    for step in steps:
        others = np.clip(rows + step, 0, len(index) - 1)
        is_pair = (block[rows] == block[others]) & (holder[rows] != holder[others])
        near.append(np.stack([rows[is_pair], others[is_pair]]))
    a, b = np.sort(np.concatenate(near, axis=1), axis=0)
    keys = (index["key"].gather(side).to_list() for side in (a, b))
    edits = cpdist(*keys, scorer=OSA.distance, score_cutoff=2) if len(a) else np.zeros(0)
    is_near = (edits <= 2) | ~index["for_misprints"].gather(a).to_numpy()
    a, b = a[is_near], b[is_near]
    name_of, first, second = cache(parse_name), index[a], index[b]
    spellings = zip(first["name"].to_list(), second["name"].to_list(), strict=True)
    pairs = {
        "first": np.minimum(holder[a], holder[b]),
        "second": np.maximum(holder[a], holder[b]),
        "likeness": np.array([_likeness(name_of(x), name_of(y)) for x, y in spellings], np.int32),
        "are_full": first["is_full"] & second["is_full"],
        "crowd": np.maximum(first["crowd"].to_numpy(), second["crowd"].to_numpy()).clip(2),
    }
    # The likeness may be between other spellings than those that the two are shown under.
    shown = snapshot.authors["name"]
    are_shown = (first["name"] == shown.gather(holder[a])) & (second["name"] == shown.gather(holder[b]))
    spelled = pl.when(~are_shown).then(" (as “" + first["name"] + "” and “" + second["name"] + "”)")
    weights = pl.DataFrame(
        [(int(kind), are_full, weight) for (kind, are_full), (_, weight) in NAME_REASONS.items()],
        {"likeness": pl.Int32, "are_full": pl.Boolean, "weight": pl.Float64},
        orient="row",
    )
    return (
        pl.DataFrame(pairs)
        .with_columns(spellings=spelled)
        .join(weights, ["likeness", "are_full"])
        .with_columns(for_name=pl.col("weight") - (pl.col("crowd") - 1).log())
        .sort("for_name", "likeness", "are_full", "spellings", nulls_last=True)
        .unique(["first", "second"], keep="last")
    )


def _likeness(a: Name, b: Name) -> Likeness:
    return likeness(a, b) or (Likeness.COMPATIBLE if transposed(a, b) else Likeness.NONE)


def _scored(snapshot: Snapshot, pairs: pl.DataFrame) -> pl.DataFrame:
    """Without those who share a paper, both own a CV, or were parted by an analyst."""
    people = snapshot.authors.select(
        "id", "orcid", "distinct_from", has_cv=pl.col("has_cv") & ~pl.col("id").str.starts_with(ORCID)
    )
    a, b = people[pairs["first"]], people[pairs["second"]]
    were_split = a.select(pl.col("distinct_from").list.contains(b["id"])).to_series()
    pairs = pairs.with_columns(orcids_differ=(a["orcid"] != b["orcid"]).fill_null(False)).filter(
        ~(were_split | (a["has_cv"] & b["has_cv"]))
    )
    shared = [weight * pl.col(kind).log1p() for kind, (_, weight) in SHARED.items()]
    is_close = pl.col("coauthors") + pl.col("institutions") + pl.col("citations") > 0
    # Some people hold two ORCIDs, but most such pairs are namesakes.
    one_person = pl.col("strong") & pl.col("are_full") & (pl.col("likeness") >= Likeness.COMPATIBLE)
    return (
        pairs.with_columns(**_shared_items(snapshot, pairs["first"].to_numpy(), pairs["second"].to_numpy()))
        .with_columns(score=pl.col("for_name") + pl.sum_horizontal(shared))
        .with_columns(strong=is_close & (pl.col("score") >= STRONG_SCORE))
        .filter(pl.col("papers") == 0, pl.col("score") >= LOWEST_SCORE, ~pl.col("orcids_differ") | one_person)
        .sort("score", "first", "second", descending=[True, False, False])
    )


def _shared_items(snapshot: Snapshot, first: Ints, second: Ints) -> dict[str, Ints]:
    corpus = snapshot.corpus
    people, places = np.unique(np.concatenate([first, second]), return_inverse=True)
    a, b = places[: len(first)], places[len(first) :]

    def shared(left: csr_array, right: csr_array) -> Ints:
        """For each pair, the columns that its row of `left` and its row of `right` both have."""
        return row_products(ones(left), a, ones(right), b).astype(np.int32)

    written = ones(corpus.papers_by_author[people])
    in_small_teams = written.copy()
    in_small_teams.data[~corpus.small_teams(LARGEST_TEAM)[written.indices]] = 0
    coauthors = in_small_teams @ corpus.bylines
    keywords, cited = written @ corpus.keywords, written @ corpus.citations
    institutions = _institutions_by_author(snapshot)[people]
    return {
        "papers": shared(written, written),
        "coauthors": shared(coauthors, coauthors),
        "institutions": shared(institutions, institutions),
        "citations": shared(cited, written) + shared(written, cited),
        "keywords": shared(keywords, keywords),
    }


@per_version
def _institutions_by_author(snapshot: Snapshot) -> csr_array:
    stays = snapshot.corpus.affiliations
    named = stays.institution != UNKNOWN
    return csr_array(
        (np.ones(named.sum(), np.int32), (stays.author[named], stays.institution[named])),
        shape=(len(snapshot.authors), len(snapshot.institutions)),
    )
