import re
from xml.etree import ElementTree

from playwright.sync_api import expect


def name_of(group):
    return f"{group['id']}. {group['label']}"


def test_the_page_opens_on_a_map_that_zooms_from_communities_to_people(visit, synthetic, api):
    field, analyst = api("map", people=6000), visit(synthetic)
    group, picture = field["groups"][0], analyst.page.locator("svg.network")
    expect(picture.locator("circle.community")).to_have_count(len(field["groups"]))
    expect(analyst.card("Communities").locator("tbody tr")).to_have_count(len(field["groups"]))
    analyst.audit()

    picture.locator("circle.community").first.click(force=True)
    analyst.sees(f"{group['size']} people, who are authors of {group['papers']:,} papers")
    first = max((one for one in field["people"] if one["group"] == 1), key=lambda one: one["papers"])
    expect(picture).to_contain_text(first["name"])
    analyst.page.reload()
    expect(analyst.card(name_of(group)).first).to_be_visible()
    analyst.audit()

    sought = field["people"][-1]
    analyst.pick("Find on the map", sought["id"])
    analyst.sees(f"In community {name_of(field['groups'][sought['group'] - 1])}")
    expect(picture).to_contain_text(sought["name"])


def test_the_saved_picture_holds_the_year_and_the_colours_on_screen(visit, synthetic):
    analyst = visit(synthetic, viewport={"width": 420, "height": 800})
    dots = analyst.page.locator("svg.network path.people")
    expect(dots.first).to_be_attached()
    everyone = dots.first.get_attribute("d")
    analyst.field("Year").press("End")
    analyst.field("Year").press("ArrowLeft")
    expect(dots.first).not_to_have_attribute("d", everyone)
    analyst.field("Colour by").select_option("country")
    expect(analyst.page).to_have_url(re.compile("colour=country.*year=2023"))
    analyst.audit()

    texts = "\n".join(ElementTree.parse(analyst.download("SVG")).getroot().itertext())
    assert "Research communities, 2005-2024: who published in 2023" in texts and "Brazil" in texts
    assert analyst.download("PNG").read_bytes().startswith(b"\x89PNG")


def test_a_forecast_tie_leads_to_its_pairs_and_on_to_why(visit, synthetic, api):
    analyst = visit(synthetic)
    analyst.field("Lines").select_option("forecast")
    field = api("map", forecast=True)
    tie = max(field["ties"], key=lambda tie: tie["likely_pairs"])
    analyst.card("Forecast ties").get_by_role("button").first.click()
    options = {"by": "community", "between": [tie["a"], tie["b"]], "method": field["forecast"]["method"]}
    best = api("bridges", **options)["pairs"][0]
    analyst.sees(f"{best['a']['name']} and {best['b']['name']}")
    analyst.audit()
    analyst.page.get_by_role("link", name=re.compile("^Why")).first.click()
    expect(analyst.page.get_by_role("heading", level=1)).to_contain_text(best["b"]["name"])


def test_each_period_draws_its_own_people_by_name(visit, synthetic):
    analyst = visit(synthetic, "/networks")
    analyst.press("Draw the networks")
    names = analyst.page.locator("svg.network text.label")
    expect(names.first).to_be_attached()
    last = names.first.text_content()
    analyst.field("Period drawn").select_option(index=0)
    expect(names.first).not_to_have_text(last)
    analyst.audit()
