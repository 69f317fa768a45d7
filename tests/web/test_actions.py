"""One click is one action, a job is followed whatever happens, and an open page keeps up with the service."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.product import Product, finished, paper

KEY, READ_KEY, NEW_KEY = "a-key-that-may-write", "a-key-that-may-only-read", "the-key-after-the-change"
POLLS = re.compile(r"/jobs/\w+$")


def papers(prefix, count):
    return [paper(f"{prefix}{at}", 2020, [f"{prefix}{at}", f"{prefix}{at + 1}"]) for at in range(count)]


def total(analyst, name):
    return analyst.main.locator(".tiles div", has=analyst.page.get_by_text(name, exact=True)).locator("dd")


@contextmanager
def restarted(product, service, **changed):
    """Kills the service, and starts another at its address."""
    service.process.kill()
    service.process.wait()
    product.environment |= changed
    with product.spawn("serve", "--port", service.base_url.port, stderr=None) as process:
        try:
            assert any(line.startswith("Collabcast is at") for line in process.stdout)
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    product = Product(
        tmp_path_factory.mktemp("acts"), COLLABCAST_WRITE_KEYS=KEY, COLLABCAST_READ_KEYS=READ_KEY
    )
    product.load(papers("a", 3))
    return product


@pytest.fixture(scope="module")
def service(product, chromium):
    with product.serve() as running:
        running.headers["Authorization"] = f"Bearer {KEY}"
        yield running


def test_a_double_click_acts_once_and_missed_polls_repeat_nothing(visit, service):
    analyst = visit(service, "/profile?author=a0")
    analyst.give_key(KEY)
    posts = analyst.sent("POST")
    analyst.page.route(POLLS, lambda route: route.abort(), times=2)
    with analyst.refused():
        analyst.double_click("Hide from all lists")
        analyst.double_click("Hide")
        analyst.sees("Still trying")
        analyst.sees("1 in force")
    analyst.double_click("Undo")
    analyst.sees("No corrections yet")
    assert posts == ["/api/v1/corrections"] * 2
    expect(analyst.main.locator(".danger")).to_have_count(0)


def test_a_reader_sees_a_colleagues_load_and_cannot_cancel_it(visit, service, product):
    def still_running(route):
        route.fulfill(json=route.fetch().json() | {"status": "running"})

    reader, searcher = visit(service, "/data"), visit(service, "/researchers")
    for analyst in (reader, searcher):
        analyst.give_key(READ_KEY)
    expect(total(reader, "Papers")).to_have_text("3")
    searcher.sees("From 3 papers")
    with product.file(papers("b", 2)).open("rb") as file:
        job = finished(service, service.post("/api/v1/imports", files={"files": file}))
    expect(total(reader, "Papers")).to_have_text("5")
    searcher.sees("The data has changed")
    searcher.audit()
    searcher.press("Show the current data")
    searcher.sees("From 5 papers")

    reader.page.route(POLLS, still_running)
    reader.page.goto(f"/#/data?job={job['id']}")
    expect(reader.main.get_by_role("progressbar")).to_be_visible()
    expect(reader.main.get_by_role("button", name="Cancel")).to_have_count(0)
    reader.page.unroute_all(behavior="ignoreErrors")


def test_after_a_restart_with_a_new_key_the_page_tells_what_became_of_an_import(visit, service, product):
    analyst = visit(service, "/data")
    analyst.give_key(KEY)
    before = int(total(analyst, "Papers").inner_text())
    posts = analyst.sent("POST")
    with analyst.refused():
        analyst.page.route(POLLS, lambda route: route.abort())
        analyst.drop(product.file(papers("c", 4)))
        analyst.sees("Still trying")
        with restarted(product, service, COLLABCAST_WRITE_KEYS=NEW_KEY):
            analyst.page.unroute_all()
            analyst.give_key(NEW_KEY)
            outcome = analyst.card("Load report").or_(analyst.main.locator(".danger"))
            expect(outcome).to_be_visible()
            loaded = "Start it again" not in outcome.inner_text()
            expect(total(analyst, "Papers")).to_have_text(str(before + 4 * loaded))
            assert posts == ["/api/v1/imports"]
            analyst.page.close()
