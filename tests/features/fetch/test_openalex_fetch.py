"""Fetching, against a stand-in for the API on loopback."""

import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from app.features.fetch.models import FetchRequest
from app.features.fetch.selection import Selection
from app.features.fetch.use_cases import fetch_records
from app.workspace.settings import read_settings
from app.workspace.workspace import Workspace
from loaders.errors import InputError
from loaders.openalex_fetch import OpenAlex
from loaders.reading import read_paths

SPENT = (429, {"X-RateLimit-Remaining": "0"})


def work(number, authors=1):
    byline = [{"raw_author_name": f"Ann Roe{each}"} for each in range(authors)]
    return {"id": f"https://openalex.org/W{number}", "publication_year": 2020, "authorships": byline}


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        server.seen.append({**query, "path": url.path, "key": self.headers["Authorization"]})
        status, headers = server.faults.pop(len(server.seen), (200, {}))
        body = b"<html>Busy</html>"
        if status == 200 and url.path == "/works":
            works = [each for each in server.works if server.fits(each, query["filter"])]
            start = int(query.get("cursor", "*").replace("*", "0"))
            end = start + int(query["per_page"])
            page = [{**each, "authorships": each["authorships"][:100]} for each in works[start:end]]
            last = end >= len(works) and not server.closes_with_empty_page
            meta = {"count": len(works), "next_cursor": None if last else str(end)}
            body = json.dumps({"meta": meta, "results": page}).encode()
        elif status == 200:
            body = json.dumps(server.works[int(url.path.removeprefix("/works/W"))]).encode()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def api(monkeypatch, tmp_path):
    """`faults` gives the status and headers of the nth request."""
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.works, server.seen, server.faults, server.waits = [work(n) for n in range(250)], [], {}, []
        server.closes_with_empty_page, server.fits = False, lambda work, selection: True
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("COLLABCAST_OPENALEX_URL", server.url)
        monkeypatch.setenv("COLLABCAST_HOME", str(tmp_path / "home"))
        monkeypatch.delenv("COLLABCAST_NEO4J_URI", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def download(api, folder):
    with closing(OpenAlex(api.url, "my-key", api.waits.append)) as openalex:
        openalex.download("topics.id:T1", folder, 1000, lambda *_: None)
    return list(read_paths([folder]))


def fetch(*options):
    return CliRunner().invoke(cli, ["fetch", "openalex", *options])


@pytest.mark.parametrize("closes_with_empty_page", [False, True])
def test_pages_by_cursor_to_either_kind_of_end(api, tmp_path, closes_with_empty_page):
    api.closes_with_empty_page = closes_with_empty_page
    assert [paper.id for paper in download(api, tmp_path)] == [f"openalex:W{n}" for n in range(250)]
    assert {request["key"] for request in api.seen} == {"Bearer my-key"}


def test_backs_off_and_asks_for_a_smaller_page(api, tmp_path):
    api.faults = {1: (503, {}), 2: (503, {}), 3: (429, {"Retry-After": "9"})}
    assert len(download(api, tmp_path)) == 250
    assert api.waits == [1, 2, 9]
    assert [request["per_page"] for request in api.seen[:5]] == ["100", "50", "25", "25", "100"]


def test_gives_up_on_a_server_that_stays_down(api, tmp_path):
    api.faults = dict.fromkeys(range(1, 9), (500, {}))
    with pytest.raises(InputError, match="kept answering 500"):
        download(api, tmp_path)


def test_a_byline_of_100_is_fetched_whole_or_marked_as_cut(api, tmp_path):
    api.works = [work(0, 150), work(1, 150), work(2, 120)]
    api.faults = {2: (404, {}), 3: (301, {"Location": f"{api.url}/works/W2"})}
    found = [(len(paper.authors), paper.byline_cut) for paper in download(api, tmp_path)]
    assert found == [(100, True), (120, False), (120, False)]


def test_the_command_counts_then_resumes_then_loads(api, tmp_path):
    options = ["--country", "br", "--institution", "https://ror.org/036rp1748", "--years", "2020", "--json"]
    api.faults = {3: SPENT}
    stopped = fetch(*options)
    assert stopped.exit_code == 1
    assert "250 works" in stopped.stderr
    assert "allowance is spent" in stopped.stderr
    assert json.loads(fetch(*options).stdout)["papers"] == 250
    assert [request.get("cursor") for request in api.seen] == [None, "*", "100", None, "100", "200"]
    assert api.seen[0]["filter"] == (
        "authorships.institutions.ror:036rp1748,authorships.institutions.country_code:BR,publication_year:2020-2020"
    )
    assert not list(tmp_path.rglob("works-*"))


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--years", "2020"],
        ["--topic", ""],
        ["--journal", "Nature"],
        ["--author", "Ann Roe"],
        ["--doi", "10.5555/a,type:book"],
    ],
)
def test_an_empty_or_vague_selection_sends_nothing(api, options):
    assert fetch(*options).exit_code == 1
    assert api.seen == []


def test_counting_and_the_cap_download_nothing(api):
    assert json.loads(fetch("--topic", "T1", "--count", "--json").stdout)["works"] == 250
    assert "--max-works" in fetch("--topic", "T1", "--max-works", "200").stderr
    assert [request["per_page"] for request in api.seen] == ["1", "1"]


def test_a_replayed_real_page_loads_as_the_file_does(api, tmp_path, test_data):
    sample = test_data / "samples/openalex/api_page_chunk4.json"
    api.works = json.loads(sample.read_bytes())["results"]
    assert download(api, tmp_path) == list(read_paths([sample]))


ADA, NOBODY = "0000-0002-9999-0010", "0000-0002-9999-0029"


@pytest.fixture
def panel(api):
    """Ada wrote W0 and W1, and Rui W1 and W2. The server filters as OpenAlex does."""
    ada = {
        "id": "https://openalex.org/A5000000001",
        "display_name": "Ada Okafor",
        "orcid": f"https://orcid.org/{ADA}",
    }
    rui = {"id": "https://openalex.org/A5000000002", "display_name": "Rui Lima"}
    api.works = [
        {
            **work(number),
            "doi": f"https://doi.org/10.5555/w{number}",
            "authorships": [{"author": one} for one in people],
        }
        for number, people in enumerate([[ada], [ada, rui], [rui], [], []])
    ]

    def fits(each, selection):
        values = selection.partition(",")[0].partition(":")[2].split("|")
        return any(f'/{value}"' in json.dumps(each) for value in values)

    api.fits = fits
    return api


def test_authors_orcids_and_dois_add_up(panel):
    options = [
        "--orcid",
        ADA,
        "--author",
        "A5000000002",
        "--doi",
        "https://doi.org/10.5555/W3",
        "--years",
        "2020",
    ]
    report = json.loads(fetch(*options, "--json").stdout)
    assert (report["records_read"], report["papers"], report["authors"], report["warnings"]) == (4, 4, 2, [])
    assert panel.seen[1]["filter"] == f"authorships.author.orcid:{ADA},publication_year:2020-2020"
    assert not {"concepts", "grants"} & set(panel.seen[-1]["select"].split(","))


def test_a_list_says_for_whom_nothing_came(panel, tmp_path):
    (tmp_path / "panel.csv").write_text(
        f'"Okafor, Ada",https://orcid.org/{ADA}\n"Li, Bo",\n"Poe, Cy",{NOBODY}\n'
    )
    report = json.loads(fetch("--list-file", str(tmp_path / "panel.csv"), "--json").stdout)
    without_id, without_works = report["warnings"]
    assert report["papers"] == 2
    assert without_id.endswith(": Li, Bo.")
    assert without_works.endswith(f": {NOBODY}.")


def test_records_are_fetched_without_loading_and_in_batches(panel, tmp_path):
    with closing(Workspace(read_settings(), lambda *_: None)) as workspace:
        records = fetch_records(workspace, dois=[f"10.5555/w{number}" for number in range(3, 123)])
        assert not workspace.writer.ledger.exists
    assert sorted(record.id for record in records) == ["openalex:W3", "openalex:W4"]
    assert [request["filter"].count("|") + 1 for request in panel.seen] == [50, 50, 20]


def test_dois_are_found_between_the_cells_of_a_pasted_table():
    old = "10.5555/(sici)1<2::aid>3.0.co;2-x"
    request = FetchRequest(listed=['"Roe, Ann",10.5555/a,2020', "Li;10.5555/b;2021", old])
    assert Selection(request).filters() == [f"doi:{old}|10.5555/a|10.5555/b"]
