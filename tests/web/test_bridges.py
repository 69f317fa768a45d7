"""The likeliest pairs between groups."""

from playwright.sync_api import expect

from tests.product import paper


def test_bridges_between_two_states(visit, synthetic, api):
    states = [one["label"] for one in api("filter-values", field="state")["values"][:2]]
    pairs = api("bridges", by="state", between=states)["pairs"]
    analyst = visit(synthetic, "/bridges")
    analyst.field("Group people by").select_option("State")
    analyst.field("Between").fill(states[0])
    analyst.field("And").fill(states[1])
    analyst.press("Find bridges")
    analyst.sees_names("The likeliest new pairs", [pair[end]["name"] for pair in pairs for end in "ab"])
    assert analyst.exported_rows()[0]["A id"] == pairs[0]["a"]["id"]
    analyst.audit()

    with analyst.refused():
        analyst.field("And").fill("Atlantis")
        analyst.press("Find bridges")
        expect(analyst.main.get_by_role("alert").filter(has_text="Atlantis")).to_be_visible()


def test_why_says_where_the_pair_stands_among_the_bridges(visit, synthetic, api):
    analyst = visit(synthetic, "/bridges?by=community&between=1&between=2")
    pair = api("bridges", by="community", between=[1, 2])["pairs"][1]
    analyst.follow(f"Why {pair['a']['name']} and {pair['b']['name']}?")
    analyst.sees(f"number 2 of the likeliest new pairs between {pair['a_group']} and {pair['b_group']}")
    analyst.follow("Back to the bridges")
    expect(analyst.field("And")).to_have_value("2")


def test_countries_typed_as_institutions_show_what_they_matched_and_the_way_on(visit, product):
    places = {
        "ada": ("Anthrax Institute of Italy", "IT"),
        "bo": ("Univ Belmo", "IT"),
        "cy": ("Collège de France", "FR"),
        "di": ("Univ Tarvik", "FR"),
    }
    people = {
        one: {"id": one, "name": one.title(), "affiliations": [{"name": name, "country": country}]}
        for one, (name, country) in places.items()
    }
    hub = {"id": "hub", "name": "Hub"}
    product.load([paper(one, 2020, [people[one], hub][: 1 + (one in ("bo", "di"))]) for one in people])
    with product.serve() as service:
        analyst = visit(service, "/bridges?first=Italy&second=France")
        analyst.sees("“Italy” is in a name or spelling of 1 institution: Anthrax Institute of Italy.")
        analyst.press("Group by country instead")
        analyst.sees_names("The likeliest new pairs", ["Bo", "Di"])
        analyst.audit()
        analyst.page.close()  # or it would go on asking a service that has stopped
