"""Screening a panel for conflicts."""

import re
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.product import finished

PAPERS = Path(__file__).parents[1] / "features/conflicts/cases/papers.csv"


def test_the_conflict_matrix_never_shows_an_unknown_name_as_clear(visit, synthetic, author, tmp_path):
    coauthor, panel = author["coauthors"][0], tmp_path / "panel.csv"
    panel.write_text(f"Reviewer\n{author['id']}\nNinguém, Zé\n", encoding="utf-16")
    analyst = visit(synthetic, "/conflicts")
    with analyst.page.expect_file_chooser() as choosing:
        analyst.page.get_by_role("button", name="Open a file").first.click()
    choosing.value.set_files(panel)
    expect(analyst.field("Reviewers")).to_have_value(re.compile("Ninguém, Zé"))
    analyst.field("Applicants").fill(coauthor["id"])
    analyst.page.get_by_text("Your own rules and block list").click()
    analyst.field("Your own rules").fill("[coauthorship]")
    analyst.press("Screen for conflicts")

    conflict = f"Conflict: {author['name']} and {coauthor['name']}"
    marks = analyst.main.locator("tbody .mark")
    expect(marks).to_have_count(2)
    assert [mark.get_attribute("aria-label") for mark in marks.all()] == [conflict, "Not checked"]
    assert [row["status"] for row in analyst.exported_rows()[:2]] == ["conflict", "NOT CHECKED"]
    assert coauthor["id"] not in analyst.page.url
    analyst.audit()
    analyst.press(conflict)
    expect(analyst.page.get_by_role("dialog")).to_contain_text(f"{coauthor['joint_papers']} joint papers")
    analyst.press("Close")

    analyst.pick("Say who is meant", coauthor["id"])
    analyst.sees("On both lists.")
    analyst.page.reload()
    analyst.sees("On both lists.")


def test_page_json_and_workbook_agree(visit, on_each_store, tmp_path):
    """Lima wrote with Okafor and Berg; Hidalgo with Berg. Okafor is on two proposals, on two sheets."""
    on_each_store.json("load", PAPERS)
    book = openpyxl.Workbook()
    book.active.append(["Proposal", "PI", "Co-PI", "Budget"])
    book.active.append(["P1", "Per Quist", "Dr. Ada Okafor; Nell Outsider", 100])
    book.active.append(["P2", "Berg, T", None, 200])
    late = book.create_sheet("Late")
    late.append(["Progetto", "Cognome", "Nome"])
    late.append(["P3", "Okafor", "Ada"])
    book.save(tmp_path / "call.xlsx")
    (tmp_path / "panel.txt").write_text("Lima, Rui\nInez Hidalgo")
    lists = ("--reviewers", tmp_path / "panel.txt", "--applicants", tmp_path / "call.xlsx")
    answer = on_each_store.json("conflicts", *lists, "--on", "2024-01-01")
    expected = [
        ["Lima, Rui", "Okafor, Ada", "P1"],
        ["Lima, Rui", "Berg, Tove", "P2"],
        ["Lima, Rui", "Okafor, Ada", "P3"],
        ["Hidalgo, Inez", "Berg, Tove", "P2"],
    ]
    pairs = [(one["reviewer"], one["applicant"]) for one in answer["conflicts"]]
    assert [[left["name"], right["name"], right["label"]] for left, right in pairs] == expected
    marks = ["--", "C-", "NN", "CC", "C-"]  # a row an applicant: conflict, not checked, or checked in part

    def in_workbook():
        sheets = analyst.exported_sheets()
        header, *rows = sheets["conflicts"]
        columns = [header.index(name) for name in ("reviewer", "applicant", "proposal")]
        letters = {"conflict": "C", "NOT CHECKED": "N", "none found; checked in part": "-"}
        matrix = ["".join(letters[cell] for cell in row[2:]) for row in sheets["matrix"][1:]]
        return [[row[at] for at in columns] for row in rows if row[0] == "conflict"], matrix

    def on_page():
        letters = {"mark conflict": "C", "mark not_checked": "N", "mark partly_checked": "-"}
        rows = analyst.main.locator(".matrix tbody tr").all()
        return [
            "".join(letters[one.get_attribute("class")] for one in row.locator(".mark").all()) for row in rows
        ]

    with on_each_store.serve() as service:
        analyst = visit(service, "/conflicts?on=2024-01-01")
        analyst.field("Reviewers").fill("Lima, Rui\nInez Hidalgo")
        with analyst.page.expect_file_chooser() as choosing:
            analyst.page.get_by_role("button", name="Open a file").nth(1).click()
        choosing.value.set_files(tmp_path / "call.xlsx")
        analyst.sees("5 people · 1 not matched · some cells left out")
        analyst.press("Screen for conflicts")
        analyst.sees_names("Findings", [name for row in expected for name in row[:2]])
        assert on_page() == marks

        # A later load gives Quist a conflict, which is on neither the screen nor its download.
        later = b'Title,Authors,Year\nDunes in a rising sea,"Lima, Rui; Quist, Per",2023\n'
        assert (
            finished(service, service.post("/api/v1/imports", files={"files": ("later.csv", later)}))[
                "status"
            ]
            == "done"
        )
        assert in_workbook() == (expected, marks)

        analyst.page.get_by_label("Proposal", exact=True).select_option("P2")
        analyst.sees("2 of 4 conflicts")
        assert (in_workbook(), on_page()) == (([expected[1], expected[3]], ["CC"]), ["CC"])

        analyst.page.get_by_text("How it was read: 5 people").click()
        analyst.field("Sheet: Co-PI holds").select_option("unused")
        analyst.sees("How it was read: 3 people")
        analyst.audit()
        analyst.page.close()
