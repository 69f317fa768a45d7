from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from app.contracts.errors import BusyError
from app.workspace.caches import PeriodCache
from app.workspace.disk_cache import cached_arrays


def test_the_least_recently_used_period_makes_room():
    cache, built = PeriodCache(periods=2), []
    for period in "abacab":
        cache.get(period, "layers", lambda period=period: built.append(period))
    assert built == ["a", "b", "c", "b"]


def test_one_period_too_many_is_refused_while_the_others_are_built():
    cache, started, release = PeriodCache(periods=1), Event(), Event()

    def slow():
        started.set()
        return release.wait()

    with ThreadPoolExecutor() as pool:
        building = pool.submit(cache.get, "a", "layers", slow)
        started.wait()
        try:
            with pytest.raises(BusyError):
                cache.get("b", "layers", list)
        finally:
            release.set()
    assert building.result()
    assert cache.get("b", "layers", list) == []


def test_cached_arrays_are_computed_once_and_bounded_in_number(tmp_path):
    assert cached_arrays(tmp_path / "a.npz", lambda: {"x": np.arange(2)}, 2)["x"].tolist() == [0, 1]
    assert cached_arrays(tmp_path / "a.npz", pytest.fail, 2)["x"].tolist() == [0, 1]
    for name in "bcd":
        cached_arrays(tmp_path / f"{name}.npz", lambda: {"x": np.arange(2)}, 2)
    assert len(list(tmp_path.glob("*.npz"))) == 2
