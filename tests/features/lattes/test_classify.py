import csv
from itertools import compress
from random import Random

import pytest

from app.core.classification.judging import judge
from app.core.progress import silent
from app.features.lattes.designs import design_of
from app.features.lattes.models.classification import Classification, ClassifyRequest
from tests.product import Product, finished, paper

PERIODS = ("--periods", "2000-2003,2004-2006,2007-2009")
DEMO_PERIODS = ("--periods", "2005-2012,2013-2018,2019-2024")
CLASSIFIERS = ["logistic_regression", "knn", "naive_bayes", "random_forest", "svm"]
QUICK = ("--classifier", "svm")


def papers_of(years, seed, people=60, town=""):
    """Even numbers work in Brazil and odd ones in Portugal; each paper cites the one before."""
    random = Random(seed)

    def author(number):
        place = {"name": f"Institute {town}{number % 6}", "city": f"{town}City {number % 4}"}
        place |= {"country": "PT"} if number % 2 else {"country": "BR", "state": "SP"}
        return {"id": f"a{number}", "name": f"Person {number}", "affiliations": [place]}

    return [
        paper(
            f"p{year}-{at}",
            year,
            [author((lead + step) % people) for step in random.sample(range(14), 3)],
            keywords=[f"topic {town}{lead // 6}"],
            references=[f"p{year - 1}-{at}"],
        )
        for year in years
        for at, lead in enumerate(random.choices(range(people), k=18))
    ]


HISTORY = papers_of(range(2000, 2007), 0)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("small"))
    product.load(HISTORY + papers_of(range(2007, 2010), 1))
    return product


def pair_rows(product, *options):
    table = product.json("pair-table", *PERIODS, *options)
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def test_the_command_and_the_job_give_the_same_figures_under_both_protocols(demo, demo_client):
    found = demo.json("classify", *DEMO_PERIODS, "--max-pairs", 5000)
    for protocol in ("study", "forward"):
        assert list(found[protocol]) == CLASSIFIERS
        for result in found[protocol].values():
            assert all(0 < result[metric] < 1 for metric in ("precision", "recall", "f1"))
            assert result["auc"] > 0.6
    study, forward = found["protocols"]["study"], found["protocols"]["forward"]
    assert study["base_rate"] == pytest.approx(0.5, abs=0.01) and forward["base_rate"] < 0.02
    assert forward["sampled"] and any("reweighted" in note for note in found["notes"])

    request = {"periods": DEMO_PERIODS[1], "max_pairs": 5000}
    job = finished(demo_client, demo_client.post("/api/v1/classify", json=request))
    assert job["result"] == found
    assert {"roc-study.svg", "roc-forward.png", "importance.svg", "classifiers.csv"} <= set(job["files"])


def test_the_chart_shows_the_predicted_pairs_that_came_true_and_every_term_is_explained(small):
    found = Classification(**small.json("classify", *PERIODS, "--classifier", "naive_bayes"))
    study, [chart, *_] = found.study["naive_bayes"], found.charts()
    assert chart.series["study protocol"] == [study.came_true] != [study.precision]
    assert chart.series["forward protocol"] == [found.forward["naive_bayes"].precision]

    shown = small.run("classify", *PERIODS, "--classifier", "naive_bayes").stdout
    assert "naive_bayes" not in shown
    for words in ("Naive Bayes", "0.5 is guessing", "harmonic mean", "Counts co-authors in common"):
        assert words in shown


def forward_margins(product, **population):
    """What a classifier fitted under forward says of each test pair, and the pairs that came true."""
    request = ClassifyRequest(periods=PERIODS[1], multiplex=True, **population)
    with product.workspace() as workspace:
        snapshot = workspace.snapshot()
        design, _ = design_of(snapshot, request, request, "forward")
    pairs = list(map(tuple, snapshot.authors["id"].to_numpy()[design.test.authors]))
    margins = judge(design, ["svm"], 0, silent, "")["svm"].margins
    return dict(zip(pairs, margins, strict=True)), set(compress(pairs, design.test.labels))


def test_nothing_of_the_label_period_reaches_a_forward_pair_but_its_label(small, product):
    # Another future: other teams, newcomers, other topics and citations, and everyone has moved.
    product.load(HISTORY + papers_of(range(2007, 2010), 2, people=90, town="New "))
    for population in ({}, {"country": ["BR"]}):
        (margins, links), (again, other_links) = (
            forward_margins(one, **population) for one in (small, product)
        )
        assert links != other_links
        assert len(set(margins.values())) > 100 and again == pytest.approx(margins, abs=1e-9)


def test_the_pair_table_holds_the_pairs_that_classify_uses(small, tmp_path):
    assert small.run("pair-table", *PERIODS, "--output", tmp_path / "pairs.csv").exit_code == 0
    with (tmp_path / "pairs.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    sizes = small.json("classify", *PERIODS, *QUICK)["protocols"]["study"]
    assert [sum(row["split"] == split for row in rows) for split in ("train", "test")] == [
        sizes["train_pairs"],
        sizes["test_pairs"],
    ]
    for row in (row for row in rows if row["feature_period"] == "2000-2003"):
        years = [
            one["year"]
            for one in HISTORY
            if {row["id_u"], row["id_v"]} <= {who["id"] for who in one["authors"]}
        ]
        assert float(row["weight"]) == sum(year <= 2003 for year in years)
        assert int(row["linked"]) == any(year > 2003 for year in years)
        assert row["city_u"] == f"City {int(row['id_u'][1:]) % 4}"


def test_two_populations_side_by_side_equal_each_alone(small):
    both = small.json("classify", *PERIODS, *QUICK, "--country", "Brazil", "--versus-country", "PT")
    alone = small.json("classify", *PERIODS, *QUICK, "--country", "PT")
    assert both["versus"] == {key: alone[key] for key in both["versus"]}
    assert both["study"] != alone["study"]
    assert {step["researchers"] for step in both["protocols"]["study"]["steps"]} == {30}


def test_a_list_is_a_roster_and_its_strangers_are_named(small, tmp_path):
    (tmp_path / "roster.txt").write_text(
        "\n".join([*(f"a{number}" for number in range(40)), "Nobody, Known"])
    )
    shown = small.run("classify", *PERIODS, *QUICK, "--only", tmp_path / "roster.txt").stdout
    assert "Nobody, Known" in shown and "780" in shown  # the pairs of 40 people


def test_leaving_someone_out_fixes_no_roster(small, tmp_path):
    (tmp_path / "out.txt").write_text("a1\n")
    everyone, rest = (
        small.json("classify", *PERIODS, *QUICK, *options)["protocols"]["forward"]["steps"]
        for options in ((), ("--exclude", tmp_path / "out.txt"))
    )
    assert [step["researchers"] for step in rest] == [step["researchers"] - 1 for step in everyone]


def test_a_hidden_person_is_in_no_list(product):
    product.load(HISTORY + papers_of(range(2007, 2010), 1))
    product.json("hide", "a7")
    assert not any("a7" in (row["id_u"], row["id_v"]) for row in pair_rows(product))
    drawn = product.json("networks")["populations"][0]["drawn"]
    assert {one["id"] for one in drawn} == {f"a{number}" for number in range(60)} - {"a7"}


def test_periods_default_to_thirds_of_the_papers_and_may_be_typed_loosely(small):
    assert small.json("classify", *QUICK)["periods"] == ["2000-2002", "2003-2006", "2007-2009"]
    typed = small.json("classify", *QUICK, "--periods", "2000 – 2003; 2004-2006 2007-2008, 2009,")
    assert typed["periods"] == ["2000-2003", "2004-2006", "2007-2008", "2009-2009"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--periods", "2000-2003,2004-2009"), "three periods"),
        (("--periods", "2000-2004,2004-2006,2007-2009"), "2004-2006 must start after 2000-2004"),
        (("--periods", "2000-2003,2004-2009,2030-2031"), "No paper is from 2030-2031"),
        (("--periods", "early,middle,late"), "2010-2015"),
        (("--area", "Biology"), "no knowledge areas"),
        (("--country", "PT", "--state", "SP"), "No one passes"),
        (("--classifier", "oracle"), "random_forest"),
    ],
)
def test_refusals_name_their_cause(small, options, reason):
    assert reason in small.refusal("classify", *options)


def test_a_job_that_cannot_run_is_refused_at_once(demo_client):
    for route in ("classify", "pair-table", "networks"):
        assert demo_client.post(f"/api/v1/{route}", json={"periods": ["1900-1910"]}).status_code == 422


def test_the_lattes_samples_run_or_are_refused_for_too_few_pairs(real_corpus):
    lattes, periods = real_corpus("samples/lattes"), ("--periods", "1960-2000,2001-2010,2011-2019")
    found = lattes.json("classify", *periods, *QUICK)
    assert found["study"]["svm"]["auc"] > 0.7
    assert "too few pairs" in lattes.refusal("classify", *periods, "--cv-owners", "--phd")
