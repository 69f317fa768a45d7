"""A researcher's suggestions, held against the REST API's own answers."""

import pytest

from tests.web.visitor import names


def test_search_leads_to_suggestions_whose_filters_live_in_the_address(visit, synthetic, api, author):
    def suggested(**filters):
        return api(f"authors/{author['id']}/suggestions", **filters)["suggestions"]

    analyst = visit(synthetic, "/researchers")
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


def test_both_scopes_stand_side_by_side_and_why_keeps_every_choice(visit, synthetic, api, author):
    def suggested(**filters):
        return api(f"authors/{author['id']}/suggestions", method="ranker", **filters)["suggestions"]

    analyst = visit(synthetic, f"/suggestions?author={author['id']}&method=ranker")
    analyst.sees_names("Elsewhere", names(suggested(other_institutions=True, top=3)))
    analyst.sees_names("Close by", names(suggested(same_institution=True, top=3)))
    left, right = (analyst.card(title).bounding_box() for title in ("Elsewhere", "Close by"))
    assert left["y"] == right["y"]
    bar = analyst.card("Likely new partners").locator(".bar").first
    drawn = bar.locator("span").bounding_box()["width"] / bar.bounding_box()["width"]
    assert drawn == pytest.approx(suggested()[0]["chance"], abs=0.02)

    first, second = suggested(other_institutions=True, top=2)
    analyst.page.get_by_text("More filters").click()
    analyst.field("Leave out").fill(first["author"]["id"])
    analyst.press("Apply")
    analyst.sees_names("Elsewhere", names(suggested(other_institutions=True, top=4)[1:]))
    analyst.follow(f"Why {author['name']} and {second['author']['name']}?")
    analyst.sees(
        f"is number 1 on the list of {author['name']} among people at other institutions and who pass the"
    )
