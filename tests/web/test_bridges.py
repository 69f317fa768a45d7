"""The likeliest pairs between groups."""

from playwright.sync_api import expect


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
