"""Each view on synthetic data, held against the REST API's own answers."""

import re

import pytest
from playwright.sync_api import expect

PHONE_IN_THE_DARK = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


@pytest.fixture(scope="module")
def api(synthetic):
    def call(path, body=None, **query):
        response = synthetic.request("POST" if body else "GET", f"/api/v1/{path}", json=body, params=query)
        return response.raise_for_status().json()

    return call


@pytest.fixture(scope="module")
def author(api):
    return api(f"authors/{api('authors')['authors'][0]['id']}")


def names(rows):
    return [row["author"]["name"] for row in rows]


def test_search_leads_to_suggestions_whose_filters_live_in_the_address(visit, synthetic, api, author):
    def suggested(**filters):
        return api(f"authors/{author['id']}/suggestions", **filters)["suggestions"]

    analyst = visit(synthetic)
    analyst.sees("Synthetic data")
    analyst.field("Name, ORCID or id").fill(author["id"])
    analyst.sees("1 match")
    analyst.audit()
    analyst.follow(author["name"])
    analyst.sees_names("Likely new partners", names(suggested()))
    analyst.audit()

    analyst.field("Other institutions only").check()
    elsewhere = names(suggested(other_institutions=True))
    assert elsewhere != names(suggested())
    analyst.sees_names("Likely new partners", elsewhere)
    analyst.page.reload()
    analyst.sees_names("Likely new partners", elsewhere)
    analyst.page.go_back()
    analyst.sees_names("Likely new partners", names(suggested()))

    analyst.page.get_by_text("More filters").click()
    analyst.field("Leave out").fill(suggested()[0]["author"]["id"])
    analyst.press("Apply")
    analyst.sees_names("Likely new partners", names(suggested(top=11)[1:]))


def test_the_picture_of_a_pair_has_a_line_for_each_layer(visit, synthetic, api, author):
    first = api(f"authors/{author['id']}/suggestions", method="ranker")["suggestions"][0]
    pair = api("pair", a=author["id"], b=first["author"]["id"], method="ranker")
    analyst = visit(synthetic, f"/suggestions?author={author['id']}&method=ranker", **PHONE_IN_THE_DARK)
    shown = analyst.main.locator(".forecast").first.inner_text()
    assert float(shown.removesuffix("% chance")) == pytest.approx(100 * first["chance"], abs=0.5)
    analyst.audit()

    analyst.follow(f"Why {author['name']} and {first['author']['name']}?")
    middle = pair["middles"][0]
    analyst.press(middle["author"]["name"])
    lines = analyst.main.locator(".fan g:not(.faded) path")
    layers = [f"layer-{layer}" for layer in middle["a_layers"] + middle["b_layers"]]
    expect(lines).to_have_class(layers)
    analyst.page.get_by_text("Cypher for Neo4j Browser").click()
    analyst.sees(f':params {{author: "{author["id"]}", other: "{first["author"]["id"]}", first_year: 2005')
    analyst.sees(api("browser-queries")["queries"]["pair"])
    analyst.audit()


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


def test_the_conflict_matrix_never_shows_an_unknown_name_as_clear(visit, synthetic, author, tmp_path):
    coauthor, panel = author["coauthors"][0], tmp_path / "panel.csv"
    panel.write_text(f"Reviewer\n{author['id']}\nNinguém, Zé\n", encoding="utf-16")
    analyst = visit(synthetic, "/conflicts")
    with analyst.page.expect_file_chooser() as choosing:
        analyst.page.get_by_role("button", name="Open a file").first.click()
    choosing.value.set_files(panel)
    expect(analyst.field("Reviewers")).to_have_value(re.compile("Ninguém, Zé"))
    analyst.field("Applicants").fill(coauthor["id"])
    analyst.page.get_by_text("Your own rules and block list").click()
    analyst.field("Your own rules").fill("[coauthorship]")
    analyst.press("Screen for conflicts")

    conflict = f"Conflict: {author['name']} and {coauthor['name']}"
    marks = analyst.main.locator("tbody .mark")
    expect(marks).to_have_count(2)
    assert [mark.get_attribute("aria-label") for mark in marks.all()] == [conflict, "Not checked"]
    assert [row["status"] for row in analyst.exported_rows()[:2]] == ["conflict", "NOT CHECKED"]
    assert coauthor["id"] not in analyst.page.url
    analyst.audit()
    analyst.press(conflict)
    expect(analyst.page.get_by_role("dialog")).to_contain_text(f"{coauthor['joint_papers']} joint papers")
    analyst.press("Close")

    analyst.pick("Say who is meant", coauthor["id"])
    analyst.sees("On both lists.")
    analyst.page.reload()
    analyst.sees("On both lists.")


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


def test_wrong_addresses_and_a_lost_connection_are_explained(visit, synthetic):
    analyst = visit(synthetic, "/nowhere")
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
