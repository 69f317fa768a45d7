"""A researcher's suggestions, held against the REST API's own answers."""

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
