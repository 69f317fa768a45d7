import csv
import io
import json
from math import log

import pytest

from app.core.scores.registry import METHODS
from app.core.selection.suggesting import AUTHORS_PER_BLOCK
from tests.product import finished, paper
from tests.town import LAGOS, PORTO


def listed(answer):
    return [one["author"]["id"] for one in answer["suggestions"]]


def lines(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_list_leaves_out_coauthors_of_any_paper_and_gives_reasons(town):
    answer = town.json("suggest", "Ada Okafor", "--method", "aa_c")
    # Rui has 3 co-authors and Emi 4. Eve would tie with Wei, but shares the paper of 22 authors.
    expected = {"joao": 1 / log(3) + 1 / log(4), "ines": 1 / log(3), "wei2": 1 / log(4)}
    assert listed(answer) == list(expected)
    assert [one["score"] for one in answer["suggestions"]] == pytest.approx(list(expected.values()))
    first, second, _ = answer["suggestions"]
    assert (
        first["reason"]
        == "2 co-authors in common (Lima, Rui; Sato, Emi); cites Okafor; both write on “rabies”."
    )
    assert (first["thin_evidence"], answer["suggestions"][2]["thin_evidence"]) == (False, True)
    assert first["chance"] is None
    assert second["author"]["name"] == "da Silva, Inês"


def test_the_api_lists_every_method_with_a_title(demo_client):
    methods = demo_client.get("/api/v1/methods").json()["methods"]
    assert {one["name"] for one in methods if one["suggests"]} == {*METHODS, "ranker"}
    assert len({one["title"] for one in methods}) == len(methods)


def test_a_name_that_may_be_the_askers_is_flagged(town):
    rows = town.json("suggest", "ada", "--method", "sp")["suggestions"]
    assert [one["author"]["id"] for one in rows if one["may_be_same_person"]] == ["a/b,c"]


def test_a_misprinted_record_of_the_asker_or_of_a_coauthor_is_flagged(product):
    names = {
        "v1": "Filipello, Virginia",
        "v2": "Filipello, Virgina",
        "p1": "Ross, Philippa",
        "p2": "Ross, Phillipa",
    }
    v1, v2, p1, p2 = ({"id": key, "name": name} for key, name in names.items())
    bylines = [v1, p1, "hub"], [v2, "hub"], [p2, "hub"], ["tom", "hub"]
    product.load([paper(f"w{number}", 2020, byline) for number, byline in enumerate(bylines)])
    rows = {one["author"]["id"]: one for one in product.json("suggest", "v1")["suggestions"]}
    flags = {
        key: (one["may_be_same_person"], (one["may_be_coauthor"] or {}).get("id"))
        for key, one in rows.items()
    }
    assert flags == {"v2": (True, None), "p2": (False, "p1"), "tom": (False, None)}
    assert "May already be a co-author, as Ross, Philippa" in " ".join(
        product.run("pair", "v1", "p2").stdout.split()
    )


def test_the_default_is_maa_on_a_short_history_and_says_why(town):
    answer = town.json("suggest", "ada")
    assert answer["method"] == "maa"
    assert "MAA" in answer["why_method"]
    assert answer["provenance"]["parameters"]["eta"] == "c=0.85,r=0.1,k=0.05"


def test_eta_chooses_maa_and_its_weights(town):
    answer, single = (
        town.json("suggest", "ada", "--eta", "c=1"),
        town.json("suggest", "ada", "--method", "aa_c"),
    )
    assert (answer["method"], listed(answer)) == ("maa", listed(single))


def test_an_empty_list_says_why(town):
    assert "has no paper of at most 10 authors" in town.json("suggest", "x1")["notes"][-1]
    assert "not known" in town.json("suggest", "a/b,c", "--other-institutions")["notes"][-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "exactly one of"),
        (("ada", "--everyone"), "exactly one of"),
        (("Wei Wang",), "wei2"),
        (("ada", "--years", "1990-1991"), "2016-2023"),
        (("ada", "--country", "Narnia"), "Brazil"),
        (("ada", "--country", "Japan"), "No one has the country"),
        (("ada", "--area", "Physics"), "no knowledge areas"),
        (("ada", "--phd"), "no completed PhDs"),
        (("ada", "--topic", "quarks"), "quarks"),
    ],
)
def test_refusals_name_the_cause(town, arguments, cause):
    assert cause in town.refusal("suggest", *arguments)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--country", "brasil"), {"joao", "wei2"}),
        (("--country", "PT", "--country", "Nigeria"), {"ines", "tom", "wei1"}),
        (("--state", "Bahia"), {"joao", "wei2"}),
        (("--region", "nordeste"), {"joao", "wei2"}),
        (("--institution", "Univ Porto"), {"ines", "wei1"}),
        (("--institution", "bahia", "--active-within", 2), {"joao"}),
        (("--other-institutions",), {"joao", "ines", "wei1", "wei2"}),
        (("--topic", "honey bee"), {"tom", "wei1"}),
        (("--min-career-age", 3), {"joao", "wei2"}),
        (("--max-career-age", 1), {"ines", "tom", "wei1", "a/b,c"}),
        (("--worth-introducing",), {"tom", "wei1"}),
    ],
)
def test_each_filter(town, options, expected):
    assert set(listed(town.json("suggest", "ada", "--method", "random", *options))) == expected


def test_lists_to_keep_and_leave_out_report_what_they_could_not_match(town, listing):
    keep, leave = listing("keep", "joao", "wei1", "Tom Berg", "Nobody"), listing("leave", "Wei Wang")
    answer = town.json("suggest", "ada", "--method", "random", "--only", keep, "--exclude", leave)
    assert set(listed(answer)) == {"joao", "tom"}
    assert "match no one: Nobody" in answer["notes"][0]
    assert "all of them were left out: Wei Wang" in answer["notes"][1]


def test_cv_filters_and_the_current_address_only_for_the_present(cvs):
    def names(*options):
        answer = cvs.json("suggest", "Tom Berg", "--method", "cn", *options)
        return {one["author"]["name"] for one in answer["suggestions"]}

    assert names("--area", "fisica") == names("--state", "BA") == {"Lima, Rui"}
    assert names("--state", "SP") == {"Sato, Emi"}
    assert names("--state", "SP", "--years", "2010") == names("--phd") == {"Lima, Rui", "Sato, Emi"}
    assert names("--phd", "--years", "2010") == {"Lima, Rui"}


def test_a_batch_has_one_line_for_each_entry(town, listing):
    file = listing("people.csv", "Author", "Okafor, Ada", "Nobody", "Wei Wang", "a/b,c", "ada")
    first, unknown, ambiguous, odd, again = lines(town.run("suggest", "--authors-file", file, "--json"))
    assert first == again == town.json("suggest", "ada")
    assert "Nobody" in unknown["error"]
    assert [one["id"] for one in ambiguous["candidates"]] == ["wei1", "wei2"]
    assert odd["author"]["id"] == "a/b,c"


def test_everyones_lists_equal_the_single_ones(town):
    everyone = {one["author"]["id"]: one for one in lines(town.run("suggest", "--everyone", "--json"))}
    assert len(everyone) == 30
    assert everyone["joao"] == town.json("suggest", "joao")


def test_hidden_people_are_in_no_list_or_reason(product):
    product.load([paper("p1", 2020, ["ada", "hub"]), paper("p2", 2020, ["bob", "cy", "hub"])])
    product.json("hide", "cy")
    product.json("hide", "hub")
    answer = product.json("suggest", "ada")
    assert listed(answer) == ["bob"]
    assert "Hub" not in json.dumps([answer, product.json("pair", "ada", "bob"), product.json("bridges")])
    assert product.json("pair", "ada", "cy")["standing"]["cause"] == "hidden"


@pytest.fixture(scope="module")
def asker(demo_client):
    return demo_client.get("/api/v1/authors?offset=20").json()["authors"][0]["id"]


@pytest.mark.parametrize("method", [*METHODS, "ranker"])
def test_every_method_filters_before_the_cut_and_agrees_with_pair(demo_client, asker, method):
    url = f"/api/v1/authors/{asker}/suggestions?method={method}"
    full = demo_client.get(f"{url}&top=1000").json()["suggestions"]
    left_out = [one["author"]["id"] for one in full[:12:2]]
    answer = demo_client.get(url + "".join(f"&exclude={one}" for one in left_out)).json()
    assert listed(answer) == [one["author"]["id"] for one in full if one["author"]["id"] not in left_out][:10]
    best = full[0]
    pair = demo_client.get(
        "/api/v1/pair", params={"a": asker, "b": best["author"]["id"], "method": method}
    ).json()
    assert pair["scores"][method] == pytest.approx(best["score"])
    assert pair["standing"]["rank"] == 1
    assert (best["chance"] is not None) == (method == "ranker")


def test_rest_and_the_command_line_give_the_same_rows(demo, demo_client, asker, listing):
    answer = demo_client.get(f"/api/v1/authors/{asker}/suggestions?top=3&other_institutions=true")
    assert answer.json() == demo.json("suggest", asker, "--top", 3, "--other-institutions")
    batch = demo_client.post("/api/v1/suggestions", json={"authors": f"{asker}\nNobody", "method": "maa"})
    assert (
        batch.text
        == demo.run(
            "suggest", "--authors-file", listing("f", asker, "Nobody"), "--method", "maa", "--json"
        ).stdout
    )
    table = demo_client.post("/api/v1/suggestions?format=csv", json={"authors": [asker, "Nobody"], "top": 2})
    rows = list(csv.DictReader(io.StringIO(table.content.decode("utf-8-sig"))))
    assert [(row["for id"], row["rank"]) for row in rows] == [(asker, "1"), (asker, "2"), ("", "")]


def test_the_job_for_everyone_writes_every_row(demo_client):
    request = {"method": "cn", "top": 2, "years": "2024"}
    job = finished(demo_client, demo_client.post("/api/v1/suggestions/everyone", json=request))
    assert job["status"] == "done", job["error"]
    table = demo_client.get(f"{job['url']}/files/suggestions.csv").content.decode("utf-8-sig")
    assert sum(bool(row["rank"]) for row in csv.DictReader(io.StringIO(table))) == job["result"]["rows"] > 0


def test_an_institution_whose_name_was_cut_short_is_not_another_institution(product):
    employers = {
        "ada": "Natl Inst Coastal Wetland Res Lombardia & Emilia",
        "bo": "Natl Inst Coastal Wetland Res Lombardia & Emilia R",
        "cy": "Natl Inst Coastal Wetland Res Piemonte",
    }
    people = [
        {"id": one, "name": one.title(), "affiliations": [{"name": at}]} for one, at in employers.items()
    ]
    product.load([paper(f"p{number}", 2020, [one, "hub"]) for number, one in enumerate(people)])
    assert listed(product.json("suggest", "ada", "--other-institutions")) == ["cy"]


def test_in_past_years_each_scope_holds_and_shows_people_where_they_then_were(product):
    def at(name, place):
        return {"id": name, "name": name.title(), "affiliations": [place]}

    stays = [
        (2018, "ada", LAGOS),
        (2018, "bo", PORTO),
        (2018, "cy", LAGOS),
        (2022, "bo", LAGOS),
        (2022, "cy", PORTO),
    ]
    product.load([paper(f"{name}{year}", year, [at(name, place), "hub"]) for year, name, place in stays])

    def shown(*options):
        rows = product.json("suggest", "ada", *options)["suggestions"]
        return [(one["author"]["id"], one["author"]["country"]) for one in rows]

    assert shown("--other-institutions") == [("cy", "PT")]
    assert shown("--other-institutions", "--years", 2018) == [("bo", "PT")]
    assert shown("--same-institution", "--years", 2018) == [("cy", "NG")]
    assert "Choose either" in product.refusal("suggest", "ada", "--same-institution", "--other-institutions")


def test_everyones_lists_are_the_same_from_several_processes(demo, monkeypatch):
    asked = "suggest", "--everyone", "--method", "maa", "--worth-introducing", "--top", 3, "--json"
    alone = demo.run(*asked).stdout
    monkeypatch.setattr("app.workspace.cluster.BLOCKS_PER_PROCESS", 3)
    assert demo.run(*asked).stdout == alone
    assert len(alone.splitlines()) > 6 * AUTHORS_PER_BLOCK
