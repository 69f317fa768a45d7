from tests.product import paper


def test_a_split_is_listed_by_title_and_a_lapsed_correction_says_so(visit, product):
    product.load([paper("p1", 2020, ["ada"], title="Bees in winter"), paper("p2", 2021, ["ada"])])
    gone = product.load([paper("p3", 2021, ["rui"])])["import_id"]
    product.json("split", "ada", "p1")
    product.json("hide", "rui")
    product.json("remove", gone)
    with product.serve() as service:
        analyst = visit(service, "/corrections")
        analyst.sees("1 in force, 1 not")
        analyst.sees("Ada (ada) did not write “Bees in winter”")
        analyst.sees("Does not apply. This person is no longer loaded.")
        analyst.audit()
        sent = analyst.sent("POST")
        analyst.double_click("Undo")
        analyst.sees("0 in force, 1 not")
        assert sent == ["/api/v1/corrections"]
        analyst.page.close()
