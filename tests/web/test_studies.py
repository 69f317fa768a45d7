"""The back-test and the studies, run from the page."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE_IN_THE_DARK


@pytest.mark.parametrize(
    ("address", "action", "figures"),
    [
        ("/backtest", "Run the back-test", ["suggestions that happened"]),
        ("/multiplex-study", "Run the study", ["ROC curves", "AUC by η"]),
        ("/classifier-study", "Run the study", ["ROC curves", "Importance"]),
        ("/networks", "Draw the networks", ["Co-authorships"]),
    ],
)
def test_a_study_runs_with_the_periods_filled_in(visit, synthetic, api, address, action, figures):
    analyst = visit(synthetic, address, **PHONE_IN_THE_DARK)
    analyst.sees("Not run yet")
    if address == "/backtest":
        expect(analyst.field("Learn from")).to_have_value(api("periods")["train"])
        analyst.field("Learn from").fill("2018-2019")  # too short for the ranker, whose fitting is slow
    analyst.press(action)
    expect(analyst.card("Findings").or_(analyst.main.locator(".danger"))).to_be_visible()
    job = analyst.page.url.rpartition("job=")[2]
    analyst.sees(api(f"jobs/{job}/files/contents.json")["sentences"][0])
    for title in figures:
        expect(analyst.main.get_by_alt_text(title).first).not_to_have_js_property("naturalWidth", 0)
    assert analyst.exported_rows()
    analyst.audit()


def test_a_study_can_be_cancelled(visit, synthetic, api):
    analyst = visit(synthetic, "/multiplex-study")
    analyst.press("Run the study")
    analyst.press("Cancel")
    analyst.sees("The job was cancelled.")
    assert api("jobs")["jobs"][0]["status"] == "cancelled"
