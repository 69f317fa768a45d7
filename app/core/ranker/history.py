"""What was known about each author on the last day of a period, with recent work weighing most."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from app.core.arrays import Arrays, Floats, Ints, Mask, Rows
from app.core.kernels.sparse import (
    row_shares,
    scaled,
    unit_rows,
    with_values,
)
from app.core.layers.corpus import UNKNOWN
from app.core.layers.network import Network
from app.core.ranker.kernels import keep_largest
from app.core.ranker.papers import LARGEST_TEAM, OLDEST, Papers, coded
from app.core.ranker.traits import ADDRESSES, traits_of
from app.core.selection.suggesting import Memberships

ADDRESS_HALF_LIFE = 2.0

# These bound the work for one pair, however prolific its authors or common their words.
PROFILE_SIZE = 150  # entries in an author's profile
INDEXED = 100  # authors whom the inverted index lists for one word, reference or address
PARTNERS = 100  # institutions that one institution has ties with
CIRCLE = 6  # closest co-authors

SPARE_SIZE = 3  # papers added to a workplace's, so that a tiny one does not count as the closest of all
BASE_SHARE = 0.05  # of an asker's affinity, which goes to everyone by their activity
# Each matrix of ties, and the count of an author's papers that it is set against.
TIE_KINDS = {"ties": "papers", "recent ties": "recent papers", "last year's ties": "recent papers"}


class Texts(NamedTuple):
    """Paper x term matrices of ones, whose columns are in an order that no other paper can change."""

    title_words: csr_array
    references: csr_array  # whether or not the cited work is loaded


@dataclass(frozen=True, eq=False)
class History:
    """Named arrays, so that it can be kept on disk as it is. Authors keep their corpus numbers."""

    arrays: Arrays

    @cached_property
    def matrices(self) -> dict[str, Rows]:
        arrays = self.arrays
        names = [name.removesuffix(".starts") for name in arrays if name.endswith(".starts")]
        return {
            name: (arrays[f"{name}.starts"], arrays[f"{name}.columns"], arrays[f"{name}.values"])
            for name in names
        }

    @property
    def traits(self) -> Floats:
        """Author x TRAITS."""
        return self.arrays["traits"]

    @property
    def activity(self) -> Floats:
        """How readily each author is likely to join a team: above 0 for the period's authors alone."""
        return self.arrays["activity"]

    @cached_property
    def workplaces(self) -> Memberships:
        """The institutions of each author's last year with an address."""
        starts, columns, values = self.matrices["workplaces"]
        return Memberships(
            csr_array((values, columns, starts), (len(starts) - 1, columns.max(initial=0) + 1))
        )

    @cached_property
    def present(self) -> Mask:
        return self.activity > 0

    @cached_property
    def base_affinity(self) -> Floats:
        """What each author has with everyone, for being active at all."""
        shares: Floats = BASE_SHARE * self.activity / self.activity[self.present].sum()
        return shares

    @cached_property
    def most_active(self) -> Ints:
        return np.argsort(-self.base_affinity, kind="stable")[: np.count_nonzero(self.present)]

    @cached_property
    def usual_traits(self) -> Floats:
        usual: Floats = self.traits[self.present].mean(axis=0, dtype=np.float64)
        return usual

    @property
    def width(self) -> int:
        """Of the widest matrix."""
        return int(self.arrays["width"])


def history_of(network: Network, texts: Texts) -> History:
    """Ages are counted back from the period's last year with papers."""
    papers = Papers(network)
    closeness = (papers.size <= LARGEST_TEAM) / np.sqrt(np.maximum(papers.size - 1, 1))
    ties, recent_ties = papers.ties(papers.lasting * closeness), papers.ties(papers.recent * closeness)
    steps = row_shares(ties.sqrt())
    citations = network.corpus.citations[papers.numbers][:, papers.numbers]
    work = papers.weighted(papers.lasting * papers.credit)
    matrices = {
        "ties": ties,
        "recent ties": recent_ties,
        "steps": steps,
        "last year's ties": papers.ties((papers.age == 0) * closeness),
        "workplaces": _workplaces(network),
        "circle": row_shares(_largest(ties, CIRCLE).sqrt()),
        "work": work,
        "credit": scaled(papers.bylines, rows=papers.credit),
        "cites": citations,
        "cited by": citations.T.tocsr(),
    }

    recent_papers, paper_counts = papers.written @ papers.recent, papers.written @ papers.lasting
    present = np.diff(papers.written.indptr) > 0
    activity = (
        np.sqrt(recent_papers + 0.02) * (papers.written @ (papers.lasting * papers.small) + 0.1) ** 0.25
    )
    activity *= present
    for name, profiles in _profiles(network, texts, papers, work).items():
        matrices[name] = profiles
        # The most active authors of an entry are the likeliest to be suggested through it.
        index = _largest(scaled(profiles, rows=activity).T.tocsr(), INDEXED)
        matrices[f"authors by {name}"] = scaled(index, columns=1 / np.where(present, activity, 1))

    for name in ADDRESSES:
        # The product of two rows is the share that each has in the other's workplace: more in a small one.
        shares = row_shares(matrices[name])
        matrices[f"shares in {name}"] = scaled(
            shares, columns=1 / np.sqrt(shares.T @ paper_counts + SPARE_SIZE)
        )

    employers = row_shares(matrices["institutions"])
    sizes = employers.T @ paper_counts + SPARE_SIZE
    between = (employers.T @ recent_ties @ employers).tocsr()
    between.sort_indices()
    matrices |= {
        "employers": employers,
        "institution ties": _largest(scaled(between, rows=1 / sizes, columns=1 / sizes), PARTNERS),
        "institution steps": _largest(row_shares(between), PARTNERS),
        "co-authors' employers": _largest(
            scaled(row_shares(ties @ employers), columns=sizes**-0.5), PARTNERS
        ),
    }

    arrays: Arrays = {
        "activity": activity,
        "recent papers": recent_papers,
        "papers": paper_counts,
        "institution sizes": sizes,
        "traits": traits_of(papers, matrices),
        "width": np.array(max(max(matrix.shape) for matrix in matrices.values())),
    }
    for name, matrix in matrices.items():
        arrays[f"{name}.starts"] = matrix.indptr.astype(np.int32, copy=False)
        arrays[f"{name}.columns"] = matrix.indices.astype(np.int32, copy=False)
        arrays[f"{name}.values"] = matrix.data.astype(np.float32)
    return History(arrays)


def _workplaces(network: Network) -> csr_array:
    stays, authors = network.corpus.affiliations, network.corpus.author_count
    years, last_years = stays.year * (stays.year <= network.period.last), np.zeros(authors, stays.year.dtype)
    np.maximum.at(last_years, stays.author, years)
    kept = (years > 0) & (years == last_years[stays.author]) & (stays.institution != UNKNOWN)
    return coded(stays.author[kept], stays.institution[kept], np.ones(np.count_nonzero(kept)), authors)


def _profiles(network: Network, texts: Texts, papers: Papers, work: csr_array) -> dict[str, csr_array]:
    """Author x entry, in rows of length 1: the product of two rows is their cosine."""
    corpus, period = network.corpus, network.period
    authors = np.count_nonzero(np.diff(papers.written.indptr))

    def distinctive(terms: csr_array, rarity_power: float = 1) -> csr_array:
        uses = (work @ papers.shared_terms(terms)).sqrt()
        rarity = np.log((2 + authors) / (1 + np.bincount(uses.indices, minlength=uses.shape[1])))
        return unit_rows(_largest(scaled(uses, columns=rarity**rarity_power), PROFILE_SIZE))

    def addresses(codes: Ints) -> csr_array:
        stays = corpus.affiliations
        kept = period.holds(stays.year) & (codes != UNKNOWN) & (np.diff(work.indptr) > 0)[stays.author]
        weights = 0.5 ** (np.clip(papers.today - stays.year[kept], 0, OLDEST) / ADDRESS_HALF_LIFE)
        return unit_rows(
            _largest(coded(stays.author[kept], codes[kept], weights, work.shape[0]), PROFILE_SIZE)
        )

    placed = np.flatnonzero(corpus.venue != UNKNOWN)
    return {
        "topics": distinctive(hstack([texts.title_words, corpus.keywords], format="csr"), 1.5),
        "references": distinctive(texts.references),
        "venues": distinctive(coded(placed, corpus.venue[placed], np.ones(len(placed)), len(corpus.venue))),
        "institutions": addresses(corpus.affiliations.institution),
        "cities": addresses(corpus.affiliations.city),
        "countries": addresses(corpus.affiliations.country),
    }


def _largest(matrix: csr_array, count: int) -> csr_array:
    values = matrix.data.astype(np.float64)
    keep_largest(matrix.indptr.astype(np.int64), values, np.empty(count))
    return with_values(matrix, values)
