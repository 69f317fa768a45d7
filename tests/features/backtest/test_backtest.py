"""The ranker and the back-test, as users meet them."""

import json
import shutil
from dataclasses import astuple

import numpy as np
import pytest

from app.core.layers.corpus import Period
from app.core.ranker.fitting import Validation
from app.workspace.ranker import choose_method, default_method, ranker_scorer
from app.workspace.texts import texts_of
from app.workspace.training import training_corpus
from tests.product import finished, paper
from tests.recount import Recount

SPLIT = ("--train", "2005-2019", "--test", "2020-2024")
TRAIN = Period(2005, 2019)


@pytest.fixture(scope="module")
def result(demo):
    return demo.json("backtest", *SPLIT)


def test_the_ranker_beats_the_baselines_and_the_parts_add_up(result):
    methods = result["methods"]
    assert list(methods) == ["ranker", "maa", "aa_c", "popularity", "random"]
    assert methods["ranker"]["hits"] > 2 * max(methods["popularity"]["hits"], methods["random"]["hits"])
    for one in methods.values():
        assert one["precision"] == pytest.approx(one["hits"] / (10 * result["askers"]))
        assert one["recall"] == pytest.approx(one["hits"] / result["new_links"])
        assert one["hits_interval"][0] <= one["hits"] <= one["hits_interval"][1]
        for parts in (one["by_career_stage"], one["by_institution"]):
            assert sum(part["hits"] for part in parts.values()) == one["hits"]
            assert sum(part["new_links"] for part in parts.values()) == result["new_links"]
    assert result["ranker"]["candidate_recall"] >= methods["ranker"]["recall"]


def test_stated_chances_are_near_what_happened(result):
    bins = result["ranker"]["reliability"]
    stated, happened = (sum(one["suggestions"] * one[key] for one in bins) for key in ("stated", "happened"))
    assert 0.6 < stated / happened < 1.6


def test_rest_gives_what_the_command_does(demo_client, result):
    started = demo_client.post("/api/v1/backtest", json={"train": "2005-2019", "test": "2020-2024"})
    assert finished(demo_client, started)["result"] == result
    assert (
        demo_client.post("/api/v1/backtest", json={"train": "2010-2020", "test": "2020"}).status_code == 422
    )


def test_later_papers_change_no_feature_and_no_suggestion(demo, product):
    records = map(json.loads, demo.run("export").stdout.splitlines())
    everything = type(product)(product.folder / "everything")
    everything.load(records := list(records))
    product.load([record for record in records if record["year"] <= TRAIN.last])
    with everything.workspace() as whole, product.workspace() as cut:
        ids = cut.snapshot().authors["id"].to_list()
        seen = []
        for snapshot in (whole.snapshot(), cut.snapshot()):
            ranker, all_ids = ranker_scorer(snapshot, TRAIN), snapshot.authors["id"]
            authors = np.flatnonzero(all_ids.is_in(ids))
            everyone = np.ones(len(all_ids), bool)
            lists = [ranker.top(author, 20, everyone) for author in authors[::20]]
            features = np.array([ranker.asker(author).features(authors) for author in authors[::20]])
            seen.append((features, [(all_ids[found].to_list(), scores.tolist()) for found, scores in lists]))
        assert len(whole.snapshot().authors) > len(ids)
    np.testing.assert_array_equal(seen[0][0], seen[1][0])
    assert seen[0][1] == seen[1][1]


def test_without_corrections_the_model_learns_from_the_corpus_as_it_is(demo):
    with demo.workspace() as workspace:
        corpus, training = workspace.snapshot().corpus, training_corpus(workspace.snapshot())
    assert not (corpus.bylines != training.bylines).nnz
    stays = [set(zip(*astuple(one.affiliations), strict=True)) for one in (corpus, training)]
    assert stays[0] == stays[1] != set()


def test_a_kept_model_is_not_fitted_again(demo, result):
    stages = []
    with demo.workspace() as workspace:
        ranker_scorer(workspace.snapshot(), Period(1990, 2019), lambda *stage: stages.append(stage))
    assert not stages


@pytest.mark.parametrize(
    ("hits", "method", "words"),
    [(31, "ranker", "beat MAA"), (25, "ranker", "no better"), (22, "maa", "beat the ranker")],
)
def test_the_default_is_the_ranker_unless_maa_did_better_beyond_chance(hits, method, words):
    chosen, why = choose_method(Validation(2022, 2024, 100, hits, 30))
    assert chosen == method
    assert words in why
    assert f"2022-2024. For 100 authors, the ranker had {hits} top-10 hits and MAA 30." in why


@pytest.mark.parametrize("options", [("--other-institutions",), ("--same-institution", "--active-within", 1)])
def test_a_back_test_in_a_scope_counts_the_lists_that_suggest_gives(demo, result, listing, options):
    found = demo.json("backtest", *SPLIT, "--method", "ranker,maa", *options)
    before, after = Recount(demo, until=2019), Recount(demo)
    askers = [
        one
        for one, papers in before.written.items()
        if len(papers) >= 3 and max(before.papers[key]["year"] for key in papers) >= 2017
    ]
    assert found["askers"] == len(askers)
    assert 0 < found["new_links"] < result["new_links"]
    for method in ("ranker", "maa"):
        asked = "--authors-file", listing("askers", *askers), "--years", "2005-2019", "--method", method
        hits = sum(
            any(
                len(after.bylines[key]) <= 10
                for key in after.joint_papers(one["author"]["id"], row["author"]["id"])
            )
            for one in map(json.loads, demo.run("suggest", *asked, *options, "--json").stdout.splitlines())
            for row in one["suggestions"]
        )
        assert found["methods"][method]["hits"] == hits > 0


def test_a_correction_costs_no_fit_and_gives_what_a_rebuild_does(product):
    def fits():
        stages = []
        with product.workspace() as workspace:
            default_method(workspace.snapshot(), Period(2005, 2024), lambda *stage: stages.append(stage))
        return bool(stages)

    product.load_synthetic(300)
    assert fits()
    recount = Recount(product)
    asker, hidden = recount.by_output[:2]
    before = product.json("suggest", asker, "--method", "ranker")["suggestions"]
    twin = next(one for one in recount.by_output[2:] if not recount.joint_papers(asker, one))
    product.json("merge", asker, twin)
    product.json("hide", hidden)
    assert not fits()
    after = product.json("suggest", asker, "--method", "ranker")
    assert after["suggestions"] != before
    shutil.rmtree(product.home / "cache")
    assert fits()
    assert product.json("suggest", asker, "--method", "ranker") == after


@pytest.fixture
def triad(product):
    """Ada and Bo have three papers. Ada then writes with Cy, whom she reaches through Bo, and a newcomer."""
    bylines = [(2001, "ada"), (2002, "ada"), (2002, "ada bo"), (2002, "bo cy"), (2002, "bo di")]
    bylines += [(2003, "ada cy eve"), (2004, "ada")]
    product.load([paper(f"p{at}", year, names.split()) for at, (year, names) in enumerate(bylines)])
    return product


def test_a_back_test_worked_out_on_paper(triad):
    split = ("backtest", "--train", "2001-2002", "--test", "2003-2004", "--top", 4)
    found = triad.json(*split)
    assert (found["askers"], found["new_links"], found["ranker"]) == (2, 1, None)
    maa = found["methods"]["maa"]
    assert (maa["suggestions"], maa["hits"], maa["precision"], maa["recall"], maa["mrr"]) == (
        2,
        1,
        1 / 8,
        1,
        1,
    )
    text = " ".join(triad.run(*split).stdout.split())
    assert "Adamic-Adar: of 100 suggestions, 50.0 happened within 2 years." in text
    assert "ranker is left out. The history of 2001-2002 is too short" in text


def test_a_short_history_falls_back_to_maa_and_says_why(triad):
    with triad.workspace() as workspace:
        method, why = default_method(workspace.snapshot(), Period(2001, 2004))
    assert method == "maa"
    assert "too short" in why


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--train 2001-2002 --test 2003 --method ranker", "too short"),
        ("--train 2001-2003 --test 2003", "overlap"),
        ("--train 2001 --test 2003", "no one to ask"),
        ("--train 2001-2003 --test 2004", "nothing to foresee"),
        ("--train 2001-2002 --test 2030", "No paper is from"),
        ("--train 2001-2002 --test 2003 --method aa_k", "keywords"),
    ],
)
def test_what_cannot_be_tested_is_refused_with_the_cause(triad, arguments, cause):
    assert cause in " ".join(triad.refusal("backtest", *arguments.split()).split())


def test_title_words_match_across_case_accents_endings_and_scripts(product):
    titles = ["Cerâmica", "CERAMICS of", "of 考古学", "考古"]
    product.load([paper(f"p{at}", 2000, ["ada"], title=title) for at, title in enumerate(titles)])
    with product.workspace() as workspace:
        words = texts_of(workspace.snapshot()).title_words
    assert (words @ words.T).toarray().tolist() == [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]]


def test_on_a_real_corpus_the_ranker_beats_maa(real_corpus):
    split = ("--train", "1990-2010", "--test", "2011-2015", "--method", "ranker,maa")
    methods = real_corpus("corpora/ieee-vis.jsonl.gz").json("backtest", *split)["methods"]
    assert methods["ranker"]["hits"] > methods["maa"]["hits"] > 20
