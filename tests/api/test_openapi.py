"""Schemathesis sends the running service what its OpenAPI document allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

from tests.product import Product

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error(tmp_path):
    # One job at a time, or the run would be spent starting them.
    product = Product(tmp_path, COLLABCAST_MAX_QUEUED_JOBS="1")
    product.load_synthetic(200)
    with product.serve() as client:
        options = ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "12", "--seed", "0"]
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{client.base_url}/openapi.json"]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    assert '"level": "error"' not in client.log.read_text()


def test_every_operation_has_its_own_id_and_a_description(demo_client):
    paths = demo_client.get("/openapi.json").json()["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(operation["description"] for operation in operations)
