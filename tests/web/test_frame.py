"""What surrounds every view."""

import re

from playwright.sync_api import expect


def test_wrong_addresses_and_a_lost_connection_are_explained(visit, synthetic):
    analyst = visit(synthetic, "/researchers")
    analyst.sees("People with the most papers loaded")
    analyst.page.goto("/#/nowhere")
    analyst.sees("There is no such page")
    with analyst.refused():
        analyst.page.goto("/#/profile?author=no-one-at-all")
        expect(analyst.main.get_by_role("alert")).to_contain_text("no-one-at-all")
        analyst.page.context.set_offline(True)
        analyst.follow("Researchers")
        analyst.sees("The service does not answer")
        analyst.page.context.set_offline(False)
        analyst.press("Try again")
        analyst.sees("People with the most papers loaded")


def test_a_read_only_replica_offers_no_changes(visit, synthetic, author):
    analyst = visit(synthetic, "/data")
    analyst.sees("This is a read-only replica")
    assert analyst.download("Network (GraphML)").read_text(encoding="utf-8").startswith("<?xml")
    expect(analyst.main.get_by_role("button", name=re.compile("Choose files|Remove"))).to_have_count(0)
    analyst.page.goto(f"/#/profile?author={author['id']}")
    expect(analyst.card("Identity")).to_be_visible()
    expect(analyst.card("Identity").get_by_role("button")).to_have_count(0)
    expect(analyst.main.get_by_role("checkbox")).to_have_count(0)
