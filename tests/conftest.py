import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.neo4j_server import Neo4jServer, missing_tools
from tests.product import Product

pytest_plugins = ["tests.town", "tests.features.calls.field"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_user_settings(tmp_path_factory):
    """No test may reach a database or data folder that the user configured."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("COLLABCAST_") and name != "COLLABCAST_TEST_DATA":
                patch.delenv(name)
        patch.setenv("COLLABCAST_HOME", str(tmp_path_factory.mktemp("unused-home")))
        yield


@pytest.fixture(scope="session")
def test_data():
    """The folder of real corpora and samples, which belong to others and are not in the repository."""
    folder = os.environ.get("COLLABCAST_TEST_DATA")
    if not folder:
        pytest.skip("set COLLABCAST_TEST_DATA to the folder of real corpora")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    if missing := missing_tools():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"real Neo4j needs {' and '.join(missing)}")
    # On graphs this small, Java's optimising compiler would take more time than it saves.
    with Neo4jServer(tmp_path_factory.mktemp("neo4j"), java_options=["-XX:TieredStopAtLevel=1"]) as server:
        yield server


@pytest.fixture
def neo4j(neo4j_server):
    """A real, empty Neo4j."""
    neo4j_server.empty()
    return neo4j_server


@pytest.fixture
def product(tmp_path):
    """An empty data folder on the embedded store."""
    return Product(tmp_path / "embedded")


@pytest.fixture
def on_neo4j(tmp_path, neo4j):
    """An empty data folder on real Neo4j."""
    return Product(tmp_path / "on-neo4j", **neo4j.settings)


@pytest.fixture(params=["embedded", "neo4j"])
def on_each_store(request):
    return request.getfixturevalue("product" if request.param == "embedded" else "on_neo4j")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """800 synthetic authors, 2005-2024, shared by all tests: read it, never change it."""
    product = Product(tmp_path_factory.mktemp("demo"))
    product.load_synthetic(800)
    return product


@pytest.fixture(scope="session")
def demo_client(demo):
    with demo.client() as client:
        yield client


@pytest.fixture(scope="session")
def real_corpus(test_data, tmp_path_factory):
    """Gives the product with a path under the test data loaded, once for all tests: never change it."""
    loaded = {}

    def load(path):
        if path not in loaded:
            loaded[path] = Product(tmp_path_factory.mktemp("corpus"))
            loaded[path].json("load", test_data / path)
        return loaded[path]

    return load
