"""Screening a panel for conflicts."""

import re

from playwright.sync_api import expect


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
