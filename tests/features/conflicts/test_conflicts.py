import csv

import pytest


@pytest.fixture
def screen(town, listing):
    def run(reviewers, applicants, *options, on="2023-06-30", product=town):
        files = (
            "--reviewers",
            listing("reviewers", *reviewers),
            "--applicants",
            listing("applicants", *applicants),
        )
        return product.json("conflicts", *files, "--on", on, *options)

    return run


def found(answer, kind="conflicts"):
    return {
        (one["reviewer"]["id"], one["applicant"]["id"], finding["rule"], finding["boundary"])
        for one in answer[kind]
        for finding in one["evidence"]
    }


def test_findings_cite_their_rule_and_evidence_on_papers_of_any_size(screen):
    answer = screen(["ada"], ["eve", "tom", "joao", "rui", "ada"])
    assert found(answer) == {
        ("ada", "eve", "coauthorship", False),
        ("ada", "tom", "institution", True),
        ("ada", "ada", "same_person", False),
    }
    [finding] = answer["conflicts"][0]["evidence"]
    assert finding["rule_text"] == "nsf: co-authorship within 48 months"
    assert [paper["doi"] for paper in finding["papers"]] == ["10.5555/crowd"]
    assert [one["status"] for one in answer["applicants"]] == [
        "conflict",
        "conflict",
        "none_found",
        "none_found",
        "conflict",
    ]


@pytest.mark.parametrize(
    ("on", "rules", "expected"),
    [
        ("2017-12-31", "nsf", {}),
        ("2018-06-30", "nsf", {"rui": True}),
        ("2020-02-29", "nsf", {"rui": False}),
        ("2020-03-15", "nsf", {"rui": False, "emi": True}),
        ("2022-01-01", "nsf", {"rui": False, "emi": False}),
        ("31/12/2022", "NSF", {"rui": True, "emi": False}),
        ("2023-01-01", "nsf", {"emi": False}),
        ("2023-03-31", "nih", {"emi": True}),
        ("2023-04-01", "nih", {}),
    ],
)
def test_the_window_includes_and_flags_dates_too_coarse_to_place(screen, on, rules, expected):
    """Ada wrote with Rui in 2018, and with Emi in March 2020."""
    answer = screen(["ada"], ["rui", "emi"], "--rules", rules, on=on)
    assert {applicant: boundary for _, applicant, _, boundary in found(answer)} == expected


def test_no_unmatched_or_ambiguous_name_passes_as_clear(screen, tmp_path):
    answer = screen(
        ["Wei Wang", "Nobody Known", "Berg", "Okafor, Amara"], ["rui"], "--output", tmp_path / "out.csv"
    )
    assert [one["status"] for one in answer["reviewers"]] == ["not_checked"] * 4
    assert answer["reviewers"][0]["candidates"] == ["wei1", "wei2"]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["status"] for row in csv.DictReader(file)] == ["NOT CHECKED"] * 4
    assert any("supervision" in text for text in answer["unchecked"])


def test_open_identities_and_dates_are_possible_conflicts(screen):
    answer = screen(["Wei Wang", "ada", "joao"], ["tom", "ines", "wei2"])
    texts = {
        (one["reviewer"]["entry"], one["applicant"]["id"]): one["evidence"][0]["text"]
        for one in answer["possible"]
    }
    assert texts == {
        ("Wei Wang", "tom"): "If 'Wei Wang' is Wang, Wei (wei1): 1 joint paper in 2022.",
        ("Wei Wang", "wei2"): texts["Wei Wang", "wei2"],
        ("ada", "ines"): "If 'Okafor, Ada' is also Okafor, A. (a/b,c): 1 joint paper in 2022.",
        ("joao", "tom"): "A joint paper that has no year.",
        ("joao", "wei2"): "Perhaps both at Universidade Federal da Bahia (2022 and last known address).",
        ("Wei Wang", "ines"): "If 'Wei Wang' is Wang, Wei (wei1): Both at Universidade do Porto (2022).",
    }
    assert texts["Wei Wang", "wei2"].endswith("On both lists.")


@pytest.mark.parametrize(
    "lines",
    [
        ["tom,rui"],
        ["Rui Lima;Tom Berg;a dispute"],
        ["Berg, Tom, Lima, Rui"],
        ["Reviewer,Applicant,Reason", '"Berg, Tom",rui,a dispute'],
        ["reviewer id\treviewer name\tapplicant id\tapplicant name", "tom\tTom Berg\trui\tRui Lima"],
    ],
)
def test_the_block_list_bars_a_pair_in_either_order(screen, listing, lines):
    answer = screen(["tom", "wei1"], ["rui"], "--blocked", listing("blocked", *lines))
    assert found(answer) == {("tom", "rui", "blocked", False)}


def test_the_block_list_bars_one_from_all_and_reports_what_it_cannot_read(screen, listing):
    blocked = listing("blocked", "Berg, Tom", "wei1;Someone Else", "Nobody Known;rui")
    answer = screen(["tom", "wei1", "Known, Nobody"], ["rui", "x1"], "--blocked", blocked)
    assert found(answer) == {("tom", "rui", "blocked", False), ("tom", "x1", "blocked", False)}
    assert (None, "rui", "blocked", False) in found(answer, "possible")
    assert "wei1;Someone Else" in answer["unchecked"][-1]


def test_supervision_holds_for_life_under_nsf_and_three_years_under_nih(screen, cvs):
    def rules_broken(rules, on):
        answer = screen(["Emi Sato"], ["Rui Lima"], "--rules", rules, on=on, product=cvs)
        return {(rule, boundary) for *_, rule, boundary in found(answer)}

    assert rules_broken("nsf", "2040-01-01") == {("supervision", False)}
    assert rules_broken("nih", "2015-06-30") == {("supervision", True)}
    assert rules_broken("nih", "2016-01-01") == set()
    assert rules_broken("nih", "2012-12-31") == {("supervision", False), ("institution", False)}


def test_a_preset_can_be_edited(town, screen, listing):
    rules = listing(
        "ours.toml", town.run("conflict-rules", "nsf").stdout.replace("months = 48", "months = 120")
    )
    assert found(screen(["ada"], ["rui"], "--rules", rules)) == {("ada", "rui", "coauthorship", False)}


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--on", "03/04/2023", "either way round"),
        ("--on", "2023-02-30", "--on"),
        ("--rules", "erc", "neither a preset nor a file"),
        ("--rules", ["[coauthorship]", "years = 4"], "coauthorship.years"),
        ("--rules", ['name = "x"'], "check nothing"),
    ],
)
def test_refusals_name_the_cause(town, listing, option, value, cause):
    people, given = listing("people", "ada"), listing("rules", *value) if isinstance(value, list) else value
    assert cause in town.refusal("conflicts", "--reviewers", people, "--applicants", people, option, given)


def test_rest_takes_pasted_lists_and_gives_the_same_answer(demo, demo_client, screen):
    ids = [one["id"] for one in demo_client.get("/api/v1/authors?limit=60").json()["authors"]]
    request = {"reviewers": "\n".join(ids[:10]), "applicants": ids[10:], "rules": "nih", "on": "2023-06-30"}
    answer = demo_client.post("/api/v1/conflicts", json=request).json()
    assert (
        answer["conflicts"] == screen(ids[:10], ids[10:], "--rules", "nih", product=demo)["conflicts"] != []
    )
    assert (
        demo_client.post("/api/v1/conflicts", json=request | {"rules": "pyproject.toml"}).status_code == 422
    )
