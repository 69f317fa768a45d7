"""Partners and teams for a call."""

import re

from playwright.sync_api import expect

from tests.features.calls.field import word
from tests.features.calls.texts import PHYSICS, SWINE
from tests.web.visitor import PHONE_IN_THE_DARK, names


def test_a_topic_of_a_profile_leads_to_partners_and_a_team(visit, synthetic, api, author):
    topic = author["keywords"][0]["name"]
    analyst = visit(synthetic, f"/profile?author={author['id']}", **PHONE_IN_THE_DARK)
    analyst.sees(author["publications"][0]["title"])
    analyst.audit()
    analyst.follow(topic)
    partners = names(api("partners", {"keywords": [topic]})["partners"])
    analyst.sees_names("People who fit", partners)
    assert [row["name"] for row in analyst.exported_rows()[: len(partners)]] == partners
    analyst.audit()

    analyst.follow("Build a team")
    analyst.sees_names("Team", names(api("team", {"keywords": [topic]})["members"]))
    analyst.main.locator(".side > summary").click()
    analyst.pick("Add to fixed members", author["id"])
    expect(analyst.field("Fixed members")).to_have_value(f"{author['name']}\t{author['id']}")
    analyst.press("Build a team")
    analyst.sees_names(
        "Team", names(api("team", {"keywords": [topic], "members": [author["id"]]})["members"])
    )
    analyst.audit()


def test_a_text_is_read_its_topics_are_changed_and_both_tabs_keep_the_choices(visit, field_service, tmp_path):
    analyst = visit(field_service, "/call")
    (tmp_path / "call.docx").write_bytes(word(SWINE))
    analyst.main.locator("input[type=file]").first.set_input_files(tmp_path / "call.docx")
    expect(analyst.field("The call's text")).to_have_value(re.compile("Out of scope"))
    analyst.page.get_by_text("More filters").click()
    analyst.field("Leave out").fill("swine")
    analyst.press("Find partners")
    first = analyst.card("People who fit").locator("li.entry").first
    expect(first).to_contain_text("Flu, Alex")
    expect(first).to_contain_text("3 papers · last in 2023")
    analyst.page.get_by_text("How the text was read").click()
    expect(analyst.main.locator(".passages li", has_text="Listeria")).to_contain_text("Ruled out")
    analyst.audit()

    analyst.press("Remove migratory birds")
    expect(analyst.main.locator("del")).to_have_text("migratory birds")
    analyst.pick("Topic to add", "honey bee")
    expect(analyst.card("Topics of the call")).to_contain_text("honey bee · 1 person")
    analyst.field("Keywords").fill("honey bee, Listeria")  # typed, and not sent
    analyst.follow("Build a team")
    expect(analyst.field("Leave out")).to_have_value("swine")
    expect(analyst.main.get_by_label("Restore migratory birds")).to_be_visible()
    expect(analyst.card("team").last).to_contain_text("Cheese, Alex")
    rows = analyst.exported_sheets()["team"][1:]
    assert {row[0] for row in rows} == {"flu", "bees", "cheese"}
    analyst.audit()


def test_a_call_from_another_field_says_that_no_one_fits(visit, field_service):
    analyst = visit(field_service, "/call", **PHONE_IN_THE_DARK)
    analyst.field("The call's text").fill(PHYSICS)
    analyst.press("Find partners")
    analyst.sees("No one here fits this call")
    analyst.audit()
