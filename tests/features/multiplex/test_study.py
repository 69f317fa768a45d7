"""The study as its users run it."""

import csv
import json

import numpy as np
import pytest

from app.contracts.methods import MethodName
from app.core.scores.registry import METHODS
from app.workspace.scoring import scorer_of
from tests.product import finished, paper

YEARS = ("--train", "2005-2018", "--test", "2019-2024")


def test_tables_and_top_tens_equal_an_independent_implementation(test_data, on_each_store):
    expected = json.loads((test_data / "expected/vis-tokens.json").read_text())
    on_each_store.json("load", test_data / "expected/vis-tokens.jsonl.gz")
    for name, table in expected["evaluate"].items():
        years = ("--train", expected["train"], "--test", expected["test"])
        found = on_each_store.json("evaluate", *years, "--k-min", name.removeprefix("k_min="))
        for method, metrics in table.pop("methods").items():
            ours = {metric: found["methods"][method][metric] for metric in metrics}
            assert ours == pytest.approx(metrics, abs=1e-6), method
        assert {count: found[count] for count in table} == table

    for author, listed in expected["suggest_maa_top10"].items():
        answer = on_each_store.json("suggest", author, "--method", "maa", "--years", expected["train"])
        found = {one["author"]["id"]: one["score"] for one in answer["suggestions"]}
        assert found == pytest.approx({one["id"]: one["score"] for one in listed}, rel=1e-9)


def test_requests_name_every_method():
    assert list(MethodName.__args__) == [*METHODS, "ranker"]


def test_the_study_writes_every_table_and_figure(demo, tmp_path):
    study = demo.json("study", "--step", 0.25, "--k-min", 3, "--k-min", 99, "--output", tmp_path)
    [core] = study["cores"]
    assert (core["evaluation"]["train"], core["evaluation"]["test"]) == ("2005-2019", "2020-2024")
    assert "no results for a Core of 99+ co-authors" in study["notes"][0]
    assert core["sweep"]["default"]["auc"] == core["evaluation"]["methods"]["maa"]["auc"]

    figures = ["k3-roc-multiplex", "k3-roc-direct", "k3-eta-auc", "k3-eta-precision", "k3-triads"]
    for figure in [*figures, "window-size", "window-giant", "top-keywords"]:
        assert (tmp_path / f"{figure}.png").read_bytes().startswith(b"\x89PNG")
        assert "<svg" in (tmp_path / f"{figure}.svg").read_text(encoding="utf-8")
    with (tmp_path / "k3-methods.csv").open(encoding="utf-8-sig") as file:
        assert [row["method"] for row in csv.DictReader(file)] == list(METHODS)
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert report.count('src="data:') == len(list(tmp_path.glob("*.svg")))


def test_a_tuned_eta_comes_from_the_training_years_and_serves_suggest(demo):
    sweep = demo.json("sweep", *YEARS, "--step", 0.25, "--layers", "c,k,i", "--objective", "auc")
    tuning = sweep["tuning"]
    assert (tuning["train"], tuning["test"], len(sweep["points"])) == ("2005-2012", "2013-2018", 15)
    years = ("--train", tuning["train"], "--test", tuning["test"])
    earlier = demo.json("sweep", *years, "--step", 0.25, "--layers", "c,k,i", "--no-tune")
    assert tuning["earlier"] == max(earlier["points"], key=lambda point: point["auc"])

    later = demo.json("evaluate", *YEARS, "--method", "MAA,aa_c", "--eta", tuning["eta"])
    assert list(later["methods"]) == ["maa", "aa_c"]
    assert later["methods"]["maa"]["auc"] == tuning["later"]["auc"]
    assert demo.json("suggest", "r1", "--method", "maa", "--eta", tuning["eta"])["suggestions"]


def test_an_evaluation_job_gives_what_the_command_does(demo, demo_client):
    request = {"train": "2005-2018", "test": "2019-2024", "methods": ["mc"]}
    job = finished(demo_client, demo_client.post("/api/v1/evaluate", json=request))
    assert job["result"] == demo.json("evaluate", *YEARS, "--method", "mc")


@pytest.mark.parametrize(
    ("route", "change", "advice"),
    [
        ("evaluate", {"test": "2018-2024"}, "Start the test years after"),
        ("evaluate", {"eta": "c=2"}, "sum to 1"),
        ("sweep", {"step": 0.3}, "does not divide 1"),
        ("sweep", {"layers": "c,x"}, "Name two or more of"),
        ("study", {"train": "1900-1950"}, "Choose years within 2005-2024"),
        ("study", {"train": "2005-2024", "test": None}, "Leave years for both"),
    ],
)
def test_a_request_that_cannot_work_starts_no_job(demo_client, route, change, advice):
    response = demo_client.post(f"/api/v1/{route}", json={"train": "2005-2018", "test": "2019-2024"} | change)
    assert response.status_code == 422
    assert advice in response.json()["detail"]


def test_venues_team_size_and_missing_layers(product):
    product.load(
        [
            paper("1", 2000, ["ada", "bo"], venue="Letters"),
            paper("2", 2000, ["bo", "cy"], venue="LETTERS"),
            paper("3", 2000, ["di", "ed"], venue="Letters"),
            paper("4", 2000, ["ada", "ed", "flo"], venue="Review"),
            paper("5", 2001, ["ada", "cy"], venue="Letters"),
            paper("6", 2001, ["di", "ed"], venue="Letters"),
        ]
    )
    split = ("--train", 2000, "--test", 2001, "--k-min", 1)
    whole = product.json("evaluate", *split)
    assert (whole["authors"], whole["candidate_pairs"], whole["methods"]["aa_k"]["auc"]) == (6, 4, 0.5)
    assert "The keyword layer has no links in 2000" in whole["notes"][1]
    for option in (("--venue", "letters"), ("--max-team-size", 2)):
        narrowed = product.json("evaluate", *split, *option)
        assert (narrowed["authors"], narrowed["candidate_pairs"]) == (5, 5)
        assert narrowed["methods"]["maa"]["precision"] == 1
    assert "could not be tuned" in product.json("sweep", *split, "--step", 1)["notes"][-1]

    prepared = product.json("prepare", "--max-team-size", 2)
    assert (prepared["papers"], prepared["papers_too_large"]) == (5, 1)
    assert prepared["top_venues"] == [{"name": "Letters", "papers": 5}]
    assert prepared["recommended"]["giant_component"] == 3

    assert "such as: Letters" in product.refusal("evaluate", *split, "--venue", "Leters")
    assert "needs papers with keywords" in product.refusal("evaluate", *split, "--method", "aa_k")
    assert "another η" in product.refusal("evaluate", *split, "--eta", "i=1")
    assert "Ask for fewer co-authors" in product.refusal("evaluate", *split[:4])


def test_keyword_degrees_are_counted_once_for_a_data_version(demo, monkeypatch):
    def scores():
        with demo.workspace() as workspace:
            snapshot = workspace.snapshot()
            return scorer_of(snapshot, "maa", snapshot.period()).against(0, np.arange(1, 800))

    first = scores()
    monkeypatch.delattr("app.core.kernels.loops.count_neighbours")
    np.testing.assert_array_equal(scores(), first)
