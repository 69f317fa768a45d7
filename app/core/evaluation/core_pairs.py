"""Ranks every candidate pair of a split by each score, a block at a time. Nothing is sampled."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.evaluation.metrics import Bins, Ranking
from app.core.evaluation.split import Split
from app.core.mapping import BlockMap, thread_map
from app.core.progress import Progress, silent
from app.core.scores.direct import Random
from app.core.scores.registry import Scorer, Triadic
from app.core.scores.triadic import Triad

Job = TypeVar("Job")


class Table(NamedTuple):
    """What every block of an evaluation reads."""

    split: Split
    scorers: Sequence[Scorer]
    bins: Sequence[Bins]


def count_block(table: Table, start: int) -> list[Ints]:
    """For each scorer, one block's negatives by bin."""
    block, no_negatives = table.split.block(start)
    counts: list[Ints] = []
    for scorer, bins in zip(table.scorers, table.bins, strict=True):
        scores = np.ascontiguousarray(scorer.block(block))
        counts.append(bins.count(scores) - bins.count(scores.take(no_negatives)))
    return counts


def rank_blocks(
    count: Callable[[Job, int], list[Ints]],
    job: Job,
    split: Split,
    bins: Sequence[Bins],
    block_map: BlockMap,
    advance: Callable[[int], None],
) -> list[Ranking]:
    """Add up the counts of all blocks. `advance` hears how many are done."""
    totals = [each.count(np.zeros(0)) for each in bins]
    advance(0)
    for done, counts in enumerate(block_map(count, job, split.block_starts), 1):
        for total, part in zip(totals, counts, strict=True):
            total += part
        advance(done)
    return [each.ranking(total, split.negative_count) for each, total in zip(bins, totals, strict=True)]


def _bins(split: Split, scorer: Scorer) -> Bins:
    return Bins(scorer.pairs(*split.new_links))


def evaluate(
    split: Split, scorers: Mapping[str, Scorer], block_map: BlockMap = thread_map, progress: Progress = silent
) -> dict[str, Ranking]:
    """The random baseline is given its expected result, in which all pairs tie, and not one lucky draw."""
    informed = {method: scorer for method, scorer in scorers.items() if not isinstance(scorer, Random)}
    progress("Scoring the new links", 0, 0)
    bins = list(thread_map(_bins, split, list(informed.values())))
    found = rank_blocks(
        count_block,
        Table(split, list(informed.values()), bins),
        split,
        bins,
        block_map,
        lambda done: progress("Scoring every candidate pair", done, len(split.block_starts)),
    )
    rankings = dict(zip(informed, found, strict=True))
    all_tied = Ranking(np.array([split.new_link_count]), np.array([split.negative_count]), zero_bin=0)
    return {method: rankings.get(method, all_tied) for method in scorers}


def unordered(parts: Mapping[Triad, Floats]) -> dict[Triad, Floats]:
    """Parts of a score with each type of triad and its mirror image as one."""
    joined: dict[Triad, Floats] = {}
    for (left, right), part in parts.items():
        if (right, left) in joined:
            joined[right, left] = joined[right, left] + part
        else:
            joined[left, right] = part
    return joined


class TriadShare(NamedTuple):
    of_score: float  # of the new links' total score
    of_links: float  # new links that close at least one such triad


def triad_shares(split: Split, scorer: Triadic) -> dict[Triad, TriadShare]:
    parts = unordered(scorer.triads(*split.new_links))
    total = sum(part.sum() for part in parts.values()) or 1
    return {
        triad: TriadShare(float(part.sum() / total), float(np.mean(part > 0)))
        for triad, part in parts.items()
    }
