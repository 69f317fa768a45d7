"""The main path, from upload to workbook, on Neo4j and on a read-only replica of that graph."""

from playwright.sync_api import expect

from tests.product import Product, paper

PAPERS = [
    paper("p1", 2020, ["ada", "mia"], title="Bees in winter", keywords=["bees"]),
    paper("p2", 2021, ["mia", "rui"], title="Bees in summer", keywords=["bees"]),
    paper("p3", 2022, ["rui", "kim"], title="Wasps at night", keywords=["wasps"]),
]


def cells(sheets):
    return {cell for rows in sheets.values() for row in rows for cell in row}


def main_path(analyst):
    """Returns the suggestions' sheet."""
    analyst.pick("Find a researcher", "ada")
    expect(analyst.card("Likely new partners").locator("a.name").first).to_have_text("Rui")
    shown = analyst.card("Likely new partners").locator("a.name").all_inner_texts()
    head, *rows = suggested = analyst.exported_sheets()["suggestions"]
    assert [row[head.index("name")] for row in rows] == shown

    analyst.follow("Why Ada and Rui?")
    expect(analyst.card("Who could introduce them")).to_contain_text("Bees in summer")
    assert "Mia" in cells(analyst.exported_sheets("Export to Excel"))

    analyst.follow("Conflicts")
    analyst.field("Reviewers").fill("ada\nkim")
    analyst.field("Applicants").fill("mia")
    analyst.field("As of").fill("2022-06-01")
    analyst.press("Screen for conflicts")
    expect(analyst.main.get_by_role("button", name="Conflict: Ada and Mia")).to_be_visible()
    assert {"Ada", "Kim", "Mia"} <= cells(analyst.exported_sheets())
    analyst.audit()
    return suggested


def test_neo4j_and_its_replica_give_the_same_answers(visit, on_neo4j, neo4j, tmp_path):
    replica = Product(tmp_path / "replica", COLLABCAST_READ_ONLY="true", **neo4j.settings)
    with on_neo4j.serve() as owning:
        owner = visit(owning)
        owner.drop(on_neo4j.file(PAPERS))
        owner.sees("Read 3 records")
        owner.press("Publish suggestions")
        owner.sees(": done.")
        with replica.serve() as copying:
            reader = visit(copying, "/data")
            reader.sees("This is a read-only replica")
            expect(reader.card("Coverage")).to_be_visible()
            expect(reader.main.get_by_role("button", name="Remove")).to_have_count(0)
            assert main_path(owner) == main_path(reader)
            for analyst in (owner, reader):
                analyst.page.close()
