import pytest


def test_parts_by_layer_triad_and_middle_author_each_sum_to_maa(town):
    answer = town.json("pair", "ada", "joao")
    for parts in ("layers", "triads", "middles"):
        assert sum(one["score"] for one in answer[parts]) == pytest.approx(answer["scores"]["maa"])
    rui = next(one for one in answer["middles"] if one["author"]["id"] == "rui")
    assert (rui["a_layers"], rui["b_layers"]) == (["c", "r", "k"], ["c", "r", "k"])
    assert answer["direct_layers"] == ["r", "k"]
    assert (answer["scores"]["cn"], answer["scores"]["mc"], answer["scores"]["sp"]) == (2, 2, 0.5)


def test_the_evidence_names_people_topics_and_papers_with_dois(town):
    answer = town.json("pair", "ada", "joao")
    introducers = [
        (one["author"]["id"], one["latest_with_a"]["id"], one["latest_with_b"]["doi"])
        for one in answer["introducers"]
    ]
    assert introducers == [("rui", "p1", "10.5555/p2"), ("emi", "p3", "10.5555/p4")]
    assert [(one["name"], one["papers_of_a"], one["papers_of_b"]) for one in answer["shared_topics"]] == [
        ("rabies", 2, 1)
    ]
    assert [(one["by"], one["citing"]["id"], one["cited"]["id"]) for one in answer["citations"]] == [
        ("b", "p4", "p3"),
        ("b", "p2", "p1"),
    ]
    assert "Who could introduce them" in town.run("pair", "ada", "joao").stdout


@pytest.mark.parametrize(
    ("arguments", "cause", "words"),
    [
        (("joao",), "listed", "number 1 on the list"),
        (("ines", "--top", 1), "outranked", "number 2 by the method “Adamic-Adar, co-authorship”"),
        (("eve",), "coauthors", "already written 1 paper"),
        (("ines", "--country", "BR", "--active-within", 5), "filtered", "the filter country."),
        (("tom", "--other-institutions"), "filtered", "other institutions"),
        (("tom",), "no_score", "is 0"),
        (("ines", "--years", "2016-2020"), "no_score", "has no paper dated 2016-2020"),
    ],
)
def test_why_someone_is_not_on_the_list(town, arguments, cause, words):
    standing = town.json("pair", "ada", *arguments, "--method", "aa_c")["standing"]
    assert standing["cause"] == cause
    assert words in standing["explanation"]


def test_people_outside_the_network_score_nothing(town):
    answer = town.json("pair", "x1", "tom")
    assert set(answer["scores"].values()) == {0}
    assert "two different people" in town.refusal("pair", "ada", "Ada Okafor")
