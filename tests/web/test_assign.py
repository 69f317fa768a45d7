"""Assigning a round on the page."""

from playwright.sync_api import expect

from tests.features.calls.field import TITLES, pdf
from tests.web.visitor import PHONE_IN_THE_DARK


def test_a_folder_is_assigned_a_pair_declined_and_the_round_deleted(visit, field_service, tmp_path):
    (tmp_path / "P1.pdf").write_bytes(
        pdf("Swine fever in wild boar\nPI: Flu, Alex\nAbstract\nWe track it on farms.")
    )
    (tmp_path / "P2.txt").write_text(
        "Mites of <b>honey</b> bees\nPI: Nemo, Nina\nSummary: Varroa and colony loss."
    )
    analyst = visit(field_service, "/assign")
    analyst.main.locator("input[webkitdirectory]").set_input_files(tmp_path)
    analyst.field("Reviewers").fill("\n".join(TITLES))
    analyst.field("Reviewers a proposal").fill("1")
    expect(analyst.field("Proposals")).not_to_be_empty()
    analyst.double_click("Assign reviewers")
    assigned = analyst.main.locator(".assigned a.name")
    expect(assigned).to_have_text(["Swine, Alex", "Bees, Alex"])
    expect(analyst.card("Conflicts avoided")).to_contain_text("Is an applicant.")
    analyst.sees("Applicant Nemo, Nina")
    assert "Varroa" not in analyst.page.url
    analyst.audit()

    analyst.page.reload()
    analyst.press("Decline Bees, Alex for P2")
    analyst.sees("1 declined, and 0 moved besides")
    analyst.sees("1 has declined")
    shown = assigned.all_inner_texts()
    assert shown[1] == "Swine, Alex" and sorted(
        row[3] for row in analyst.exported_sheets()["assignments"][1:]
    ) == sorted(shown)
    colleague = visit(field_service, analyst.page.url.partition("#")[2], **PHONE_IN_THE_DARK)
    colleague.sees("1 declined")
    expect(colleague.main.get_by_role("button", name="Decline")).to_have_count(0)
    colleague.audit()

    analyst.press("Delete this round")
    analyst.press("Delete")
    expect(analyst.field("Proposals")).to_be_empty()
    assert [job for job in field_service.get("/api/v1/jobs").json()["jobs"] if job["kind"] == "assign"] == []
    assert "Varroa and" not in analyst.page.evaluate("JSON.stringify(sessionStorage)")
