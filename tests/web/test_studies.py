"""The back-test and the studies, run from the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE_IN_THE_DARK


@pytest.mark.parametrize(
    ("address", "action", "figures"),
    [
        ("/backtest", "Run the back-test", ["suggestions that happened"]),
        ("/multiplex-study", "Run the study", ["ROC curves", "AUC by η"]),
        ("/classifier-study", "Run the study", ["ROC curves", "Importance"]),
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
    expect(analyst.main).not_to_contain_text(re.compile(r"[a-z]_[a-z]{2}|collabcast | --[a-z]"))
    if address.endswith("study"):
        expect(analyst.card("What the terms mean")).to_contain_text("0.5 is guessing")
    if address == "/backtest":
        colleague = visit(synthetic, address)
        expect(colleague.card("Findings")).to_be_visible()
        expect(colleague.field("Learn from")).to_have_value("2018-2019")
        colleague.field("Learn from").fill("2017-2019")
        expect(colleague.main.get_by_text("The form has changed")).to_be_visible()
    analyst.audit()


def test_run_clicked_twice_is_one_job_which_cancel_stops(visit, synthetic, api):
    analyst = visit(synthetic, "/multiplex-study")
    posts = analyst.sent("POST")
    analyst.double_click("Run the study")
    analyst.field("Learn from").press("Enter")
    analyst.press("Cancel")
    analyst.sees("The job was cancelled.")
    assert posts == ["/api/v1/study"]
    assert api("jobs")["jobs"][0]["status"] == "cancelled"


def test_a_refusal_names_the_field_by_its_label(visit, synthetic):
    analyst = visit(synthetic, "/multiplex-study?train=2012-2010")
    with analyst.refused():
        analyst.press("Run the study")
        analyst.sees("“Learn from”: the earlier year comes first")
        analyst.page.goto("/#/profile?author=no-one-at-all")
        expect(analyst.main.get_by_role("alert")).to_contain_text("no-one-at-all")
        expect(analyst.main).not_to_contain_text("collabcast")
