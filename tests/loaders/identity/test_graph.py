"""What holds for any entries."""

import os
import pickle
import random
import subprocess
import sys

import msgspec
import pytest

from cypher.schema import NODES, RELATIONSHIPS, STORED, polars_schema
from loaders.graph import build_graph
from loaders.ledger.corrections import Hide, Merge, Split
from loaders.records import Affiliation, Mention
from tests.loaders.identity.made import (
    LAGOS,
    ORCID_1,
    ORCID_2,
    PORTO,
    bylines,
    cv,
    record,
    resolver,
    same_tables,
)

NAMES = [
    "Okafor, Ada",
    "Okafor, A",
    "Okafor, Alan",
    "Ada Okafor",
    "Li, X",
    "Li, Xin",
    "Berg, Nils",
    "Berg, N",
    "et al.",
]


def tangled_entries(seed, papers=40):
    """Few names, ids and titles, so that every rule meets every other."""
    rng = random.Random(seed)

    def mention(source):
        return Mention(
            rng.choice(NAMES),
            rng.choice(["", "n1", "n2", "orcid:0000-0001-0000-0001"]) if source == "native" else "",
            rng.choice([""] * 8 + [ORCID_1, ORCID_2]),
            rng.choice([()] * 8 + [("scopus:1",), ("scopus:2",), ("lattes:1",), ("rid:1",)]),
            affiliations=rng.choice([(), (), (LAGOS,), (PORTO, Affiliation(country="BR"))]),
        )

    def paper(source):
        return record(
            f"p{rng.randrange(papers)}",
            *(mention(source) for _ in range(rng.randrange(4))),
            source=source,
            year=rng.choice([None, 2001, 2002]),
            title=rng.choice(["", "Foreword", "Millet in the Niger bend, again", f"Study {rng.random()}"]),
            venue=rng.choice("VW"),
            doi=rng.choice(["", "", f"10.5555/{rng.randrange(9)}"]),
            keywords=tuple(rng.sample(["Tool", "tools", "iron", "?"], 2)),
            references=(f"p{rng.randrange(papers)}", f"10.5555/{rng.randrange(9)}"),
        )

    cvs = [cv(n % 2, rng.choice(NAMES[:4]), paper("lattes"), updated=f"202{n}-01-01") for n in range(3)]
    return [*cvs, *(paper(rng.choice(["wos", "ris", "native"])) for _ in range(papers))]


def tangled_corrections(graph, seed):
    rng = random.Random(seed)
    people = [(author, *former) for author, former in graph["Author"].select("id", "former_ids").iter_rows()]
    papers = graph["Paper"]["id"].to_list()
    corrections = [Merge(tuple(rng.sample(people, 2))) for _ in range(2)]
    corrections += [
        Split(rng.choice(people), tuple(rng.sample(papers, 8)), to=to, keeps_id=rng.random() < 0.7)
        for to in ((), (), (), rng.choice(people))
    ]
    return [*rng.sample(corrections, 6), Hide(rng.choice(people))]


@pytest.mark.parametrize("seed", range(16))
def test_the_graph_is_sound_and_blind_to_order(seed):
    entries = tangled_entries(seed)
    untouched = msgspec.msgpack.encode(entries)
    corrections = tangled_corrections(build_graph(entries), seed) if seed % 2 else []
    graph = build_graph(entries, corrections)
    assert msgspec.msgpack.encode(entries) == untouched
    assert same_tables(graph, build_graph(random.Random(seed).sample(entries, len(entries)), corrections))
    for name, columns in STORED.items():
        assert graph[name].schema == polars_schema(columns)
        assert not graph[name].select("id" if name in NODES else list(columns)).is_duplicated().any()
    for name, relationship in RELATIONSHIPS.items():
        assert set(graph[name]["source"]) <= set(graph[relationship.source]["id"])
        assert set(graph[name]["target"]) <= set(graph[relationship.target]["id"])
    assert len(resolver(graph)) == len(graph["Author"]) + graph["Author"]["former_ids"].list.len().sum()
    assert graph["Paper"]["author_count"].to_list() == [len(set(own)) for own in bylines(graph).values()]


@pytest.mark.parametrize("seed", range(16))
def test_every_id_outlives_a_later_load(seed):
    records = tangled_entries(seed)[3:]
    shown = build_graph(records[:20])["Author"]["id"]
    # A spare id is for a mention that two versions of one record give to different people.
    assert set(shown.filter(~shown.str.ends_with("x"))) <= resolver(build_graph(records)).keys()


def test_another_process_with_other_string_hashes_builds_the_same_graph():
    corpora = [tangled_entries(seed, 150) for seed in range(4)]
    script = (
        "import pickle, sys; from loaders.graph import build_graph;"
        "pickle.dump([build_graph(one) for one in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps(corpora), env=environment
    )
    assert all(map(same_tables, pickle.loads(output), map(build_graph, corpora)))


def test_no_entries_give_empty_tables():
    assert {name: len(table) for name, table in build_graph([]).items()} == dict.fromkeys(STORED, 0)
