"""Why two people are likely to work together."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE_IN_THE_DARK


def test_the_picture_of_a_pair_has_a_line_for_each_layer(visit, synthetic, api, author):
    first = api(f"authors/{author['id']}/suggestions", method="ranker")["suggestions"][0]
    pair = api("pair", a=author["id"], b=first["author"]["id"], method="ranker")
    analyst = visit(synthetic, f"/suggestions?author={author['id']}&method=ranker", **PHONE_IN_THE_DARK)
    shown = analyst.card("Likely new partners").locator(".forecast").first.inner_text()
    figures = [float(figure) / 100 for figure in shown.removesuffix("% chance").split("–")]
    assert figures == pytest.approx(first["chance_range"] or [first["chance"]], abs=0.005)
    analyst.audit()

    analyst.card("Likely new partners").get_by_text("Why?").first.click()
    middle = pair["middles"][0]
    analyst.press(middle["author"]["name"])
    lines = analyst.main.locator(".fan g:not(.faded) path")
    layers = [f"layer-{layer}" for layer in middle["a_layers"] + middle["b_layers"]]
    expect(lines).to_have_class(layers)
    analyst.page.get_by_text("Cypher for Neo4j Browser").click()
    analyst.sees(f':params {{author: "{author["id"]}", other: "{first["author"]["id"]}", first_year: 2005')
    analyst.sees(api("browser-queries")["queries"]["pair"])
    analyst.audit()
