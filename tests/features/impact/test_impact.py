import json
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from app.core.layers.corpus import Period
from benchmarks.impact import placebo_estimates
from tests.product import Product, finished, paper

YEARS = ("--train", "2005-2019", "--test", "2020-2024")


@pytest.fixture(scope="module")
def records(demo):
    return [json.loads(line) for line in demo.run("export").stdout.splitlines()]


@pytest.fixture(scope="module")
def cohort(records):
    recent = sorted(
        {one["id"] for record in records if record["year"] in (2018, 2019) for one in record["authors"]}
    )
    return np.random.default_rng(0).choice(recent, 60, replace=False).tolist()


def joint_papers(records):
    found = defaultdict(list)
    for record in records:
        for pair in combinations(sorted(one["id"] for one in record["authors"]), 2):
            found[pair].append(record)
    return found


def test_the_ties_equal_a_plain_recount(demo, records, cohort, listing):
    found = demo.json("impact", "--cohort", listing("cohort.txt", *cohort), *YEARS)
    known = {one["id"] for record in records if record["year"] <= 2019 for one in record["authors"]}
    new = {
        pair: papers
        for pair, papers in joint_papers(records).items()
        if set(pair) & set(cohort) and min(one["year"] for one in papers) >= 2020
    }
    compared = {
        pair: {one["id"] for one in papers}
        for pair, papers in new.items()
        if set(pair) <= known and any(len(one["authors"]) <= 10 for one in papers)
    }
    listed = {tuple(sorted((one["a"]["id"], one["b"]["id"]))): one["papers"] for one in found["pairs"]}
    assert {pair: {one["id"] for one in papers} for pair, papers in listed.items()} == compared
    assert (found["observed"], found["other_ties"]) == (len(compared), len(new) - len(compared))
    among, others, *distances = found["kinds"]
    assert among["observed"] == sum(set(pair) <= set(cohort) for pair in compared)
    for parts in ([among, others], distances):
        for figure in ("observed", "expected"):
            assert sum(part[figure] for part in parts) == pytest.approx(found[figure])
    assert found["low"] < 1 < found["high"] and found["ratio"] == pytest.approx(
        found["observed"] / found["expected"]
    )


def test_planted_ties_are_found_but_one_paper_of_as_many_is_not(records, cohort, listing, tmp_path):
    names = {one["id"]: one["name"] for record in records for one in record["authors"]}
    known = joint_papers(records)
    strangers = [pair for pair in combinations(sorted(cohort), 2) if pair not in known]
    pairs = np.random.default_rng(1).permutation(strangers)[:150].tolist()

    def with_teams(name, teams):
        product = Product(tmp_path / name)
        bylines = ([{"id": one, "name": names[one]} for one in team] for team in teams)
        product.load(
            [*records, *(paper(f"new{number}", 2022, byline) for number, byline in enumerate(bylines))]
        )
        return product.json("impact", "--cohort", listing("cohort.txt", *cohort), *YEARS)

    planted, one_paper = with_teams("planted", pairs), with_teams("one", [cohort[:10]])
    assert planted["low"] > 1 and planted["kinds"][0]["low"] > 3
    assert one_paper["kinds"][0]["ratio"] > 2 and one_paper["kinds"][0]["low"] < 1 and one_paper["low"] < 1


def test_placebo_intervals_hold_one(demo):
    with demo.workspace() as workspace:
        found = list(placebo_estimates(workspace.snapshot(), Period(2005, 2019), Period(2020, 2024), 15))
    assert len(found) >= 25
    assert np.mean([whole.low <= 1 <= whole.high for _, whole, _ in found]) >= 0.9


def test_too_small_a_cohort_gets_a_message(demo, cohort, listing):
    refusal = demo.refusal("impact", "--cohort", listing("few.txt", *cohort[:4]), *YEARS)
    assert "Too small a cohort: 4 of its people" in refusal


def test_the_job_says_who_was_not_counted_and_writes_one_report(demo, demo_client, records, cohort, listing):
    first_years = {
        one["id"]: record["year"]
        for record in sorted(records, key=lambda r: -r["year"])
        for one in record["authors"]
    }
    newcomer = min(one for one, year in first_years.items() if year > 2019)
    entries = [*cohort, cohort[0], "Zzyzx, Quentin", newcomer]
    body = {"cohort": entries, "train": "2005-2019", "test": "2020-2024"}
    job = finished(demo_client, demo_client.post("/api/v1/impact", json=body))
    result = job["result"]
    assert result["people"] == 60
    assert [one["entry"] for one in result["left_out"]] == ["Zzyzx, Quentin", newcomer]
    by_command = demo.json("impact", "--cohort", listing("cohort.txt", *entries), *YEARS)
    assert result | {"provenance": None} == by_command | {"provenance": None}
    report = demo_client.get(f"{job['url']}/files/report.html").text
    assert "selection can still explain a difference" in report and "before the start" in report
