"""Partners and teams for a call."""

from playwright.sync_api import expect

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
    analyst.pick("Add to fixed members", author["id"])
    expect(analyst.field("Fixed members")).to_have_value(f"{author['name']}\t{author['id']}")
    analyst.press("Build a team")
    analyst.sees_names(
        "Team", names(api("team", {"keywords": [topic], "members": [author["id"]]})["members"])
    )
    analyst.audit()
