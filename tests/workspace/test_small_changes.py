"""A merge or a hide reads no record, and gives what a rebuild from nothing gives."""

import shutil

import pytest
from polars.testing import assert_frame_equal

from loaders.ledger.folder import Ledger


def test_an_amended_graph_equals_a_rebuilt_one(on_each_store, monkeypatch):
    on_each_store.load_synthetic(200)
    with on_each_store.workspace() as workspace:
        snapshot = workspace.snapshot()
    a, hidden, *others = range(len(snapshot.authors))
    b = next(other for other in others if other not in snapshot.corpus.coauthors(a, 9999))
    a, b, hidden = snapshot.authors["id"].gather([a, b, hidden])
    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "read", lambda *_: pytest.fail("the records were read"))
        on_each_store.json("merge", a, b)
        on_each_store.json("hide", hidden)

    def from_the_store():
        shutil.rmtree(on_each_store.home / "cache")
        with on_each_store.workspace() as workspace:
            snapshot = workspace.snapshot()
        return snapshot.data_version, snapshot.totals, snapshot.tables

    *amended, tables = from_the_store()
    on_each_store.json("rebuild")
    *rebuilt, expected = from_the_store()
    assert amended == rebuilt
    for name, table in tables.items():
        assert_frame_equal(table, expected[name])
