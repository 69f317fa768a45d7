"""A job says what really happened."""

import time
from contextlib import contextmanager
from functools import partial

from app.contracts.errors import StateError
from app.contracts.requests import Request
from app.features.imports.models import LoadRequest
from app.features.imports.use_cases import load
from app.workspace.stats import stats
from tests.product import finished, paper, wait_until

FIRST = [paper("p1", 2001, ["ada", "bo"]), paper("p2", 2002, ["bo", "cy"])]
SECOND = [paper("p3", 2003, ["bo", "di"])]


def load_then_wait(gate, workspace, request):
    report = load(workspace, request)
    workspace.progress("Loaded", 0, 0)
    while not gate.exists():
        time.sleep(0.02)
    return report


@contextmanager
def held_after_saving(product):
    """A service with an import that has been saved, and that ends when `gate` is made."""
    gate = product.folder / "gate"
    with product.client() as client:
        request = LoadRequest(paths=[product.file(SECOND)])
        job = client.app.state.jobs.start(
            "load", "Import", partial(load_then_wait, gate), request, changes_data=True
        )
        wait_until(lambda: client.get(job.url).json()["progress"]["stage"] == "Loaded")
        yield client, job.url, gate


def ended(client, url):
    wait_until(lambda: client.get(url).json()["finished_at"])
    return client.get(url).json()


def test_an_import_that_is_cancelled_too_late_runs_to_its_end(product):
    with held_after_saving(product) as (client, url, gate):
        answer = client.delete(url).json()
        assert (answer["status"], answer["change_saved"]) == ("running", True)
        gate.touch()
        assert ended(client, url)["result"]["records_new"] == 1
        assert client.get("/api/v1/stats").json()["papers"] == 1


def test_an_import_that_is_cut_off_late_says_that_it_was_saved(product):
    with held_after_saving(product) as (_, url, _):
        pass
    with product.client() as client:
        job = client.get(url).json()
    assert (job["status"], job["change_saved"]) == ("interrupted", True)
    assert "was saved" in job["error"]["detail"]
    assert "again" not in job["error"]["detail"]


def test_a_job_is_not_done_when_its_version_cannot_be_served(product):
    def refuse(workspace):
        raise StateError("There is no room.")

    with product.client() as client:
        client.app.state.workspace._serve_latest = partial(refuse, None)
        job = finished(
            client, client.post("/api/v1/imports", files={"files": product.file(FIRST).read_bytes()})
        )
    assert (job["status"], job["change_saved"]) == ("failed", True)
    assert job["error"]["detail"].startswith("There is no room. Its change was saved")


class Proposal(Request):
    title: str


def crash_or_count(workspace, request):
    if "crash" in request.title:
        raise KeyError(request.title)
    return stats(workspace)


def test_a_confidential_request_is_not_kept_or_logged_and_a_job_can_be_deleted(product, capfd):
    with product.client() as client:
        start = partial(client.app.state.jobs.start, "assign", "Assign", crash_or_count)
        secret = ended(client, start(Proposal(title="crash of the tokamak"), confidential=True).url)
        public = ended(client, start(Proposal(title="tides")).url)
        assert (secret["status"], secret["request"], public["request"]) == (
            "failed",
            None,
            {"title": "tides"},
        )
        assert not any(b"tokamak" in path.read_bytes() for path in product.home.rglob("*") if path.is_file())
        assert client.delete(public["url"]).json()["result"]
        client.delete(public["url"], params={"forget": True}).raise_for_status()
        assert client.get(public["url"]).status_code == 404
        assert [path.name for path in product.home.glob("jobs/*")] == [secret["id"]]
    logged = capfd.readouterr().err
    assert "KeyError" in logged
    assert "tokamak" not in logged


def test_a_caller_who_prefers_it_gets_a_job_while_a_model_is_fitted(product):
    product.load_synthetic(200)
    with product.client() as client:
        author = client.get("/api/v1/authors").json()["authors"][0]["id"]

        def ask(years, **headers):
            return client.get(
                f"/api/v1/authors/{author}/suggestions", params={"years": years}, headers=headers
            )

        first, second = (ask("2008-2021", Prefer="respond-async") for _ in range(2))
        assert first.json()["id"] == second.json()["id"]
        assert finished(client, first)["status"] == "done"
        assert ask("2008-2021", Prefer="respond-async").json() == ask("2008-2021").raise_for_status().json()
        assert ask("2009-2020").status_code == 200
