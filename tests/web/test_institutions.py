"""Joining and parting institutions."""

from tests.product import paper


def test_a_likely_duplicate_is_joined_and_its_spelling_set_apart_again(visit, product):
    written = ["Univ Belmo", "Univ Belmo", "Univ Belmo Quenby", "Belmo Univ Hosp"]
    people = [
        {"id": f"a{n}", "name": f"A{n}", "affiliations": [{"name": name, "city": "Belmo", "country": "IT"}]}
        for n, name in enumerate(written)
    ]
    product.load([paper(one["id"], 2020, [one]) for one in people])
    with product.serve() as service:
        analyst = visit(service, "/institutions")
        analyst.sees("1 pair that may be one institution")
        analyst.audit()
        analyst.press("Join: Univ Belmo and Univ Belmo Quenby")
        analyst.sees("No likely duplicates")

        analyst.field("Find an institution").fill("belmo")
        analyst.press("Find")
        analyst.sees("4 people")
        analyst.sees("part of Univ Belmo")
        analyst.main.get_by_text("1 other spelling").click()
        analyst.press("Set apart: Univ Belmo Quenby")
        analyst.sees("3 institutions found")
        analyst.audit()
        analyst.page.close()  # or it would go on asking a service that has stopped
