"""Who is who in files as they come, and what ids and corrections mean after later loads and removals."""

import json
from pathlib import Path

import pytest

from tests.product import Product, paper

CASES = Path(__file__).with_name("cases")


def load(product, name):
    return product.json("load", CASES / name)


def exported(product):
    return [json.loads(line) for line in product.run("export").stdout.splitlines()]


def papers_by_name(product):
    people = {}
    for record in exported(product):
        for author in record["authors"]:
            people.setdefault((author["name"], author["id"]), []).append(record["id"])
    return sorted((name, len(papers)) for (name, _), papers in people.items())


def found(product, query):
    return [(one["id"], one["name"]) for one in product.json("authors", query)["authors"]]


def name_of(product, author):
    return product.json("profile", author)["name"]


def listed(product):
    return product.json("corrections")["corrections"]


def test_an_orcid_on_the_wrong_coauthor_merges_nobody(product):
    assert load(product, "pubmed_orcid_on_wrong_coauthor.nbib")["authors"] == 5
    assert {("Tarvik, Jonna", 3), ("Belmo, Rui", 2)} <= set(papers_by_name(product))


def test_one_person_may_have_two_orcids(product):
    assert load(product, "wos_two_orcids_one_person.txt")["authors"] == 2
    assert found(product, "0000-0002-9999-0010") == found(product, "0000-0002-9999-0029") != []


@pytest.mark.parametrize(
    ("name", "papers", "authors"), [("han_names.csv", 4, 7), ("two_editorials.ris", 2, 4)]
)
def test_what_only_sounds_or_looks_alike_stays_apart(product, name, papers, authors):
    report = load(product, name)
    assert (report["papers"], report["authors"]) == (papers, authors)
    assert product.json("duplicates")["total"] == 0


def test_an_id_and_a_correction_stay_with_ada_when_alan_takes_the_paper_under_initials(product):
    load(product, "drift1.csv")
    [(ada, _)] = found(product, "Okafor")
    product.json("hide", ada)
    load(product, "drift2.csv")
    assert name_of(product, ada) == "Okafor, Ada"
    assert [name for _, name in found(product, "Okafor")] == ["Okafor, Alan"]


@pytest.mark.parametrize("removed_first", [False, True])
def test_ids_and_corrections_outlive_a_newer_copy_of_a_spreadsheet(product, removed_first):
    old = load(product, "sheet_before.csv")["import_id"]
    shown = {one["id"]: one["name"] for record in exported(product) for one in record["authors"]}
    product.json("correct", CASES / "corrections.csv")
    product.json("split", "Lima, Rui", next(one["id"] for one in exported(product) if one["year"] == 2022))
    before = papers_by_name(product)
    steps = [("load", CASES / "sheet_after.csv"), ("remove", old)]
    for step in reversed(steps) if removed_first else steps:
        product.json(*step)
    assert papers_by_name(product) == before
    assert found(product, "Hidalgo") == []
    assert all(one["applies"] for one in listed(product))
    assert listed(product)[2]["description"].endswith("did not write “Mangrove roots and sediment capture”")
    assert all(name_of(product, one) == name.replace("Nakamura", "Okafor") for one, name in shown.items())


def test_an_id_outlives_a_copy_that_mends_its_papers_title(product, tmp_path):
    old = load(product, "sheet_before.csv")["import_id"]
    [(quist, _)] = found(product, "Quist")
    (tmp_path / "mended.csv").write_text((CASES / "sheet_before.csv").read_text().replace("creek", "creeks"))
    product.json("load", tmp_path / "mended.csv")
    product.json("remove", old)
    assert name_of(product, quist) == "Quist, Per"


def test_corrections_of_people_who_left_say_so_and_keep_no_names(product):
    product.load([paper("p", 2020, ["nils"])])
    old = load(product, "sheet_before.csv")["import_id"]
    product.json("correct", CASES / "corrections.csv")
    product.json("remove", old)
    assert [one["applies"] for one in listed(product)] == [False, False]
    assert "2 corrections no longer apply" in product.run("corrections").stdout
    ledger = (product.home / "ledger/ledger.json").read_text()
    assert not any(name in ledger for name in ("Okafor", "Nakamura", "Hidalgo"))


@pytest.mark.parametrize(("hidden", "visible"), [("ada", "awa"), ("awa", "ada")])
def test_undoing_a_merge_leaves_hidden_only_the_person_who_was_named(product, hidden, visible):
    product.load([paper("p1", 2020, ["ada"]), paper("p2", 2021, ["awa"])])
    product.json("merge", "ada", "awa")
    product.json("hide", hidden)
    product.json("undo", 1)
    assert [one for one, _ in found(product, "a")] == [visible]


def test_a_split_leaves_the_id_with_the_person_it_was_shown_for(product):
    load(product, "drift1.csv")
    [(ada, _)] = found(product, "Okafor")
    product.json("split", ada, next(one["id"] for one in exported(product) if one["year"] == 2010))
    assert sorted(one["year"] for one in product.json("profile", ada)["publications"]) == [2001, 2012]
    assert product.json("duplicates")["total"] == 0


def test_a_corrected_record_is_reported_and_one_step_takes_it(product):
    def now():
        [record] = exported(product)
        return record["year"], len(record["authors"])

    load(product, "record_before.jsonl")
    report = load(product, "record_corrected.jsonl")
    [warning] = report["warnings"]
    assert "p1 differs in year (2012 and 2021), authors (3 and 2)" in warning
    assert f"collabcast prefer {report['import_id']}" in warning
    product.json("prefer", report["import_id"])
    assert now() == (2021, 2)
    product.json("remove", report["import_id"])
    assert (now(), listed(product)[0]["applies"]) == ((2012, 3), False)


def test_an_export_keeps_hidden_people_hidden_and_carries_every_field(product, tmp_path):
    fields = {
        "abstract": "Millet.",
        "type": "review",
        "funding": [{"funder": "Kestrel Trust", "grant": None}],
    }
    ada = {"id": "ada", "name": "Okafor, Ada", "affiliations": [{"name": "University of Lagos"}]}
    product.load([paper("p1", 2020, [ada, "awa"], author_count=3, **fields)])
    product.json("hide", "awa")
    [record] = exported(product)
    assert {field: record[field] for field in fields} == fields
    assert record["authors"][0]["affiliations"][0]["source_id"] == "univ-lagos"
    copy = Product(tmp_path / "copy")
    copy.load([record])
    assert (exported(copy), found(copy, "awa"), record["author_count"]) == ([record], [], 3)


def test_an_orcid_goes_with_the_paper_that_bears_it_and_the_split_still_names_who_stayed(product):
    orcid = "0000-0002-9999-0010"
    ada = {"name": "Okafor, Adaeze"}
    product.load([paper("p1", 2020, [ada]), paper("p2", 2021, [ada | {"orcid": orcid}])])
    product.json("split", orcid, "p2")
    first, second = (record["authors"][0] for record in exported(product))
    assert (first["orcid"], second["orcid"]) == (None, orcid)
    assert listed(product)[0]["description"] == f"Okafor, Adaeze ({first['id']}) did not write “Paper p2”"
