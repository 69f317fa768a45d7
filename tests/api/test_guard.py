"""Who may ask, and how much."""

import json

import pytest

from tests.product import Product, finished, paper

READ_KEY, WRITE_KEY = "a-read-key-of-some-length", "a-write-key-of-some-length"
FRONTEND = "https://frontend.example"
STATS, IMPORTS = "/api/v1/stats", "/api/v1/imports"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    product = Product(
        tmp_path_factory.mktemp("keyed"),
        COLLABCAST_READ_KEYS=f"another-key-of-some-length, {READ_KEY}",
        COLLABCAST_WRITE_KEYS=WRITE_KEY,
        COLLABCAST_CORS_ORIGINS=FRONTEND,
        COLLABCAST_MAX_UPLOAD_MB="1",
    )
    with product.serve() as client:
        yield client


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example:8000"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_without_keys_other_sites_can_neither_read_nor_change(demo_client, headers):
    assert demo_client.get(STATS, headers=headers).status_code == 403
    assert demo_client.post("/api/v1/rebuild", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_without_keys_the_page_itself_may_ask(demo_client, host):
    assert demo_client.get(STATS, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_listening_beyond_loopback_needs_keys(product):
    assert "needs API keys" in product.refusal("serve", "--host", "0.0.0.0")


def test_a_short_key_is_refused_without_being_shown(product):
    product.environment["COLLABCAST_READ_KEYS"] = "hunter2"
    message = product.refusal("stats")
    assert "COLLABCAST_READ_KEYS" in message
    assert "hunter2" not in message


def test_data_needs_a_key_but_health_does_not(keyed):
    for path in (STATS, "/metrics"):
        assert (
            keyed.get(path).status_code == keyed.get(path, headers=bearer("a-wrong-key")).status_code == 401
        )
        assert keyed.get(path, headers=bearer(READ_KEY)).status_code == 200
    assert keyed.get(STATS, headers={"X-API-Key": WRITE_KEY}).status_code == 200
    assert keyed.get("/health").json()["keys_required"]


def test_every_route_that_changes_data_needs_the_write_key(keyed):
    for method, path in [("POST", IMPORTS), ("DELETE", f"{IMPORTS}/x"), ("POST", "/api/v1/rebuild")]:
        assert keyed.request(method, path, headers=bearer(READ_KEY)).status_code == 403


def test_an_upload_is_loaded_served_and_not_kept(keyed):
    files = [
        ("files", ("../../outside.jsonl", json.dumps(paper("p1", 2001, ["ada", "bo"])))),
        ("files", ("notes.txt", "nothing bibliographic")),
    ]
    keyed.headers.update(bearer(WRITE_KEY))
    try:
        job = finished(keyed, keyed.post(IMPORTS, files=files))
        assert (job["status"], job["result"]["papers"]) == ("done", 1)
        assert job["result"]["rejections"][0]["where"].startswith("notes.txt")
        assert keyed.get(STATS).json()["data_version"] == job["result"]["data_version"]
        assert keyed.get(IMPORTS).json()["imports"][0]["sources"] == ["outside.jsonl"]
        assert "Read 1 record" in keyed.get(f"{job['url']}/files/report.html").text
        assert not list(keyed.log.parent.rglob("outside.jsonl"))
    finally:
        del keyed.headers["Authorization"]


def test_too_large_a_request_is_refused_whether_or_not_it_says_its_size(keyed):
    assert (
        keyed.post(IMPORTS, files={"files": b"x" * (2 << 20)}, headers=bearer(WRITE_KEY)).status_code == 413
    )
    start = b'--b\r\nContent-Disposition: form-data; name="files"; filename="f"\r\n\r\n'
    headers = bearer(WRITE_KEY) | {"Content-Type": "multipart/form-data; boundary=b"}
    assert (
        keyed.post(IMPORTS, content=iter([start, b"x" * (1 << 20), b"x"]), headers=headers).status_code == 413
    )


def test_too_large_a_page_is_refused(demo_client):
    refused = demo_client.get("/api/v1/authors?limit=1001")
    assert (refused.status_code, refused.headers["content-type"]) == (422, "application/problem+json")
    assert "limit" in refused.json()["detail"]


def test_only_listed_sites_get_cors_headers(keyed):
    def allowed(origin):
        asked = {"Origin": origin, "Access-Control-Request-Method": "GET"}
        return keyed.options(STATS, headers=asked).headers.get("access-control-allow-origin")

    assert (allowed(FRONTEND), allowed("https://other.example")) == (FRONTEND, None)


def test_logs_are_json_and_metrics_count_requests_and_neither_holds_a_secret(keyed):
    keyed.get(STATS, params={"key": READ_KEY}, headers=bearer(READ_KEY))
    metrics = keyed.get("/metrics", headers=bearer(READ_KEY)).text
    assert 'collabcast_request_seconds_count{method="GET",operation="get_stats",status="200"}' in metrics
    log = keyed.log.read_text()
    assert any(json.loads(line).get("operation") == "get_stats" for line in log.splitlines())
    assert not any(key in log + metrics for key in (READ_KEY, WRITE_KEY))
