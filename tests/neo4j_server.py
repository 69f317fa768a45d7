"""A throw-away Neo4j, run from its Maven artifact on free loopback ports. `make neo4j` runs this module."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import neo4j
from filelock import FileLock

POM = Path(__file__).with_name("neo4j-pom.xml")
JARS = Path(__file__).parents[1] / ".neo4j" / "lib"
OPENED_PACKAGES = ("java.nio", "java.io", "sun.nio.ch")
START_SECONDS = 180


def missing_tools():
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch_jars():
    JARS.parent.mkdir(exist_ok=True)
    with FileLock(JARS.with_suffix(".lock")):
        if not JARS.exists():
            draft = JARS.with_suffix(".draft")
            goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={draft}"]
            subprocess.run([shutil.which("mvn"), "-q", "-B", "-f", POM, *goal], check=True, stdout=sys.stderr)
            draft.rename(JARS)


class Neo4jServer:
    def __init__(self, home, heap="1g", page_cache="256m", java_options=()):
        fetch_jars()
        self.home, self.heap, self.java_options = Path(home), heap, java_options
        self.password = secrets.token_hex(12)
        self.port, self.http_port = free_port(), free_port()
        self.uri = f"bolt://127.0.0.1:{self.port}"
        self.process = None
        configuration = {
            "server.default_listen_address": "127.0.0.1",
            "server.default_advertised_address": "127.0.0.1",
            "server.bolt.enabled": "true",
            "server.bolt.listen_address": f":{self.port}",
            "server.bolt.advertised_address": f":{self.port}",
            "server.http.enabled": "true",
            "server.http.listen_address": f":{self.http_port}",
            "server.memory.pagecache.size": page_cache,
            "db.tx_log.preallocate": "false",
            "db.tx_log.rotation.retention_policy": "keep_none",
            "dbms.usage_report.enabled": "false",
            "client.allow_telemetry": "false",
        }
        (self.home / "conf").mkdir(parents=True)
        (self.home / "conf/neo4j.conf").write_text("".join(f"{k}={v}\n" for k, v in configuration.items()))
        subprocess.run(
            self._java("org.neo4j.cli.AdminTool", "dbms", "set-initial-password", self.password),
            env=os.environ | {"NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")},
            check=True,
            capture_output=True,
        )

    @property
    def settings(self):
        return {
            "COLLABCAST_NEO4J_USER": "neo4j",
            "COLLABCAST_NEO4J_PASSWORD": self.password,
            "COLLABCAST_NEO4J_DATABASE": "neo4j",
            "COLLABCAST_NEO4J_URI": self.uri,
        }

    def start(self):
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        with (self.home / "console.log").open("a") as log:
            command = self._java("org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode")
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.home)
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.run("RETURN 1")
                return
            except (neo4j.exceptions.DriverError, neo4j.exceptions.TransientError):
                time.sleep(0.3)
        self.process.kill()
        raise RuntimeError(f"Neo4j did not start:\n{(self.home / 'console.log').read_text()}")

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def run(self, cypher, **parameters):
        with (
            neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", self.password)) as driver,
            driver.session(database="neo4j", notifications_min_severity="OFF") as session,
        ):
            return session.run(cypher, parameters).data()

    def empty(self):
        self.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS")
        self.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 50000 ROWS")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.process.kill()  # its data is thrown away, so there is nothing to shut down for
        self.process.wait()

    def _java(self, *arguments):
        opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES]
        options = [f"-Xmx{self.heap}", "-XX:+UseParallelGC", *self.java_options]
        return ["java", *options, *opens, "-cp", str(JARS / "*"), *arguments]


def main():
    if missing := missing_tools():
        sys.exit(
            f"Neo4j needs {' and '.join(missing)}. Install Java 17 or 21 and Maven, or use docker compose."
        )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as home, Neo4jServer(home, heap="4g", page_cache="1g") as server:
            for name, value in server.settings.items():
                print(f"{name}={value}", flush=True)
            server.process.wait()
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
