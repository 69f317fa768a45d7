import random
from itertools import permutations

import pytest

from loaders.graph import build_graph
from loaders.identity.amendments import corrected_graph
from loaders.ledger.corrections import Hide, KeywordExclusion, Merge
from loaders.records import Mention, Supervision
from tests.loaders.identity.made import LAGOS, at, bylines, cv, record
from tests.loaders.identity.test_graph import tangled_corrections, tangled_entries


def people_of(graph):
    return sorted((author, *former) for author, former in graph["Author"].select("id", "former_ids").rows())


def rows_of(graph):
    return {name: sorted(table.rows(), key=repr) for name, table in graph.items()}


@pytest.mark.parametrize("seed", range(10))
def test_merges_and_hides_on_a_finished_graph_equal_a_rebuild(seed):
    rng = random.Random(seed)
    student = Supervision(Mention("Li, Xin"), owner_supervised=True, year=2001)
    entries = [*tangled_entries(seed), cv(7, "Berg, Nils", supervisions=(student,), areas=("Iron",))]
    entries += [record(name, at(name, LAGOS), year=2001) for name in ("Reyes, A", "Diallo, Awa", "Ito, K")]
    corrections = tangled_corrections(build_graph(entries), seed)
    graph = build_graph(entries, corrections)
    for _ in range(2):
        people, owners = people_of(graph), set(graph["Author"].filter("has_cv")["id"])
        teams = [owners, *map(set, bylines(graph).values())]
        pairs = [(a, b) for a, b in permutations(people, 2) if not any({a[0], b[0]} <= one for one in teams)]
        more = [Merge(rng.choice(pairs)), Hide(rng.choice(people))]
        corrections += more
        quick, graph = corrected_graph(graph, more), build_graph(entries, corrections)
        assert rows_of(quick) == rows_of(graph)


def test_what_needs_the_records_is_left_to_a_rebuild():
    graph = build_graph([record("a", "Okafor, Ada", "Berg, Nils")])
    assert corrected_graph(graph, [Merge(tuple(people_of(graph)))]) is None
    assert corrected_graph(graph, [KeywordExclusion("iron")]) is None


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_says_who_each_author_is_without_corrections(seed):
    entries = tangled_entries(seed)
    plain = build_graph(entries)
    corrected = build_graph(entries, tangled_corrections(plain, seed))
    stays = {
        (author, *address)
        for source, *address, behind in corrected["AFFILIATED_WITH"].rows()
        for author in behind or [source]
    }
    assert stays == {row[:-1] for row in plain["AFFILIATED_WITH"].rows()}
    seats = {(was or now, paper) for now, paper, _, was in corrected["AUTHORED"].rows()}
    assert seats <= set(plain["AUTHORED"].select("source", "target").rows())
