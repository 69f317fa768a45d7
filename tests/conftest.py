import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def test_data():
    """The folder of real corpora and samples, which belong to others and are not in the repository."""
    folder = os.environ.get("COLLABCAST_TEST_DATA")
    if not folder:
        pytest.skip("set COLLABCAST_TEST_DATA to the folder of real corpora")
    return Path(folder)
