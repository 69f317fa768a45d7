"""What the analyst chose survives a shared address, tabs, Back and a reload, and is what a download holds."""

import re

from playwright.sync_api import expect

from tests.web.visitor import PHONE_IN_THE_DARK, names

PARTNERS = "Likely new partners"


def address_of(analyst):
    return analyst.page.url.partition("#")[2]


def test_people_left_out_stay_out_or_the_page_says_why_not(visit, synthetic, api, author):
    listed = api(f"authors/{author['id']}/suggestions", top=11)["suggestions"]
    first, rest = listed[0]["author"]["id"], names(listed[1:])
    analyst = visit(synthetic, f"/suggestions?author={author['id']}")
    analyst.page.get_by_text("More filters").click()
    analyst.field("Leave out").fill(first)
    analyst.press("Apply")
    analyst.sees_names(PARTNERS, rest)
    colleague = visit(synthetic, address_of(analyst))
    colleague.sees_names(PARTNERS, rest)

    analyst.follow("Profile")
    analyst.follow("Suggestions")
    analyst.sees_names(PARTNERS, rest)
    expect(analyst.main.get_by_role("link", name="Why").first).to_have_attribute(
        "href", re.compile(f"exclude={first}")
    )

    analyst.field("Leave out").fill(f"{first}\n" * 600)  # too long for an address
    analyst.press("Apply")
    assert len(analyst.page.url) < 200
    analyst.page.reload()
    analyst.sees_names(PARTNERS, rest)
    colleague.page.goto(analyst.page.url)
    colleague.sees("This address came without “Leave out”")
    colleague.audit()


def test_unsent_text_and_filters_cross_tabs_and_the_menu(visit, synthetic, author):
    text = f"Work on {author['keywords'][0]['name']}"
    analyst = visit(synthetic, "/call?country=Brazil")
    analyst.main.locator("textarea[name=text]").fill(text)
    analyst.follow("Build a team")
    expect(analyst.main.get_by_role("button", name="Build a team")).to_be_visible()
    expect(analyst.main.locator("textarea[name=text]")).to_have_value(text)
    expect(analyst.field("Country")).to_have_value("Brazil")

    analyst.follow("Conflicts")
    analyst.field("Reviewers").fill("Okafor, Ada")
    analyst.follow("Call partners")
    expect(analyst.main.locator("textarea[name=text]")).to_have_value(text)
    analyst.press("Clear")
    expect(analyst.main.locator("textarea[name=text]")).to_have_value("")
    analyst.follow("Conflicts")
    expect(analyst.field("Reviewers")).to_have_value("Okafor, Ada")
    assert "Okafor" not in analyst.page.url


def test_a_download_straight_after_typing_holds_the_filtered_rows(visit, synthetic, api, author):
    path = f"authors/{author['id']}/suggestions"
    topic = author["keywords"][-1]["name"]
    filtered = names(api(path, topic=topic)["suggestions"])
    assert filtered != names(api(path)["suggestions"])
    analyst = visit(synthetic, f"/suggestions?author={author['id']}")
    expect(analyst.card(PARTNERS)).to_be_visible()
    analyst.field("Topic").fill(topic)
    assert [row["name"] for row in analyst.exported_rows()] == filtered
    analyst.sees_names(PARTNERS, filtered)


def test_back_and_reload_return_to_the_place(visit, synthetic, author):
    analyst = visit(synthetic, f"/suggestions?author={author['id']}&top=25", **PHONE_IN_THE_DARK)
    expect(analyst.main.locator("summary").first).to_contain_text("How many: 25")
    why = analyst.card(PARTNERS).get_by_role("link", name="Why").nth(20)
    why.click()
    analyst.sees("How they are linked")
    analyst.page.go_back()
    expect(why).to_be_in_viewport()
    analyst.page.reload()
    expect(why).to_be_in_viewport()
