"""The data folder survives damage, and shares its space with the user's own files."""

import errno
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cypher.atomic import replacing
from tests.product import Product, paper

FIRST = [
    paper("p1", 2001, ["ada", "bo"], keywords=["tides"]),
    paper("p2", 2002, ["bo", "cy"], keywords=["tides"]),
]
SECOND = [paper("p3", 2003, ["cy", "di"], references=["p1"])]
FORMAT_1 = Path(__file__).with_name("format-1")


def truncate(path):
    os.truncate(path, path.stat().st_size // 2)


def test_the_users_own_files_stay(product):
    names = ["cache/notes.txt", "cache/2024/a.csv", "graph/figure.png", "uploads/cv.xml", "jobs/old/job.json"]
    for name in names:
        (product.home / name).parent.mkdir(parents=True, exist_ok=True)
        (product.home / name).write_text("mine")
    product.load(FIRST)
    with product.client():
        product.json("remove", product.load(SECOND)["import_id"])
    assert [(product.home / name).read_text() for name in names] == ["mine"] * len(names)


def test_truncated_caches_and_a_truncated_graph_are_made_again(product):
    product.load(FIRST)
    expected = product.json("suggest", "ada")
    for damaged in ("cache/**/*.npz", "cache/**/*.arrow", "graph/*.lbug"):
        assert [truncate(path) for path in product.home.glob(damaged)]
        assert product.json("suggest", "ada") == expected


def test_a_graph_without_its_ledger_is_kept_and_can_be_recovered(on_each_store):
    shutil.copytree(FORMAT_1 / "ledger", on_each_store.home / "ledger")
    on_each_store.load(FIRST)
    on_each_store.json("hide", "cy")

    def facts():
        with on_each_store.workspace() as workspace:
            tables = workspace.snapshot().tables
        people = tables["Author"].select(
            "id", "name", "orcid", "hidden", "has_cv", "phd_year", "cv_institution"
        )
        links = ("AUTHORED", "CITES", "HAS_KEYWORD", "AFFILIATED_WITH", "SUPERVISED", "WORKS_IN")
        return people.rows(), {name: tables[name].drop("uncorrected", strict=False).rows() for name in links}

    expected = facts()
    assert expected[1]["SUPERVISED"]
    shutil.rmtree(on_each_store.home / "ledger")
    for change in (["hide", "ada"], ["load", on_each_store.file(SECOND)]):
        assert "collabcast recover" in on_each_store.refusal(*change)
    on_each_store.json("recover")
    assert facts() == expected
    assert on_each_store.load(SECOND)["records_new"] == 1
    assert "already holds a ledger" in on_each_store.refusal("recover")


def test_an_older_backup_does_not_replace_the_last_copy(product, tmp_path):
    product.load(FIRST)
    product.run("backup", tmp_path / "old.zip")
    product.load(SECOND)
    shutil.rmtree(product.home / "ledger")
    assert "collabcast recover" in product.refusal("restore", tmp_path / "old.zip")
    assert product.json("stats")["papers"] == 3


def test_a_damaged_import_replaces_no_backup_and_its_file_mends_it(product, tmp_path):
    archive, original = tmp_path / "ledger.zip", product.file(FIRST)
    version = product.json("load", original)["data_version"]
    product.run("backup", archive)
    whole = archive.read_bytes()
    truncate(next(product.home.glob("ledger/imports/*")))
    assert f"Loading {original.name} again mends it" in product.refusal("backup", archive)
    assert archive.read_bytes() == whole

    namesake = tmp_path / original.name
    namesake.write_bytes(product.file([*SECOND, paper("p4", 2004, ["di"])]).read_bytes())
    assert "cannot be read" in product.refusal("load", namesake)
    assert product.json("load", original)["data_version"] == version
    assert product.run("backup", archive).exit_code == 0


def test_a_file_that_is_now_read_otherwise_still_mends_its_import(product):
    original = product.file(FIRST)
    product.json("load", original)
    truncate(next(product.home.glob("ledger/imports/*")))
    original.write_bytes(product.file([one | {"abstract": "Read since."} for one in FIRST]).read_bytes())
    product.json("load", original)
    assert json.loads(product.run("export").stdout.splitlines()[0])["abstract"] == "Read since."


def test_a_killed_restore_leaves_no_copy(product, tmp_path):
    product.load(FIRST)
    product.run("backup", tmp_path / "ledger.zip")
    other = Product(tmp_path / "other")
    killed = (
        "import os, pathlib, app.cli.main; pathlib.Path.rename = lambda *_: os._exit(9); app.cli.main.main()"
    )
    command = [sys.executable, "-c", killed, "restore", tmp_path / "ledger.zip"]
    assert subprocess.run(command, env=other.process_environment).returncode == 9
    assert list(other.home.rglob("*.zst"))
    assert other.json("stats")["papers"] == 0
    assert not list(other.home.rglob("*.zst"))


def test_a_read_only_folder_answers_new_periods_and_is_backed_up(product, tmp_path):
    product.load(FIRST + SECOND)
    shutil.rmtree(product.home / "cache")
    for path in [product.home, *product.home.rglob("*")]:
        path.chmod(path.stat().st_mode & 0o555)
    # Root writes anywhere unless it gives that right up.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []

    def run(*arguments):
        command = [*as_user, sys.executable, "-c", "import app.cli.main; app.cli.main.main()", *arguments]
        return subprocess.run(command, env=product.process_environment, capture_output=True, text=True)

    answer = run("suggest", "ada", "--years", "2001-2002", "--json")
    assert json.loads(answer.stdout)["suggestions"][0]["author"]["id"] == "cy", answer.stderr
    assert run("backup", tmp_path / "ledger.zip").returncode == 0
    assert not (product.home / "cache").exists()


def test_a_small_graph_needs_little_address_space(product):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (3_500_000_000, 3_500_000_000))

    output, errors = product.spawn("load", product.file(FIRST), "--json", preexec_fn=limit).communicate()
    assert json.loads(output).get("papers") == 2, errors


def test_replacing_waits_for_a_reader_as_windows_requires(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with replacing(tmp_path / "file") as draft:
        draft.write_text("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


@pytest.mark.parametrize(("stray", "period"), [(2102, "2001-2003"), (2020, "2001-2020")])
def test_one_stray_year_is_not_now(product, stray, period):
    from app.features.imports.use_cases import load_entries
    from loaders.records import Mention, Record

    years = [2001, 2002, 2003] * 40 + [stray]
    records = [
        Record(f"p{n}", "native", year, authors=(Mention("Ada", "ada"),)) for n, year in enumerate(years)
    ]
    with product.workspace() as workspace:
        load_entries(workspace, records, ["years"])
        snapshot = workspace.snapshot()
    assert (snapshot.latest_year, snapshot.now_in(snapshot.period()), str(snapshot.period())) == (
        2003,
        2003,
        period,
    )
