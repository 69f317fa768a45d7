from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from app.services.errors import BusyError
from app.services.kept import kept_arrays
from app.services.memo import PeriodMemo


def test_the_least_recently_used_period_makes_room():
    memo, built = PeriodMemo(periods=2, values_per_period=4), []
    for period in "abacab":
        memo.get(period, "layers", lambda period=period: built.append(period))
    assert built == ["a", "b", "c", "b"]


def test_one_period_too_many_is_refused_while_the_others_are_built():
    memo, started, release = PeriodMemo(periods=1, values_per_period=4), Event(), Event()

    def slow():
        started.set()
        return release.wait()

    with ThreadPoolExecutor() as pool:
        building = pool.submit(memo.get, "a", "layers", slow)
        started.wait()
        try:
            with pytest.raises(BusyError):
                memo.get("b", "layers", list)
        finally:
            release.set()
    assert building.result()
    assert memo.get("b", "layers", list) == []


def test_kept_arrays_are_computed_once_and_bounded_in_number(tmp_path):
    assert kept_arrays(tmp_path / "a.npz", lambda: {"x": np.arange(2)}, 2)["x"].tolist() == [0, 1]
    assert kept_arrays(tmp_path / "a.npz", pytest.fail, 2)["x"].tolist() == [0, 1]
    for name in "bcd":
        kept_arrays(tmp_path / f"{name}.npz", lambda: {"x": np.arange(2)}, 2)
    assert len(list(tmp_path.glob("*.npz"))) == 2
