"""Lists as agencies save them. All the files are invented. Lima and Okafor wrote together in 2021."""

from pathlib import Path

import pytest

from tests.product import Product

CASES = Path(__file__).with_name("cases")


@pytest.fixture(scope="module")
def marshes(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("marshes"))
    product.json("load", CASES / "papers.csv")
    return product


def screen(product, applicants, *options, reviewers=CASES / "panel.txt", on="2024-01-01"):
    return product.json(
        "conflicts", "--reviewers", reviewers, "--applicants", applicants, "--on", on, *options
    )


def found(answer, kind="conflicts"):
    return [(one["applicant"]["label"], one["applicant"]["name"]) for one in answer[kind]]


@pytest.mark.parametrize(
    ("file", "conflicts", "listed"),
    [
        ("co_applicant.csv", [("1", "Okafor, Ada")], 2),
        ("two_sheets.xlsx", [("Call B", "Okafor, Ada")], 2),
        ("roles_no_header.csv", [("", "Okafor, Ada")], 3),
        ("sections.txt", [("", "Okafor, Ada"), ("", "Berg, Tove")], 3),
        ("same_person_twice.csv", [("P1", "Okafor, Ada"), ("P2", "Okafor, Ada")], 2),
        ("italian_headings.csv", [("", "Okafor, Ada")], 2),
    ],
)
def test_everyone_in_a_saved_list_is_screened(marshes, file, conflicts, listed):
    answer = screen(marshes, CASES / file)
    assert found(answer) == conflicts
    assert [bool(one["matched"]) for one in answer["applicants"]] == [True] * listed
    assert answer["lists"]["applicants"]["notes"] == []


@pytest.mark.parametrize(
    ("file", "barred"),
    [("blocked_two_applicants.csv", ["Quist, Per", "Hidalgo, Inez"]), ("blocked_one.csv", ["Quist, Per"])],
)
def test_a_block_list_means_what_its_rows_say(marshes, file, barred):
    answer = screen(marshes, CASES / "applicants.txt", "--blocked", CASES / file)
    assert (found(answer), answer["possible"]) == ([("", name) for name in barred], [])


@pytest.mark.parametrize(
    ("lines", "barred"),
    [
        (["Reviewer,Proposal", '"Lima, Rui",P2'], ["P2"]),
        (["Rui Lima;P1"], ["P1"]),
        (["Reviewer,Conflicts", 'Rui Lima,"Per Quist; Ada Nakamura"'], ["P1", "P3"]),
        (["Reviewer,Conflicts", "Rui Lima,"], []),
        (["Reviewer,Conflicts", "Rui Lima,none"], []),
        (["Reviewer,Blocked", "Rui Lima,all"], ["P1", "P2", "P3"]),
        (["Reviewer,Reason", "Rui Lima,Misconduct"], ["P1", "P2", "P3"]),
        (["Reviewer,Applicant", "Rui Lima,Per Quist", ",Inez Hidalgo"], ["P1", "P2"]),
        (["Reviewer 1,Reviewer 2,Applicant", "Tove Berg,Rui Lima,Per Quist"], ["P1"]),
        (["Revisore;Da evitare", "Dr. Rui Lima;Inez Hidalgo"], ["P2"]),
        (["Rui Lima;Per Quist;Ada Nakamura"], ["P1", "P3"]),
    ],
)
def test_blocks_by_proposal_by_cell_and_by_column(marshes, listing, lines, barred):
    call = listing("call", "Proposal,PI", "P1,Per Quist", "P2,Inez Hidalgo", "P3,Ada Nakamura")
    answer = screen(marshes, call, "--blocked", listing("blocked", *lines))
    assert ([label for label, _ in found(answer)], answer["possible"]) == (barred, [])


def test_columns_can_be_chosen_and_the_rest_are_reported(marshes):
    answer = screen(marshes, CASES / "co_applicant.csv", "--applicant-columns", "applicant")
    assert [one["name"] for one in answer["applicants"]] == ["Quist, Per"]
    assert "Columns that were not used: 'Co-applicant'." in answer["unchecked"][0]
    assert "'Okafor, Ada'" in answer["unchecked"][1]
    assert "Choose from: Proposal, Applicant" in marshes.refusal(
        "read-list", CASES / "co_applicant.csv", "--columns", "PI"
    )


def test_findings_can_be_narrowed_and_a_filter_never_passes_for_a_clearance(marshes):
    twice = CASES / "same_person_twice.csv"
    assert found(screen(marshes, twice, "--for-proposal", "p2")) == [("P2", "Okafor, Ada")]
    assert len(screen(marshes, twice, "--for-reviewer", "lima", "--search", "salt MARSH")["conflicts"]) == 2
    lists = ("conflicts", "--reviewers", CASES / "panel.txt", "--applicants", twice, "--on", "2024-01-01")
    assert "0 of 2 conflicts" in " ".join(marshes.run(*lists, "--search", "mangrove").stdout.split())
    assert "No proposal or applicant" in marshes.refusal(*lists, "--for-proposal", "P3")


def test_a_paper_dated_after_the_screen_is_a_possible_conflict(product, listing):
    product.json("load", CASES / "in_press.csv")
    answer = screen(product, listing("applicants", "Quist, Per"), on="2024-11-15")
    assert answer["conflicts"] == []
    assert (
        answer["possible"][0]["evidence"][0]["text"] == "A joint paper dated 2025, after the screen's date."
    )


def test_a_supervision_in_progress_and_an_accepted_paper_are_conflicts(product, listing):
    product.json("load", CASES / "cv_student.xml", CASES / "cv_supervisor.xml")
    answer = screen(
        product,
        CASES / "panel.txt",
        "--rules",
        "nih",
        reviewers=listing("panel", "Ada Okafor"),
        on="2027-01-02",
    )
    assert [one["text"] for one in answer["conflicts"][0]["evidence"]] == [
        "1 joint paper accepted in 2026.",
        "Okafor, Ada supervised Lima, Rui (PhD, 2023-2026, in progress at the CV's date).",
    ]


def test_a_window_that_lies_after_the_loaded_papers_is_said_first(marshes):
    assert screen(marshes, CASES / "applicants.txt", on="2025-06-30")["caution"] is None
    late = screen(marshes, CASES / "applicants.txt", on="2026-06-30")
    assert "from 2022-06-30 to 2026-06-30, but the loaded papers end in 2023" in late["caution"]
