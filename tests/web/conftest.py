import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.product import Product
from tests.web.visitor import PATIENCE_MS, Visitor

# Chromium would otherwise call its maker's servers at every start.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Playwright holds an event loop until the session ends, which would stop later tests from starting one."""
    items.sort(key=lambda item: "chromium" in item.fixturenames)


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def visit(chromium):
    """Opens a service's page. An error in the console fails the test, unless it was expected."""
    visitors = []
    with ExitStack() as contexts:

        def open_page(service, address="/", **options):
            options |= {"reduced_motion": "reduce"}  # spinners would keep a core busy
            context = contexts.enter_context(chromium.new_context(base_url=str(service.base_url), **options))
            visitors.append(Visitor(context.new_page()))
            visitors[-1].page.goto(f"/#{address}")
            return visitors[-1]

        yield open_page
    # A test's own service stops before its page is closed, and the page may poll once more.
    assert [error for one in visitors for error in one.errors if "net::ERR_CONNECTION_" not in error] == []


@pytest.fixture(scope="session")
def synthetic(chromium, demo, demo_client, tmp_path_factory):
    """A read-only service on a copy of the demo data, taken once its ranker is fitted."""
    product = Product(tmp_path_factory.mktemp("page"), COLLABCAST_READ_ONLY="true")
    shutil.copytree(demo.home, product.home, ignore=shutil.ignore_patterns("jobs"))
    with product.serve() as service:
        yield service


@pytest.fixture(scope="session")
def api(synthetic):
    def call(path, body=None, **query):
        response = synthetic.request("POST" if body else "GET", f"/api/v1/{path}", json=body, params=query)
        return response.raise_for_status().json()

    return call


@pytest.fixture(scope="session")
def author(api):
    return api(f"authors/{api('authors')['authors'][0]['id']}")
