"""A panel's records are completed from the Data view, against a stand-in for OpenAlex on loopback."""

from playwright.sync_api import expect

from tests.features.fetch.test_openalex_fetch import api as openalex  # noqa: F401
from tests.features.fetch.test_openalex_fetch import work
from tests.product import Product

FOUND, MISSING = "0000-0002-1825-0097", "0000-0001-5109-3700"


def test_a_list_is_fetched_and_the_report_names_who_is_still_missing(visit, openalex, tmp_path):  # noqa: F811
    openalex.works = [work(1, authors=2), work(2, authors=2)]
    openalex.works[0]["authorships"][0]["author"] = {"orcid": f"https://orcid.org/{FOUND}"}
    panel = tmp_path / "panel.csv"
    panel.write_text(f"Name,ORCID\nAnn Roe,{FOUND}\nBo Li,{MISSING}\nCy Poe,\n")
    with Product(tmp_path, COLLABCAST_OPENALEX_URL=openalex.url).serve() as service:
        analyst = visit(service, "/data")
        analyst.main.get_by_text("Fetch from OpenAlex").click()
        analyst.field("People or papers").fill("Ann Roe")
        with analyst.refused():
            analyst.press("Fetch and load")
            analyst.sees("names are not searched")
        assert openalex.seen == []

        with analyst.page.expect_file_chooser() as chooser:
            analyst.press("Open a list")
        chooser.value.set_files(panel)
        expect(analyst.field("People or papers")).not_to_have_value("Ann Roe")
        analyst.field("Years of publication").fill("2019–2021")
        analyst.press("Fetch and load")
        report = analyst.card("Load report")
        for text in ("Read 2 records: 2 new", "Cy Poe", f"may still be missing: {MISSING}."):
            expect(report).to_contain_text(text)
        assert {request["filter"] for request in openalex.seen} == {
            f"authorships.author.orcid:{MISSING}|{FOUND},publication_year:2019-2021"
        }
        analyst.audit()
