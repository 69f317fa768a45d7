"""Warm REST calls, beside Cypher that does the heart of the same job inside Neo4j."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

import httpx
import neo4j
import numpy as np

from app.directory.search import directory_of
from app.workspace.scoring import scorer_of
from app.workspace.snapshot import Snapshot
from benchmarks.clients import ask, some_authors, suggestions_path
from benchmarks.clocks import seconds
from benchmarks.feature_list import APPLICANTS, REVIEWERS, common_topics
from benchmarks.harness import Bench, MissingInputError
from cypher.queries import query

AUTHORS = 25_000
ASKED = 300
QUERIES = dict(
    re.findall(r"// (\w+):.*\n([^;]+);", Path(__file__).with_name("peers.cypher").read_text(encoding="utf-8"))
)

Run = Callable[..., list[dict[str, Any]]]


def run(bench: Bench) -> None:
    if "neo4j" not in bench.stores:
        raise MissingInputError("these peers need Neo4j")
    with bench.empty_product("neo4j") as product:
        bench.command(product, "load", bench.input_path(AUTHORS))
        bench.neo4j.run(QUERIES["links"])
        driver = neo4j.GraphDatabase.driver(bench.neo4j.uri, auth=("neo4j", bench.neo4j.password))
        with (
            driver,
            driver.session(database="neo4j", notifications_min_severity="OFF") as session,
            bench.product(AUTHORS).serve() as client,
        ):

            def cypher(text: str, /, **parameters: object) -> list[dict[str, Any]]:
                return session.run(text, parameters).data()

            for compare in (adamic_adar, look_ups, jobs):
                compare(bench, bench.snapshot(AUTHORS), client, cypher)


def _median_of(calls: Sequence[Callable[[], object]]) -> float:
    """In a second round, which finds the server's caches and compiled code warm."""
    for call in calls:
        call()
    return median(map(seconds, calls))


def _over_rest(client: httpx.Client, paths: list[str]) -> float:
    return median(reply.seconds for reply in ask(client.base_url.port, paths * 2)[len(paths) :])


def adamic_adar(bench: Bench, snapshot: Snapshot, client: httpx.Client, cypher: Run) -> None:
    people = some_authors(snapshot, ASKED)
    paths = [suggestions_path(one, "method=aa_c") for one in people]
    scorer, directory = scorer_of(snapshot, "aa_c", snapshot.period()), directory_of(snapshot)
    scoring = _median_of(
        [partial(scorer.top, directory.resolve(one), 10, directory.visible) for one in people]
    )
    lists = [json.loads(reply.body)["suggestions"] for reply in ask(client.base_url.port, paths)]
    over_rest = _over_rest(client, paths)
    for peer, name in (
        ("Cypher", "adamic_adar"),
        ("Cypher on stored links and degrees", "adamic_adar_on_links"),
    ):
        calls = [partial(cypher, QUERIES[name], id=one) for one in people]
        for call, ours in zip(calls, lists, strict=True):
            np.testing.assert_allclose([row["score"] for row in call()], [row["score"] for row in ours])
        theirs = _median_of(calls)
        bench.versus("Adamic-Adar top 10, the scorer alone", scoring, peer, theirs, "10×")
        bench.versus("Adamic-Adar top 10, with names and reasons", over_rest, peer, theirs, "2×")


def look_ups(bench: Bench, snapshot: Snapshot, client: httpx.Client, cypher: Run) -> None:
    ids = some_authors(snapshot, ASKED // 3)
    names = [directory_of(snapshot).person(directory_of(snapshot).resolve(one)).name for one in ids]
    first, last = snapshot.period()
    triads = partial(cypher, query("browser/triads"), first_year=first, last_year=last, max_team_size=10)
    for what, paths, peer, calls in (
        (
            "authors",
            [f"authors?{urlencode({'q': name})}" for name in names],
            "Cypher, with no index of names",
            [partial(cypher, query("browser/find_author"), name=name) for name in names],
        ),
        (
            "profile",
            [f"authors/{one}" for one in ids],
            "Cypher",
            [partial(cypher, QUERIES["profile"], id=one) for one in ids],
        ),
        (
            "pair",
            [f"pair?a={a}&b={b}" for a, b in pairwise(ids)],
            "Cypher, the middle authors alone",
            [partial(triads, author=a, other=b) for a, b in pairwise(ids)],
        ),
    ):
        bench.versus(
            what, _over_rest(client, [f"/api/v1/{path}" for path in paths]), peer, _median_of(calls), "2×"
        )


def jobs(bench: Bench, snapshot: Snapshot, client: httpx.Client, cypher: Run) -> None:
    def ours(method: str, path: str, **body: object) -> float:
        return _median_of(
            [lambda: client.request(method, f"/api/v1/{path}", json=body or None).raise_for_status()] * 5
        )

    def theirs(name: str, **parameters: object) -> float:
        return _median_of([partial(cypher, QUERIES[name], **parameters)] * 5)

    year, topics = snapshot.period().last, common_topics(snapshot)
    bench.versus(
        "partners",
        ours("POST", "partners", keywords=topics),
        "Cypher",
        theirs("partners", topics=topics, year=year),
        "2×",
    )
    # Panels and applicants are drawn from those who have published lately, so they have ties to find.
    people = directory_of(snapshot).table
    ids = (
        people.filter(people["last_year"] >= year - 3)["id"]
        .sample(REVIEWERS + APPLICANTS, shuffle=True, seed=0)
        .to_list()
    )
    lists, what = (
        {"reviewers": ids[:REVIEWERS], "applicants": ids[REVIEWERS:]},
        f"conflicts, {REVIEWERS} by {APPLICANTS:,}",
    )
    screen = ours("POST", "conflicts", **lists, on=f"{year}-06-30")
    bench.versus(
        what, screen, "Cypher, without namesakes or gaps", theirs("conflicts", **lists, year=year), "2×"
    )
    singles = ask(
        client.base_url.port, [suggestions_path(one, "method=maa") for one in ids[: REVIEWERS + 1]]
    )[1:]
    bench.versus(
        what, screen, f"{REVIEWERS} single MAA suggestions", sum(reply.seconds for reply in singles), "1×"
    )
    bench.versus("export", ours("GET", "export"), "Cypher, without addresses", theirs("export"), "2×")
