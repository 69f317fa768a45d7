import openpyxl
import pytest

from loaders.graph import build_graph
from loaders.ledger.corrections import Hide, Merge, Split
from tests.loaders.identity.made import LAGOS, ORCID_1, ORCID_2, PORTO, at, bylines, record, resolver
from tests.product import finished, paper


def anchors(graph, on_paper):
    author = bylines(graph)[on_paper][0]
    return tuple(known for known, holder in resolver(graph).items() if holder == author)


def together(graph, *papers):
    return len({bylines(graph)[one][0] for one in papers}) == 1


def test_a_merge_overrides_orcids_and_takes_in_later_papers_of_either_name():
    papers = [record("a", at("Okafor, Ada", orcid=ORCID_1)), record("b", at("Reyes, Ada", orcid=ORCID_2))]
    before = build_graph(papers)
    later = [record("c", "Okafor, Ada"), record("d", "Reyes, Ada")]
    after = build_graph(papers + later, [Merge((anchors(before, "a"), anchors(before, "b")))])
    assert together(after, *"abcd")
    assert set(before["Author"]["id"]) <= resolver(after).keys()


def test_undoing_the_first_of_two_merges_frees_one_person():
    papers = [
        record(one, name)
        for one, name in zip("abcd", ["Okafor, Ada"] * 2 + ["Reyes, Ada", "Berg, Ada"], strict=True)
    ]
    first = Merge((anchors(build_graph(papers), "a"), anchors(build_graph(papers), "c")))
    merged = build_graph(papers, [first])
    undone = build_graph(papers, [Merge((anchors(merged, "a"), anchors(merged, "d")))])
    assert together(undone, *"abd")
    assert not together(undone, *"ac")


def test_after_a_split_later_papers_go_to_the_side_that_they_resemble():
    papers = [
        record("a", at("Okafor, Ada", LAGOS, orcid=ORCID_1)),
        record("b", at("Okafor, Ada", PORTO, orcid=ORCID_1)),
    ]
    split = Split(anchors(build_graph(papers), "a"), ("b",))
    later = [record("c", at("Okafor, Ada", PORTO)), record("d", "Okafor, Ada")]
    graph = build_graph(papers + later, [split])
    assert together(graph, *"ad") and together(graph, *"bc") and not together(graph, *"ab")
    assert graph["Author"]["orcid"].null_count() == 1


def test_a_hidden_person_stays_hidden_under_a_new_id():
    papers = [record("a", "Okafor, Ada", "Berg, Nils")]
    hide = Hide(anchors(build_graph(papers), "a"))
    graph = build_graph([*papers, record("b", at("Okafor, Ada", orcid=ORCID_1))], [hide])
    assert graph["Author"].filter("hidden")["id"].to_list() == ["orcid:0000-0001-0000-0001"]


def person(author_id, name, institution="Kestrel Polytechnic"):
    return {"id": author_id, "name": name, "affiliations": [{"name": institution}]}


ADA, INITIAL, ALAN = (
    person("ada", "Okafor, Ada"),
    person("a.", "Okafor, A.", "KP"),
    person("alan", "Okafor, Alan"),
)
PAPERS = [
    paper("p1", 2010, [ADA, "nils"], keywords=["millet", "article"]),
    paper("p2", 2011, [ADA, "awa"], keywords=["Pennisetum"], doi="10.5555/p2"),
    paper("p3", 2012, [INITIAL, "nils"], references=["p1"]),
    paper("p4", 2012, [ALAN, "rui"]),
]


@pytest.fixture
def loaded(product):
    product.load(PAPERS)
    return product


def papers_of(product, author):
    return sorted(one["id"] for one in product.json("profile", author)["publications"])


def pairs(product, *options):
    return [
        [one["id"] for one in pair["authors"]] for pair in product.json("duplicates", *options)["duplicates"]
    ]


def test_an_analyst_finds_a_duplicate_merges_it_and_undoes_that(loaded):
    version = loaded.json("stats")["data_version"]
    [best] = loaded.json("duplicates")["duplicates"]
    assert [one["id"] for one in best["authors"]] == ["ada", "a."]
    assert best["reasons"] == ["the initials fit", "1 shared co-author", "1 citation"]
    assert pairs(loaded, "--author", "rui") == []

    assert len(loaded.json("merge", "Okafor, Ada", "a.")["authors"]) == 1
    loaded.load([paper("p5", 2013, [INITIAL])])
    assert papers_of(loaded, "ada") == papers_of(loaded, "a.") == ["p1", "p2", "p3", "p5"]
    assert loaded.json("profile", "a.")["id"] == "ada"
    [listed] = loaded.json("corrections")["corrections"]
    assert listed["description"] == "Okafor, Ada (ada) = Okafor, A. (a.)"

    loaded.json("undo", listed["id"])
    assert papers_of(loaded, "ada") == ["p1", "p2"]
    assert loaded.json("stats")["data_version"] != version


def test_a_split_makes_a_new_person_or_moves_papers_to_a_known_one(loaded):
    halves = [one["id"] for one in loaded.json("split", "ada", "https://doi.org/10.5555/P2")["authors"]]
    assert sorted(papers_of(loaded, one) for one in halves) == [["p1"], ["p2"]]
    assert sorted(halves) not in map(sorted, pairs(loaded))
    loaded.json("undo", 1)
    loaded.json("split", "ada", "p2", "--to", "alan")
    assert (papers_of(loaded, "ada"), papers_of(loaded, "alan")) == (["p1"], ["p2", "p4"])


def test_a_file_makes_all_its_corrections_in_one_step(loaded, tmp_path):
    rows = [
        "Action;Values",
        'Merge;"Okafor, Ada";a.',
        "",
        "hide;rui",
        "synonym;pennisetum;Millet",
        "exclude;Articles;unheard of",
        "alias;KP;Kestrel Polytechnic",
    ]
    (tmp_path / "fixes.csv").write_bytes("\r\n".join(rows).encode("utf-16"))
    answer = loaded.json("correct", tmp_path / "fixes.csv")
    assert [one["action"] for one in answer["made"]] == [
        "merge",
        "hide",
        "synonym",
        "exclude",
        "exclude",
        "alias",
    ]
    assert answer["notes"] == ["No loaded paper has the keyword 'unheard of' so far."]
    profile = loaded.json("profile", "ada")
    assert profile["keywords"] == [{"name": "Millet", "papers": 2}]
    assert [stay["institution"] for stay in profile["affiliations"]] == ["Kestrel Polytechnic"]
    assert loaded.json("authors", "rui")["authors"] == []


def test_a_list_of_duplicates_can_be_marked_and_handed_back(loaded, tmp_path):
    loaded.json("duplicates", "-o", tmp_path / "pairs.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "pairs.xlsx")
    [heading] = [cell for row in workbook.worksheets[0].iter_rows() for cell in row if cell.value == "action"]
    heading.offset(row=1).value = "merge"
    workbook.save(tmp_path / "pairs.xlsx")
    loaded.json("correct", tmp_path / "pairs.xlsx")
    assert papers_of(loaded, "ada") == ["p1", "p2", "p3"]


def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(loaded, tmp_path):
    def file(text):
        (path := tmp_path / f"{len(text)}.csv").write_text(text)
        return "correct", path

    refusals = {
        ("merge", "ada", "Okafor, Ada"): "one person already",
        ("merge", "ada", "nobody"): "No author matches",
        ("hide", "Okafor"): "could be 3 people",
        ("split", "ada", "p4"): "has no paper 'p4'",
        ("split", "ada", "p1", "p2"): "all the papers",
        ("split", "ada", "p1", "--to", "ada"): "Name someone else",
        ("exclude", "???"): "no letter or digit",
        ("undo", "9"): "no correction 9",
        ("correct", tmp_path / "absent.csv"): "absent.csv",
        file("hide,rui\nfuse,ada,a."): "Begin each row with",
        file("hide,rui\nsynonym,millet"): "a keyword, then the preferred one",
        file("merge,ada,a.\nsplit,ada,p1"): "both merged and split",
        file("action,values"): "No correction was given",
    }
    for arguments, cause in refusals.items():
        assert cause in loaded.refusal(*arguments)
    assert loaded.json("corrections")["corrections"] == []


def test_over_rest_a_bad_request_is_refused_at_once_and_a_good_one_is_a_job(loaded):
    with loaded.client() as client:
        assert (
            client.get("/api/v1/duplicates").json()["duplicates"] == loaded.json("duplicates")["duplicates"]
        )
        assert client.post("/api/v1/corrections", json={"hide": [{"authors": ["nobody"]}]}).status_code == 404
        assert client.delete("/api/v1/corrections/1").status_code == 404
        changes = {"merge": [{"authors": ["ada", "a."]}], "hide": [{"authors": ["rui"]}]}
        job = finished(client, client.post("/api/v1/corrections", json=changes))
        assert job["result"]["made"] == client.get("/api/v1/corrections").json()["corrections"]
        assert client.get("/api/v1/authors/a.").json()["papers"] == 3
