"""The years that a study takes: those asked for, or those that suit the loaded papers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from app.contracts.errors import RequestError
from app.core.evaluation.split import check_order
from app.core.layers.corpus import Period
from app.workspace.snapshot import Snapshot

TEST_YEARS = 5
DEFAULT_PERIODS = 3


def train_and_test(
    snapshot: Snapshot, train_years: str | None, test_years: str | None
) -> tuple[Period, Period]:
    """Years that are not given: the test takes the last third, up to five years, and training the rest."""
    loaded = snapshot.period()
    loaded = Period(loaded.first, snapshot.now_in(loaded))
    train, test = (snapshot.period(years) if years else None for years in (train_years, test_years))
    if not test:
        held_out = min(TEST_YEARS, max(1, (loaded.last - loaded.first + 1) // 3))
        first = train.last + 1 if train else loaded.last - held_out + 1
        test = Period(first, min(first + TEST_YEARS - 1, loaded.last))
    train = train or Period(loaded.first, test.first - 1)
    if train.first > train.last or test.first > test.last:
        raise RequestError(
            f"The study needs training years and later test years, and the papers span {loaded}. "
            "Leave years for both, or load more."
        )
    check_order(train, test)
    return train, test


def periods_of(snapshot: Snapshot, asked: Sequence[str]) -> list[Period]:
    """Those asked for, or up to three that divide the loaded papers about equally."""
    if asked:
        return [snapshot.period(years) for years in asked]
    now = snapshot.now_in(snapshot.period())
    years, papers = np.array(
        sorted(item for item in snapshot.totals.papers_by_year.items() if item[0] <= now)
    ).T
    shares, count = np.cumsum(papers) / papers.sum(), min(DEFAULT_PERIODS, len(years))
    starts = [0]
    for number in range(1, count):
        nearest = int(np.abs(shares - number / count).argmin()) + 1
        starts.append(min(max(nearest, starts[-1] + 1), len(years) - count + number))
    return [Period(int(years[start]), int(years[end - 1])) for start, end in pairwise([*starts, len(years)])]


def three_periods(snapshot: Snapshot, asked: Sequence[str]) -> list[Period]:
    periods = periods_of(snapshot, asked)
    if len(periods) < 3:
        advice = "Give three, as A-B,C-D,E-F" if asked else "Load papers from at least three years"
        raise RequestError(
            f"The classifiers need three periods or more, to learn from one step and be tested on the next. {advice}."
        )
    return periods
