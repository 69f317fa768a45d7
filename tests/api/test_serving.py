"""The running service, as real processes."""

import json

import psutil

from tests.product import Product, finished, paper, wait_until

FIRST = [paper("p1", 2001, ["ada", "bo"]), paper("p2", 2002, ["bo", "cy"])]
SECOND = [paper("p3", 2003, ["bo", "di"])]
SUGGESTIONS = "/api/v1/authors/ada/suggestions"


def suggested(client):
    return [one["author"]["id"] for one in client.get(SUGGESTIONS).raise_for_status().json()["suggestions"]]


def upload(client, papers):
    return client.post("/api/v1/imports", files={"files": "\n".join(map(json.dumps, papers)).encode()})


def test_a_load_made_while_serving_is_picked_up_and_shutdown_is_clean(product):
    with product.serve("serve", product.file(FIRST)) as client:
        assert suggested(client) == ["cy"]
        product.load(SECOND)
        wait_until(lambda: suggested(client) == ["cy", "di"])
        workers = psutil.Process(client.process.pid).children()
    assert client.process.returncode == 0
    assert not psutil.wait_procs(workers, timeout=10)[1]


def test_jobs_are_limited_cancelled_and_marked_when_a_restart_cuts_them_off(product):
    product.load(FIRST)
    product.environment["COLLABCAST_MAX_QUEUED_JOBS"] = "2"
    with product.workspace() as workspace, workspace.writer.ledger.lock, product.serve() as client:
        cancelled, cut_off = upload(client, SECOND).json(), upload(client, SECOND).json()
        assert upload(client, SECOND).status_code == 429
        wait_until(
            lambda: "Waiting for another load" in client.get(cut_off["url"]).json()["progress"]["stage"]
        )
        assert suggested(client) == ["cy"]
        assert "Nothing was loaded" in client.delete(cancelled["url"]).json()["error"]["detail"]
        assert "Another service is running" in product.refusal("serve", "--port", 0)
        workers = psutil.Process(client.process.pid).children()
        client.process.kill()
        wait_until(
            lambda: not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in workers)
        )
    with product.client() as client:
        job = client.get(cut_off["url"]).json()
        assert (job["status"], client.get(cancelled["url"]).json()["status"]) == ("interrupted", "cancelled")
        assert "stopped before this job finished" in job["error"]["detail"]
        assert client.get("/api/v1/stats").json()["papers"] == 2
    assert not any((product.home / "uploads").iterdir())


def test_a_replica_follows_neo4j_by_routing_and_both_ride_out_its_restart(on_neo4j, neo4j, tmp_path):
    on_neo4j.load(FIRST)
    routing = {"COLLABCAST_NEO4J_URI": neo4j.uri.replace("bolt", "neo4j"), "COLLABCAST_READ_ONLY": "true"}
    with (
        on_neo4j.serve() as owner,
        Product(tmp_path / "replica", **neo4j.settings | routing).serve() as replica,
    ):
        assert upload(replica, SECOND).status_code == 403
        neo4j.stop()
        try:
            assert suggested(owner) == suggested(replica) == ["cy"]
        finally:
            neo4j.start()
        assert finished(owner, upload(owner, SECOND))["status"] == "done"
        assert suggested(owner) == ["cy", "di"]
        wait_until(lambda: replica.get(SUGGESTIONS).json() == owner.get(SUGGESTIONS).json())


def test_the_demo_keeps_apart_from_the_users_data_and_database(product):
    product.load(FIRST)
    demo = Product(product.folder, COLLABCAST_NEO4J_URI="not even an address")
    with demo.serve("demo", "--authors", 100) as client:
        stats = client.get("/api/v1/stats").json()
        assert "Choose another with --port" in product.refusal("serve", "--port", client.base_url.port)
    assert (stats["authors"], stats["synthetic"], stats["store"]) == (100, True, "embedded")
    assert product.json("stats")["papers"] == 2
