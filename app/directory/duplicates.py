"""Records that may be one person, judged from the graph alone so that a replica finds the same."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.contracts.answers import counted
from app.core.arrays import Ints
from app.core.kernels.sparse import ones, row_products, share_a_column
from app.core.layers.corpus import UNKNOWN
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity import RULES_VERSION
from loaders.identity.duplicates import like_names
from loaders.identity.labels import ORCID
from loaders.identity.likeness import Likeness

LARGEST_TEAM = 50  # on a longer byline, a co-author says little about who someone is
NAMESAKES_AT_ONCE = 32  # bearers of one name who are compared; all pairs would be quadratic
PAPERS_TRIED_FIRST = 4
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
    wanted, pairs = set(map(int, authors)), likely_pairs(snapshot)
    found = defaultdict(list)
    for pair in pairs.filter(pl.any_horizontal(pl.col("first", "second").is_in(wanted))).iter_rows(
        named=True
    ):
        for author, other in ((pair["first"], pair["second"]), (pair["second"], pair["first"])):
            if author in wanted:
                found[author].append(OtherRecord(other, pair["score"], reasons_for(pair), pair["strong"]))
    return dict(found)


@per_version
def likely_pairs(snapshot: Snapshot) -> pl.DataFrame:
    """Everyone's, the likeliest first: `first`, `second`, `score`, and what `reasons_for` reads."""
    return snapshot.cached_table("duplicates", lambda: _scored(snapshot, _similar_names(snapshot)))


def reasons_for(pair: dict[str, Any]) -> list[str]:
    return [
        NAME_REASONS[Likeness(pair["likeness"]), pair["are_full"]][0] + (pair["spellings"] or ""),
        *(counted(pair[kind], noun) for kind, (noun, _) in SHARED.items() if pair[kind]),
        *(["but different ORCIDs"] if pair["orcids_differ"] else []),
    ]


def _similar_names(snapshot: Snapshot) -> pl.DataFrame:
    written = (
        snapshot.authors.select(
            shown="name", spelling="name_variants", author=pl.int_range(pl.len(), dtype=pl.Int32)
        )
        .explode("spelling")
        .drop_nulls("spelling")
    )
    spellings = written["spelling"].unique().sort()
    # No correction changes the spellings, so their comparison outlives it.
    digest = sha256(spellings.str.join("\n").item().encode()).hexdigest()[:16]
    found = snapshot.lasting_arrays(
        f"names-{RULES_VERSION}-{digest}", lambda: like_names(spellings.to_list())
    )
    read = pl.DataFrame({column: found[column] for column in ("name", "is_full", "stem")}).with_columns(
        spellings
    )
    bearers = (
        written.join(read, "spelling")
        # John and James may both have signed as "J", which is no likeness.
        .filter(pl.col("is_full") | ~pl.col("is_full").any().over("author"))
        .with_columns(
            is_other=pl.col("spelling") != pl.col("shown"), crowd=pl.col("author").n_unique().over("stem")
        )
        .sort("name", "author", "is_other", "spelling")
        .unique(["name", "author"], keep="first", maintain_order=True)
        .with_columns(batch=pl.int_range(pl.len()).over("name") // NAMESAKES_AT_ONCE)
    )
    weights = pl.DataFrame(
        [(int(kind), are_full, weight) for (kind, are_full), (_, weight) in NAME_REASONS.items()],
        {"likeness": pl.Int32, "are_full": pl.Boolean, "weight": pl.Float64},
        orient="row",
    )
    # The likeness may be between other spellings than those that the two are shown under.
    as_written = pl.format(" (as “{}” and “{}”)", "spelling", "spelling_right")
    return (
        pl.DataFrame({"name": found["first"], "other": found["second"], "likeness": found["likeness"]})
        .join(bearers, "name")
        .join(bearers, left_on=["other", "batch"], right_on=["name", "batch"])
        .filter(pl.col("author") != pl.col("author_right"))
        .select(
            "likeness",
            first=pl.min_horizontal("author", "author_right"),
            second=pl.max_horizontal("author", "author_right"),
            are_full=pl.col("is_full") & pl.col("is_full_right"),
            crowd=pl.max_horizontal("crowd", "crowd_right", 2),
            spellings=pl.when(pl.col("is_other") | pl.col("is_other_right")).then(as_written),
        )
        .join(weights, ["likeness", "are_full"])
        .with_columns(for_name=pl.col("weight") - (pl.col("crowd") - 1).log())
        .sort("for_name", "likeness", "are_full", "spellings", nulls_last=True)
        .unique(["first", "second"], keep="last")
    )


def _scored(snapshot: Snapshot, pairs: pl.DataFrame) -> pl.DataFrame:
    """Without those who share a paper, both own a CV, or were parted by an analyst."""
    pairs = _without_coauthors(snapshot, pairs)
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
        .filter(pl.col("score") >= LOWEST_SCORE, ~pl.col("orcids_differ") | one_person)
        .sort("score", "first", "second", descending=[True, False, False])
    )


def _without_coauthors(snapshot: Snapshot, pairs: pl.DataFrame) -> pl.DataFrame:
    written = snapshot.corpus.papers_by_author
    # Members of a huge collaboration share nearly every paper, so a look at a few settles most of their pairs.
    for place in range(PAPERS_TRIED_FIRST if len(pairs) and written.nnz else 0):
        first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
        places = written.indptr[first] + place
        is_joint = written[second, written.indices.take(places, mode="clip")] > 0
        if not len(pairs := pairs.filter(~(is_joint & (places < written.indptr[first + 1])))):
            break
    return pairs.filter(~share_a_column(written, pairs["first"].to_numpy(), pairs["second"].to_numpy()))


def _shared_items(snapshot: Snapshot, first: Ints, second: Ints) -> dict[str, Ints]:
    corpus = snapshot.corpus
    people = np.flatnonzero(np.bincount(np.concatenate([first, second])))
    a, b = people.searchsorted(first), people.searchsorted(second)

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
        "coauthors": shared(coauthors, coauthors),
        "institutions": shared(institutions, institutions),
        "citations": shared(cited, written) + shared(written, cited),
        "keywords": shared(keywords, keywords),
    }


def _institutions_by_author(snapshot: Snapshot) -> csr_array:
    stays = snapshot.corpus.affiliations
    named = stays.institution != UNKNOWN
    return csr_array(
        (np.ones(named.sum(), np.int32), (stays.author[named], stays.institution[named])),
        shape=(len(snapshot.authors), len(snapshot.institutions)),
    )
