"""The solver against brute force and against the plain linear programme."""

from itertools import combinations, product

import numpy as np
import pytest

from app.core.selection import pair_programme
from app.core.selection.assignment import Round, even_load


def every_assignment(round_):
    choices = []
    for allowed, fixed in zip(round_.allowed, round_.fixed, strict=True):
        free, places = np.flatnonzero(allowed & ~fixed), round_.per_proposal - fixed.sum()
        teams = [team for count in range(places + 1) for team in combinations(free, count)]
        choices.append([fixed | np.isin(np.arange(len(fixed)), team) for team in teams])
    pairs = np.array(list(product(*choices)))
    return pairs[(pairs.sum(axis=1) <= round_.capacity).all(axis=1)]


def merit(round_, pairs):
    """The aims in their order, for a stack of assignments."""
    sums, counts = (np.rint(1000 * round_.fit) * pairs).sum(axis=2), pairs.sum(axis=2)
    return np.column_stack(
        [
            counts.sum(axis=1),
            -(counts**2).sum(axis=1),
            (pairs & round_.earlier).sum(axis=(1, 2)),
            np.where(counts, sums / np.maximum(counts, 1), np.inf).min(axis=1),
            sums.sum(axis=1),
            -(pairs.sum(axis=1) ** 2).sum(axis=1),
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_small_rounds_equal_brute_force(seed, monkeypatch):
    monkeypatch.setattr(pair_programme, "PAIRS_ADDED", 1)
    random = np.random.default_rng(seed)
    shape = (4, 5)
    fixed = np.zeros(shape, bool)
    fixed[0, 0] = seed % 4 == 0
    round_ = Round(
        fit=(random.random(shape) * random.random(5)).round(1 if seed % 2 else 3),
        allowed=random.random(shape) < 0.8,
        fixed=fixed,
        earlier=(random.random(shape) < 0.3) & (seed % 3 == 0),
        per_proposal=2,
        capacity=random.integers(1, 4, 5),
    )
    found, possible = round_.solve(), every_assignment(round_)
    assert found.is_proven
    assert (possible == found.pairs).all(axis=(1, 2)).any()
    ours, merits = merit(round_, found.pairs[None])[0], merit(round_, possible)
    assert tuple(ours[:3]) == max(map(tuple, merits[:, :3]))
    # In a shortage, who goes short is settled first.
    same_places = (possible.sum(axis=2) == found.pairs.sum(axis=1)).all(axis=1)
    assert tuple(ours) == max(map(tuple, merits[same_places]))


def plain(fit, per_proposal, capacity):
    nothing = np.zeros(fit.shape, bool)
    return Round(fit, ~nothing, nothing, nothing, per_proposal, np.full(fit.shape[1], capacity))


def test_the_worst_served_proposal_comes_before_the_total():
    assert plain(np.array([[0.9, 0.5], [0.4, 0.1]]), 1, 1).solve().pairs.tolist() == [[0, 1], [1, 0]]


def test_a_round_that_is_too_large_to_search_whole_keeps_the_rules_and_its_bounds(monkeypatch):
    monkeypatch.setattr(pair_programme, "SEARCH_WIDTH", 200)
    random = np.random.default_rng(0)
    fit = (random.random((60, 3)) @ random.random((3, 30)) / 3).round(3)
    found = plain(fit, 3, 6).solve()
    assert (found.pairs.sum(axis=1) == 3).all() and (found.pairs.sum(axis=0) == 6).all()
    sums = (fit * found.pairs).sum(axis=1)
    assert 0.97 * found.worst_bound <= sums.min() / 3 <= found.worst_bound + 1e-9
    assert 0.99 * found.total_bound <= sums.sum() <= found.total_bound + 1e-9


def test_the_even_load_rises_only_as_far_as_conflicts_force_it():
    round_, everyone = plain(np.ones((6, 3)), 1, 0), np.ones(3, bool)
    assert even_load(round_, everyone) == 2
    round_.allowed[:4, 1:] = False
    assert even_load(round_, everyone) == 4
