"""Someone who is not loaded gets a list and conflicts from their own papers, and nothing is stored."""

import json

import pytest

from tests.features.fetch.test_openalex_fetch import api  # noqa: F401
from tests.product import paper
from tests.town import LAGOS, PORTO, written

NIA = {"name": "Eze, Nia", "affiliations": [{**LAGOS, "name": "Univ Lagos"}]}
ON = ("--on", "2024-01-01")


def ids(rows):
    return [one["author"]["id"] for one in rows]


@pytest.fixture
def own(tmp_path):
    def write(*papers):
        (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, papers)), encoding="utf-8")
        return "--papers", tmp_path / "own.jsonl"

    return write


def test_a_newcomers_list_reasons_and_conflicts_worked_out_on_paper(town, own):
    """Nia wrote with Rui, whose co-authors are Ada, João and Inês, and with someone who is not loaded."""
    papers = own(
        paper(
            "n1",
            2023,
            [NIA, {"name": "Rui Lima"}, {"name": "Quist, Bo"}],
            keywords=["Rabies"],
            references=["10.5555/p4"],
        ),
        paper("n2", 2025, [{"name": "Eze, N."}], keywords=["rabies"]),
        paper("n3", 2023, [{"name": "Other, Some"}]),
    )
    before = town.json("stats")
    answer = town.json("suggest", *papers, "--as", "Dr. Nia Eze", "--method", "cn", *ON)
    assert answer["author"] == {"id": "", "name": "Eze, Nia", "institution": LAGOS["name"], "country": "NG"}
    assert {one["author"]["id"]: one["reason"] for one in answer["suggestions"]} == {
        "ada": "1 co-author in common (Lima, Rui); both write on “rabies”; "
        "both last known to be at University of Lagos.",
        "ines": "1 co-author in common (Lima, Rui).",
        "joao": "1 co-author in common (Lima, Rui); cited by Eze; both write on “rabies”.",
    }
    assert {one["author"]["id"]: one["evidence"][0]["rule"] for one in answer["conflicts"]} == {
        "rui": "coauthorship",
        "ada": "institution",
        "tom": "institution",
    }
    assert answer["reading"] == {
        "papers": 2,
        "already_loaded": 0,
        "coauthors": 2,
        "coauthors_found": 1,
        "own_records": [],
        "namesakes": [],
    }
    assert answer["notes"][0] == "Left out: 1 paper without Eze, Nia as an author."
    assert town.json("stats") == before
    asked = "suggest", *papers, "--as", "Eze, Nia", "--method", "cn", *ON
    assert ids(town.json(*asked, "--other-institutions")["suggestions"]) == ["ines", "joao"]
    assert "Conflict." in town.run(*asked).stdout


def test_a_coauthor_who_could_be_several_people_is_a_possible_conflict_until_an_address_tells(town, own):
    def ask(wei):
        papers = own(paper("n1", 2023, [{"name": "Eze, Nia"}, wei]))
        return town.json("suggest", *papers, "--as", "Eze, Nia", "--method", "random", "--top", 50, *ON)

    answer = ask({"name": "Wang, Wei"})
    assert (ids(answer["conflicts"]), ids(answer["possible"])) == ([], ["wei1", "wei2"])
    assert {one["author"]["id"] for one in answer["suggestions"] if one["may_be_coauthor"]} == {
        "wei1",
        "wei2",
    }
    answer = ask({"name": "Wang, Wei", "affiliations": [PORTO]})
    assert ids(answer["conflicts"]) == ["wei1"]
    assert "wei1" not in ids(answer["suggestions"])


def test_someone_who_turns_out_to_be_loaded_gets_their_own_list(town, own):
    known = written("p2", 2020, "rui joao") | {"id": "mine"}
    known["authors"] = [{"name": "Lima, R."}, {"name": "Conceicao, J."}]
    answer = town.json("suggest", *own(known), "--as", "Rui Lima")
    assert (answer["reading"]["already_loaded"], answer["reading"]["own_records"][0]["id"]) == (1, "rui")
    loaded = town.json("suggest", "rui")["suggestions"]
    assert ids(answer["suggestions"]) == ids(loaded)
    assert [one["score"] for one in answer["suggestions"]] == pytest.approx([one["score"] for one in loaded])


def test_a_loaded_namesake_is_the_newcomer_given_a_shared_coauthor_and_otherwise_only_may_be(town, own):
    def ask(*byline):
        return town.json(
            "suggest", *own(paper("n1", 2023, [{"name": name} for name in byline])), "--as", byline[0], *ON
        )

    backed = ask("Silva, Inês da", "Lima, Rui")
    assert [one["id"] for one in backed["reading"]["own_records"]] == ["ines"]
    assert {"rui", "a/b,c"} <= set(ids(backed["conflicts"]))
    bare = ask("Silva, Inês da")
    assert ([one["id"] for one in bare["reading"]["namesakes"]], bare["conflicts"]) == (["ines"], [])
    rui = next(one for one in bare["possible"] if one["author"]["id"] == "rui")
    assert (
        rui["evidence"][0]["text"] == "If the newcomer is the loaded da Silva, Inês: 1 joint paper in 2022."
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--as", "Nobody, Such"), "The commonest are: Eze, Nia; Lima, Rui"),
        ((), "do not show whose they are"),
        (("ada",), "exactly one of"),
        (("--orcid", "12"), "is no ORCID"),
        (("--as", "Eze, Nia", "--on", "soon"), "write a date as"),
    ],
)
def test_refusals_name_the_cause(town, own, arguments, cause):
    papers = own(paper("n1", 2023, [NIA, {"name": "Lima, Rui"}]))
    assert cause in " ".join(town.refusal("suggest", *papers, *arguments).split())


def test_a_file_without_papers_and_a_name_without_papers_are_refused(town, listing, own):
    assert "Unsupported format" in town.refusal("suggest", "--papers", listing("cv.txt", "Dear panel"))
    notice = paper("n1", 2023, [NIA], type="erratum")
    assert "No paper with authors" in town.refusal("suggest", *own(notice))
    assert "Give their --papers too" in " ".join(town.refusal("suggest", "ada", "--as", "Eze").split())


def test_papers_come_from_openalex_by_orcid(town, api):  # noqa: F811
    orcid = "0000-0001-5109-3700"
    byline = [{"author": {"display_name": "Nia Eze", "orcid": orcid}}, {"raw_author_name": "Rui Lima"}]
    api.works = [{"id": "https://openalex.org/W1", "publication_year": 2023, "authorships": byline}]
    answer = town.json("suggest", "--orcid", orcid, "--method", "cn")
    assert ids(answer["suggestions"]) == ["ada", "ines", "joao"]


def test_the_rankers_list_is_close_to_the_loaded_one_and_rest_gives_it_without_a_fit(demo, product, own):
    records = [json.loads(line) for line in demo.run("export").stdout.splitlines()]
    person = demo.json("authors", "", "--offset", 40)["authors"][0]
    theirs = [one for one in records if person["id"] in {author["id"] for author in one["authors"]}]
    product.load([one for one in records if one not in theirs])
    _, path = own(*theirs)
    with product.client() as client:
        kept = sorted(product.home.rglob("*.npz"))
        response = client.post(
            "/api/v1/newcomer/suggestions",
            data={"name": person["name"], "method": "ranker", "on": ON[1]},
            files={"files": ("own.jsonl", path.read_bytes())},
        )
        assert response.status_code == 200, response.text
        assert sorted(product.home.rglob("*.npz")) == kept
    answer = product.json("suggest", "--papers", path, "--as", person["name"], "--method", "ranker", *ON)
    assert response.json() == answer
    loaded = demo.json("suggest", person["id"], "--method", "ranker")["suggestions"]
    assert len({*ids(answer["suggestions"])} & {*ids(loaded)}) >= 8
