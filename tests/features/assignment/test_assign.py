"""Rounds on the small invented field, with the real sentence encoder."""

import csv
import io
import json
from itertools import combinations, product

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from tests.features.calls.field import TITLES, pdf, word
from tests.features.calls.texts import PHYSICS, PORTUGUESE
from tests.product import finished

SECRET = "zymurgy"
HEADER = ("Id", "Title", "Abstract", "Applicants")
ROUND = [
    ("P1", "Swine fever in wild boar", f"We track the virus and its {SECRET} on pig farms.", "Flu, Alex"),
    ("P2", "Teenage vaping", "Why do pupils take up e-cigarettes and smoking?", "Smoke, Alex; Inject, Alex"),
    ("P3", "Mites of honey bees", "Varroa and the loss of colonies in winter.", "Nemo, Nina"),
]
POOL = list(TITLES)


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.fixture
def assign(field, tmp_path):
    def run(*options, proposals=(HEADER, *ROUND), pool=POOL, how=field.json, **files):
        for name, rows in {"proposals": proposals, "reviewers": pool, **files}.items():
            if isinstance(rows, list | tuple):
                path = tmp_path / f"{name}.csv"
                path.write_text(
                    table([row] if isinstance(row, str) else row for row in rows), encoding="utf-8"
                )
            options += (f"--{name}", path if isinstance(rows, list | tuple) else rows)
        return how("assign", "--on", "2024-01-01", *options)

    return run


def pairs(answer, part="assignments"):
    return {(one["proposal"], one["reviewer"]["id"]) for one in answer[part]}


def test_the_assignment_equals_brute_force_on_the_affinities(assign, tmp_path):
    answer = assign("--per-proposal", 2, "--max-load", 1, "--affinities", tmp_path / "fits.csv")
    fit = {
        (p, r): round(1000 * float(f))
        for p, r, f in csv.reader((tmp_path / "fits.csv").read_text().splitlines())
    }
    applicants = {("P1", "flu"), ("P2", "smoke"), ("P2", "inject")}
    assert len(fit) == 3 * len(POOL) and pairs(answer, "avoided") == applicants

    def merit(chosen):
        sums = [sum(fit[pair] for pair in chosen if pair[0] == id) for id in ("P1", "P2", "P3")]
        return min(sums), sum(sums)

    teams = [
        combinations([pair for pair in fit if pair[0] == id and pair not in applicants], 2)
        for id, *_ in ROUND
    ]
    possible = [sum(choice, ()) for choice in product(*teams)]
    best = max(merit(one) for one in possible if len({reviewer for _, reviewer in one}) == 6)
    assert answer["is_optimal"] and merit(pairs(answer)) == best
    assert {("P1", "swine"), ("P2", "adverts"), ("P3", "bees")} <= pairs(answer)
    assert pairs(answer, "reserves").isdisjoint(pairs(answer) | applicants) and len(answer["reserves"]) == 6


def test_those_who_could_not_be_checked_are_marked(assign):
    answer = assign(
        "--per-proposal", 1, proposals=(HEADER, ROUND[2], ("P4", "Bird flu", "", "")), pool=[*POOL, "Doe, Jo"]
    )
    marks = {one["proposal"]: " ".join(one["unchecked"]) for one in answer["assignments"]}
    assert "Nemo, Nina" in marks["P3"] and "names no applicant" in marks["P4"]
    stranger = answer["loads"][-1]
    assert (stranger["reviewer"]["name"], stranger["load"]) == ("Doe, Jo", 0) and stranger["unchecked"]


def test_an_applicants_institution_and_the_block_list_bar_reviewers(assign):
    proposals = ((*HEADER, "Institution"), (*ROUND[2], "University of Bees"), ("P4", "Bird flu", "", "", ""))
    answer = assign("--per-proposal", 1, proposals=proposals, blocked=[("flu", "P4")])
    assert pairs(answer, "avoided") == {("P3", "bees"), ("P4", "flu")}


def test_capacities_hold_and_a_shortage_is_shared_and_explained(assign):
    answer = assign(
        "--per-proposal", 2, pool=[("Reviewer", "Capacity"), ("flu", 3), ("bees", 1), ("swine", 0)]
    )
    assert [one["load"] for one in answer["loads"]] == [2, 1, 0]
    assert pairs(answer) == {("P1", "bees"), ("P2", "flu"), ("P3", "flu")}
    assert answer["unfilled"][0]["reason"] == (
        "It has 1 of its 2 reviewers. Of the others in the pool, 1 has a conflict, 1 has a full load."
    )


def test_proposals_that_the_pool_cannot_cover_get_outside_candidates(assign):
    proposals = (
        HEADER,
        *ROUND[1:],
        ("Q", "Qubits", PHYSICS, "flu"),
        ("PT", "Peste suína", PORTUGUESE, "flu"),
    )
    answer = assign("--per-proposal", 1, proposals=proposals, pool=["cheese", "policy"])
    outside = {
        gap["proposal"]: [one["reviewer"]["id"] for one in gap["outside"]] for gap in answer["poorly_covered"]
    }
    assert outside == {"P2": ["adverts"], "P3": ["bees"], "Q": []}
    assert [(gap["proposal"], "in Portuguese" in gap["reason"]) for gap in answer["unfilled"]] == [
        ("PT", True)
    ]


@pytest.mark.parametrize("saved_as", [None, "json", "csv", "xlsx"])
def test_a_decline_moves_no_one_else_where_there_is_room(assign, tmp_path, saved_as):
    path = tmp_path / f"first.{saved_as or 'json'}"
    first = assign("--per-proposal", 2, "-o", path)
    second = assign(
        "--per-proposal", 2, declined=[("P3", "Alex Bees")], **({"previous": path} if saved_as else {})
    )
    assert pairs(first) - pairs(second) == {("P3", "bees")} and not second["moved"]
    assert [one["proposal"] for one in second["assignments"] if one["is_new"]] == ["P3"]


def test_a_fixed_pair_stays_however_poor(assign):
    answer = assign("--per-proposal", 1, fixed=[("Reviewer", "Proposal"), ("policy", "P3")])
    assert [(one["reviewer"]["id"], one["fixed"]) for one in answer["assignments"]][2] == ("policy", True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"fixed": [("P1", "flu")]}, "has a conflict. Is an applicant."),
        ({"fixed": [("P1", "bees")], "declined": [("P1", "bees")]}, "is declined too"),
        ({"declined": [("P9", "flu")]}, "no proposal has the Id 'P9'"),
        ({"declined": [("P1", "Doe, Jo")]}, "no one person in the pool"),
        ({"proposals": ROUND}, "has no header"),
        (
            {"proposals": (HEADER, ROUND[0], ("P1", *ROUND[1][1:]))},
            "Two different proposals have the Id 'P1'",
        ),
        ({"proposals": (HEADER,)}, "number 0"),
        ({"pool": [("Reviewer", "Capacity"), ("flu", "lots")]}, "Write a whole number"),
        ({"pool": ["Doe, Jo"]}, "no fit can be judged"),
    ],
)
def test_refusals(assign, field, given, cause):
    assert cause in assign(how=field.refusal, **given)


def test_a_workbook_as_people_keep_it_reads_as_the_plain_table(assign, tmp_path):
    sheets = {
        "Round": [
            ["Call 2024"],
            [],
            [
                "No.",
                "Proposal ID",
                "Project title",
                "Summary (max. 200 words)",
                "PI",
                "Suggested reviewers",
                "Title",
            ],
            *(
                [n, id, title, text, who.split("; ")[0], "Bees, Alex", "Dr"]
                for n, (id, title, text, who) in enumerate(ROUND)
            ),
        ],
        "Partners": [["Proposal", "Co-applicant"], ["P2", "Inject, Alex"]],
        "Notes": [["Check the budget"]],
    }
    with xlsxwriter.Workbook(tmp_path / "round.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    answer, plain = assign(proposals=tmp_path / "round.xlsx"), assign()
    assert (answer["assignments"], answer["avoided"]) == (plain["assignments"], plain["avoided"])
    assert "'Notes'" in answer["notes"][0] and "Suggested reviewers" in answer["notes"][1]


def test_a_folder_of_documents_reads_as_the_plain_table(assign, tmp_path):
    folder, (first, second, third) = tmp_path / "round", ROUND
    files = {
        "P1.pdf": pdf(f"{first[1]}\nAlex Flu\nAbstract\n{first[2]}\n1. Introduction\nCheese and Listeria."),
        "P2.docx": word(f"Title: {second[1]}\nPrincipal investigator\nSmoke, Alex\nSummary: {second[2]}"),
        "P3.txt": f"{third[1]}\nApplicant: {third[3]}\n\n{third[2]}".encode(),
        "P4.pdf": pdf(" "),
        "people.csv": table([("Id", "Co-PI"), ("P2", "Inject, Alex")]).encode(),
        "Thumbs.db": b"\0",
    }
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    answer, plain = assign("--max-load", 2, proposals=folder), assign("--max-load", 2)
    for part in ("assignments", "avoided"):
        found, expected = (
            {(one["proposal"], one["reviewer"]["id"], one["fit"]) for one in it[part]}
            for it in (answer, plain)
        )
        assert found == expected
    assert [(gap["proposal"], "scan" in gap["reason"]) for gap in answer["unfilled"]] == [("P4", True)]


def test_the_job_equals_the_command_and_leaves_nothing_once_deleted(assign, field):
    def files_with(word):
        return [
            path for path in field.folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()
        ]

    expected = assign()
    with field.client() as client:
        text = client.post(
            "/api/v1/proposals", files={"files": ("round.csv", table([HEADER, *ROUND]))}
        ).json()["text"]
        rows = [dict(zip(HEADER, row, strict=True)) for row in ROUND]
        body = {"reviewers": POOL, "on": "2024-01-01"}
        assert client.post("/api/v1/assign", json=body | {"proposals": "a,b\n1,2"}).status_code == 422
        for proposals in (text, rows):
            job = finished(client, client.post("/api/v1/assign", json=body | {"proposals": proposals}))
            assert job["result"] == expected and SECRET not in json.dumps(job)
            saved = client.get(f"{job['url']}/files/tables.xlsx").content
            book = CalamineWorkbook.from_filelike(io.BytesIO(saved))
            _, *assigned = book.get_sheet_by_name("assignments", load_merged_cells=False).to_python()
            assert {(row[0], row[2]) for row in assigned} == pairs(expected)
            assert client.get(f"{job['url']}/files/affinities.csv").text.count("\n") == 3 * len(POOL)
            assert files_with("Teenage vaping") and not files_with(SECRET)
            client.delete(job["url"], params={"forget": True})
            assert not files_with("Teenage vaping")


def test_a_round_in_which_nothing_can_be_assigned_says_why(assign):
    for row, cause in (
        (ROUND[0], "Of the pool, 1 has a conflict"),
        (("P9", "", "", "bees"), "no title or abstract"),
    ):
        answer = assign(proposals=(HEADER, row), pool=["flu"])
        assert not answer["assignments"] and cause in answer["unfilled"][0]["reason"]
