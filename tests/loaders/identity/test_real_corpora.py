import gc
import json
from itertools import combinations

import pytest

from benchmarks.identity import b_cubed, bare, judged_mentions, records_of
from loaders.graph import build_graph
from loaders.identity.screening import screen
from loaders.reading import read_paths
from loaders.records import Rejection
from tests.loaders.identity.made import bylines, same_tables
from tests.product import Product

EXPORTS = [
    "samples/lattes",
    "samples/wos",
    "samples/scopus",
    "samples/pubmed",
    "samples/openalex",
    "samples/ris",
]


@pytest.fixture(autouse=True)
def without_collector():
    """As during a load, where it would take a third of the time."""
    gc.disable()
    yield
    gc.enable()


def entries_of(*paths):
    return [entry for entry in read_paths(list(paths)) if not isinstance(entry, Rejection)]


def test_b_cubed_on_an_example_worked_out_on_paper():
    assert b_cubed("aaab", "xxyy") == pytest.approx(
        ((1 + 1 + 1 / 2 + 1 / 2) / 4, (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4)
    )


def test_authors_are_told_apart_with_their_orcids_addresses_and_references_hidden(test_data):
    mentions = judged_mentions(list(map(bare, records_of(test_data / "corpora/wos-archaeology"))))
    precision, recall = b_cubed([one.orcid for one in mentions], [one.author for one in mentions])
    assert len(mentions) > 15_000
    assert precision >= 0.997
    assert recall >= 0.98


def test_overlapping_exports_collapse_and_the_longest_byline_is_whole(test_data):
    papers = build_graph(entries_of(test_data / "corpora/wos-veterinary"))["Paper"]
    assert 8230 <= len(papers) <= 8250
    assert 2450 <= papers["author_count"].max() <= 2460


def test_the_seven_cvs_link_through_their_shared_works(test_data):
    cvs = entries_of(test_data / "samples/lattes")
    graph = build_graph(cvs)
    owners = set(graph["Author"].filter("has_cv")["id"])
    assert owners == {cv.id for cv in cvs}
    linked = {
        pair for byline in bylines(graph).values() for pair in combinations(sorted(owners & set(byline)), 2)
    }
    assert len(linked) == 5
    assert {owner for pair in linked for owner in pair} == owners


def test_no_id_of_a_real_native_corpus_is_taken_for_a_reused_one(test_data):
    assert screen(entries_of(test_data / "corpora/ieee-vis.jsonl.gz"), [])[1] == []


def test_the_order_of_real_exports_has_no_effect(test_data):
    entries = entries_of(*(test_data / path for path in EXPORTS))
    assert same_tables(build_graph(entries), build_graph(entries[::-1]))


def test_an_export_loads_as_the_same_papers_bylines_keywords_and_citations(test_data, product, tmp_path):
    product.json("load", *(test_data / path for path in EXPORTS))
    exported = product.run("export").stdout_bytes
    copy = Product(tmp_path / "copy")
    assert copy.load(map(json.loads, exported.splitlines()))["records_rejected"] == 0
    with product.workspace() as before, copy.workspace() as after:
        ours, theirs = before.snapshot(), after.snapshot()
        assert ours.keywords.equals(theirs.keywords)
    kept = ("id", "year", "title", "doi", "venue", "source_ids", "keywords", "references", "reference_hashes")
    again = copy.run("export").stdout_bytes
    for first, second in zip(*(map(json.loads, one.splitlines()) for one in (exported, again)), strict=True):
        assert [first[field] for field in kept] == [second[field] for field in kept]
        assert [one["id"] for one in first["authors"]] == [one["id"] for one in second["authors"]]
    owner = "lattes:0583753299155089"
    scores = [one.json("suggest", owner, "--method", "maa")["suggestions"] for one in (product, copy)]
    assert len(scores[0]) == 10
    assert [(s["author"]["id"], s["score"]) for s in scores[0]] == [
        (s["author"]["id"], s["score"]) for s in scores[1]
    ]
    # Loaded beside its own sources, an export adds nothing.
    totals = product.json("stats")
    report = product.load(map(json.loads, exported.splitlines()))
    assert [report[name] for name in ("papers", "authors", "citations")] == [
        totals[name] for name in ("papers", "authors", "citations")
    ]
