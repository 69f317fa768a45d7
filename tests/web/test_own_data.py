"""From an empty service, behind a key, to suggestions, exports and corrections."""

import pytest
from playwright.sync_api import expect

from tests.product import Product, paper

KEY, READ_KEY = "a-key-that-may-write", "a-key-that-may-only-read"
MARKUP = '<img src=x onerror="console.error(1)">'
HOSTILE = {"id": "x/1#?%", "name": "<b>Bold</b>, Rui"}


LONG_NAME = "North University of Agriculture, Forestry and Veterinary Medicine at the Upper River"


def at(author_id, name, institution):
    return {"id": author_id, "name": name, "affiliations": [{"name": institution, "country": "BR"}]}


ADA, ADA_AGAIN = at("ada", "Okafor, Ada", LONG_NAME), at("ada2", "Okafor, Ada", "South Institute")
PAPERS = [
    paper("p1", 2020, [ADA, "mia", "kim"], title="Bees in winter"),
    paper("p2", 2021, ["mia", HOSTILE], title=MARKUP),
    paper("p3", 2021, ["kim", HOSTILE]),
    paper("p4", 2022, [ADA_AGAIN, "mia"], title="Bees in summer"),
    paper("p5", 2022, [ADA, "kim"]),
]


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    return Product(tmp_path_factory.mktemp("own"), COLLABCAST_WRITE_KEYS=KEY, COLLABCAST_READ_KEYS=READ_KEY)


@pytest.fixture(scope="module")
def service(product, chromium):
    with product.serve() as running:
        yield running


def test_from_upload_to_suggestion_to_export_to_corrections(visit, service, product, tmp_path):
    analyst = visit(service)
    page = analyst.page
    with analyst.refused():
        analyst.give_key("not the key")
        analyst.sees("That key was not accepted")
    analyst.give_key(READ_KEY)
    analyst.sees("Your key may only read")
    analyst.press("Forget key")
    analyst.give_key(KEY)
    analyst.sees("Start with your publication records")
    analyst.audit()

    (tmp_path / "notes.txt").write_text("Nothing that any reader knows.")
    product.file(PAPERS).rename(tmp_path / "papers.jsonl")
    analyst.drop(tmp_path)
    analyst.sees("Read 5 records: 5 new")
    expect(analyst.card("Load report")).to_contain_text("notes.txt")
    expect(analyst.card("Coverage")).to_be_visible()
    analyst.audit()

    # Namesakes are told apart, and chosen, with the keyboard alone.
    analyst.field("Find a researcher").fill("okaf")
    expect(page.get_by_role("option")).to_contain_text(["North University", "Bees in summer"])
    place = page.get_by_role("option").get_by_text("North University")
    assert place.evaluate("line => line.scrollWidth <= line.clientWidth")  # not cut off
    analyst.audit()
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_title("Okafor, Ada · Collabcast")
    analyst.sees_names("Likely new partners", [HOSTILE["name"], "Okafor, Ada"])
    analyst.sees("May be the same person")
    expect(analyst.card("Likely new partners")).not_to_contain_text("%")  # a raw score is no chance
    assert [row["id"] for row in analyst.exported_rows()[:2]] == [HOSTILE["id"], "ada2"]

    analyst.follow(f"Why Okafor, Ada and {HOSTILE['name']}?")
    expect(analyst.card("Who could introduce them")).to_contain_text(MARKUP)
    analyst.follow(HOSTILE["name"])
    analyst.follow("Profile")
    expect(analyst.card("Papers")).to_contain_text(MARKUP)
    expect(analyst.main.locator("img, b")).to_have_count(0)

    analyst.follow("Data")
    analyst.follow("Likely duplicates")
    analyst.field("Okafor, Ada and Okafor, Ada are one person").check()
    analyst.audit()
    analyst.press("Merge 1 pair")
    analyst.sees("No likely duplicates")
    analyst.follow("Corrections")
    analyst.sees("1 in force")
    analyst.audit()
    analyst.press("Undo")
    analyst.sees("No corrections yet")

    page.goto("/#/profile?author=ada")
    analyst.field("By a namesake: Bees in winter").check()
    analyst.press("Move to another person")
    analyst.audit()
    analyst.press("Cancel")

    analyst.follow("Data")
    analyst.press("Remove")
    expect(page.get_by_role("dialog")).to_contain_text("5 papers and 5 people will go")
    analyst.press("Remove")
    analyst.sees("Start with your publication records")
    analyst.follow("Bridges")
    analyst.sees("No papers are loaded yet")
