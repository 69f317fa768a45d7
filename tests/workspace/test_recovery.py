"""Nothing acknowledged is lost, and whatever was cut off is finished by the next command."""

import json
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.product import paper

FIRST = [paper("p1", 2001, ["ada", "bo"], keywords=["tides"])]
SECOND = [paper("p2", 2002, ["bo", "cy"], references=["p1"], keywords=["reefs"])]
# Loads a file, and dies without warning the first time that it reports a stage.
KILLED_LOAD = """
import os, sys
from app.features.imports.use_cases import load
from app.features.imports.models import LoadRequest
from app.workspace.settings import Settings
from app.workspace.workspace import Workspace

def progress(stage, done, total):
    if stage.startswith(tuple(sys.argv[2:])):
        os._exit(9)

load(Workspace(Settings(), progress), LoadRequest(paths=[sys.argv[1]]))
"""


def paper_ids(product):
    return [json.loads(line)["id"] for line in product.run("export").stdout.splitlines()]


@pytest.mark.parametrize(
    ("stages", "kept"),
    [(["Saving the ledger"], ["p1"]), (["Writing the graph", "Writing CITES"], ["p1", "p2"])],
)
def test_a_killed_load_counts_wholly_or_not_at_all(on_each_store, stages, kept):
    on_each_store.load(FIRST)
    command = [sys.executable, "-c", KILLED_LOAD, on_each_store.file(SECOND), *stages]
    assert subprocess.run(command, env=on_each_store.process_environment).returncode == 9
    assert paper_ids(on_each_store) == kept
    assert on_each_store.load(SECOND)["citations"] == 1


def test_two_loads_at_once_both_count(on_each_store):
    loads = [on_each_store.spawn("load", on_each_store.file(papers)) for papers in (FIRST, SECOND)]
    assert [load.communicate()[1] for load in loads] == ["", ""]
    assert paper_ids(on_each_store) == ["p1", "p2"]


@pytest.mark.parametrize(("bytes_allowed", "kept"), [(20, ["p1"]), (20_000, ["p1", "p2"])])
def test_a_write_that_finds_no_room_says_so_and_loses_nothing(product, bytes_allowed, kept):
    product.load(FIRST)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (bytes_allowed, bytes_allowed))

    message = product.spawn("load", product.file(SECOND), preexec_fn=limit).communicate()[1]
    assert "disk space" in message
    assert "Traceback" not in message
    assert paper_ids(product) == kept


def test_a_backup_restores_into_an_empty_folder_only(on_each_store, tmp_path):
    archive = tmp_path / "ledger.zip"
    version = on_each_store.load(FIRST)["data_version"]
    assert on_each_store.run("backup", archive).exit_code == 0
    on_each_store.load(SECOND)
    assert "already holds a ledger" in on_each_store.refusal("restore", archive)
    shutil.rmtree(on_each_store.home)
    assert "not a whole backup" in on_each_store.refusal("restore", on_each_store.file(FIRST))
    assert on_each_store.json("restore", archive)["data_version"] == version
    assert paper_ids(on_each_store) == ["p1"]


def test_a_newer_format_is_refused_untouched(product):
    product.load(FIRST)
    manifest = product.home / "ledger/ledger.json"
    manifest.write_text('{"format": 99, "imports": "laid out some other way"}')
    for arguments in (["stats"], ["load", product.file(SECOND)]):
        assert "format version 99" in product.refusal(*arguments)
    assert "some other way" in manifest.read_text()


@pytest.mark.parametrize("damaged", ["ledger.json", "imports/*"])
def test_a_damaged_ledger_is_never_taken_for_an_empty_one(product, damaged):
    product.load(FIRST)
    next((product.home / "ledger").glob(damaged)).write_bytes(b"")
    assert "Restore the ledger from a backup" in product.refusal("load", product.file(SECOND))


def assert_holds(found, stored):
    """Every field that was stored is still there, beside any new ones."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(found[name], value)
    elif isinstance(stored, list):
        for one, value in zip(found, stored, strict=True):
            assert_holds(one, value)
    else:
        assert found == stored


@pytest.mark.parametrize("as_backup", [False, True])
def test_a_ledger_of_format_1_opens_whole(product, as_backup):
    stored = Path(__file__).with_name("format-1")
    if as_backup:
        product.json("restore", shutil.make_archive(product.folder / "backup", "zip", stored / "ledger"))
    else:
        shutil.copytree(stored / "ledger", product.home / "ledger")
    exported = [json.loads(line) for line in product.run("export").stdout.splitlines()]
    # Merged people now take the name of the one whose id they keep.
    expected = (stored / "export.json").read_text(encoding="utf-8").replace("Bob2", "Bob")
    assert_holds(exported, json.loads(expected))
    assert json.loads((product.home / "ledger/ledger.json").read_bytes())["format"] == 2
