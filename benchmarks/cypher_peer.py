"""One author's Adamic-Adar top 10, beside the same list computed by Cypher inside Neo4j."""

import json
from pathlib import Path
from statistics import median

import neo4j
import numpy as np

from app.services.scoring import scorer_of
from benchmarks.clients import ask, some_authors, suggestions_path
from benchmarks.harness import Bench, seconds

AUTHORS = 25_000
ASKED = 300
QUERIES = Path(__file__).with_name("cypher_peer.cypher").read_text(encoding="utf-8")


def run(bench: Bench) -> None:
    *preparation, prepared, direct = filter(str.strip, QUERIES.split(";"))
    snapshot = bench.snapshot(AUTHORS)
    people = some_authors(snapshot, ASKED)
    scorer, allowed = scorer_of(snapshot, "aa_c", snapshot.period()), snapshot.directory.visible
    numbers = [snapshot.directory.resolve(one) for one in people]
    scoring = median(seconds(lambda one=one: scorer.top(one, 10, allowed), 3) for one in numbers)
    with bench.product(AUTHORS).serve() as client:
        paths = [suggestions_path(one, "method=aa_c") for one in people]
        replies = ask(client.base_url.port, paths * 2)[ASKED:]

    with bench.empty_product("neo4j") as product:
        bench.command(product, "load", bench.input_path(AUTHORS))
        for statement in preparation:
            bench.neo4j.run(statement)
        driver = neo4j.GraphDatabase.driver(bench.neo4j.uri, auth=("neo4j", bench.neo4j.password))
        with driver, driver.session(database="neo4j") as session:
            for peer, query in (("Cypher", direct), ("Cypher on stored links and degrees", prepared)):
                for one, reply in zip(people, replies, strict=True):
                    ours = [row["score"] for row in json.loads(reply.body)["suggestions"]]
                    np.testing.assert_allclose(session.run(query, id=one).value("score"), ours)
                theirs = median(
                    seconds(lambda query=query, one=one: session.run(query, id=one).data(), 3)
                    for one in people
                )
                bench.versus(f"The scorer, {AUTHORS:,} authors", scoring, peer, theirs, "10×")
                over_rest = median(reply.seconds for reply in replies)
                bench.versus("Over REST, with names and reasons", over_rest, peer, theirs, "2×")
