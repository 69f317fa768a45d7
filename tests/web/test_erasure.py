"""Erasing a person on the page."""

from playwright.sync_api import expect

from tests.product import paper, wait_until

ZOE = {"id": "zq", "name": "Quillfeather, Zoë"}


def test_the_page_asks_first_and_then_names_them_nowhere(product, visit):
    product.load([paper("p1", 2001, [ZOE, "bo"]), paper("p2", 2002, ["bo", "cy"])])
    with product.serve() as service:
        analyst = visit(service, "/profile?author=zq")
        dialog = analyst.page.get_by_role("dialog")
        analyst.press("Erase this person")
        expect(dialog).to_contain_text("nameless on 1 paper")
        expect(dialog).to_contain_text("does not reach backups")
        dialog.get_by_role("button", name="Cancel").click()
        assert service.get("/api/v1/jobs").json()["total"] == 0

        analyst.press("Erase this person")
        dialog.get_by_role("button", name="Erase").click()
        analyst.sees("Erase a person")
        wait_until(lambda: service.get("/api/v1/jobs").json()["jobs"][0]["finished_at"])
        analyst.sees("The person is erased")
        assert "Quillfeather" not in analyst.page.content()
        assert service.get("/api/v1/authors/zq").status_code == 404
        analyst.audit()
        analyst.page.close()
