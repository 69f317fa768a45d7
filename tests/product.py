"""Drives Collabcast as its users do, in a data folder of its own. The benchmarks use it too."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import httpx
from typer.testing import CliRunner

from app.workspace.settings import PREFIX, Settings
from app.workspace.workspace import Workspace

COMMAND = str(Path(sys.executable).with_name("collabcast"))


def paper(paper_id, year, authors, **fields):
    """A native record. An author given as "ada" has that id and the name "Ada"."""
    byline = [{"id": one, "name": one.title()} if isinstance(one, str) else one for one in authors]
    return {"id": paper_id, "year": year, "title": f"Paper {paper_id}", "authors": byline, **fields}


def finished(client, response, seconds=300):
    """Poll the job that `response` started until it ends."""
    assert response.status_code == 202, response.text
    job, deadline = response.json(), time.monotonic() + seconds
    while job["status"] in ("queued", "running"):
        assert time.monotonic() < deadline, job
        time.sleep(0.05)
        job = client.get(job["url"]).json()
    return job


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)


class Product:
    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.home = self.folder / "home"
        self.environment = {"COLLABCAST_HOME": str(self.home), **environment}
        self._numbers = count(1)

    @property
    def settings(self):
        return Settings(
            **{name.removeprefix(PREFIX).lower(): value for name, value in self.environment.items()}
        )

    @property
    def process_environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
        return inherited | self.environment

    def workspace(self):
        return closing(Workspace(self.settings))

    def run(self, *arguments):
        """Run a command in this process. A traceback fails the test."""
        from app.cli.main import cli

        return CliRunner().invoke(
            cli, list(map(str, arguments)), env=self.environment, catch_exceptions=False
        )

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    def refusal(self, *arguments):
        result = self.run(*arguments)
        assert result.exit_code != 0, result.stdout
        return result.stderr

    def file(self, papers):
        path = self.folder / f"papers-{next(self._numbers)}.jsonl"
        path.write_text("".join(json.dumps(one) + "\n" for one in papers), encoding="utf-8")
        return path

    def load(self, papers):
        return self.json("load", self.file(papers))

    def load_synthetic(self, authors, seed=0):
        from app.features.service.demo import load_demo

        with self.workspace() as workspace:
            return load_demo(workspace, authors, seed)

    def spawn(self, *arguments, **options):
        """Start a command as a real process."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen([COMMAND, *map(str, arguments)], env=self.process_environment, **options)

    @contextmanager
    def client(self):
        """The service in this process."""
        from fastapi.testclient import TestClient

        from app.api.main import create_app
        from app.core.progress import silent
        from app.features.service.warm_up import warm_up
        from app.jobs.serving import ServingWorkspace

        workspace = ServingWorkspace(self.settings, warm_up)
        workspace.prepare(silent)
        with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
            yield client

    @contextmanager
    def serve(self, *arguments):
        """The service as a real process on a free loopback port. The client has its `process` and `log`."""
        log = self.folder / f"service-{next(self._numbers)}.log"
        with (
            log.open("w") as stderr,
            self.spawn(*(arguments or ["serve"]), "--port", 0, stderr=stderr) as process,
        ):
            try:
                line = next((line for line in process.stdout if line.startswith("Collabcast is at")), None)
                assert line, log.read_text()
                with httpx.Client(base_url=line.split()[3], timeout=300, trust_env=False) as client:
                    client.process, client.log = process, log
                    yield client
            finally:
                process.terminate()
