import msgspec
import pytest

from loaders.graph import build_graph
from loaders.identifiers import citation_key
from loaders.identity.erasure import erase, without_erased
from loaders.ledger.corrections import Hide, Merge
from loaders.records import Mention, Supervision
from tests.loaders.identity.made import (
    LAGOS,
    ORCID_1,
    ORCID_2,
    PORTO,
    at,
    bylines,
    cv,
    names_on,
    record,
    resolver,
)
from tests.loaders.identity.test_graph import tangled_entries

ADA = at("Okafor, Adaeze", LAGOS, orcid=ORCID_1, aliases=("Okafor, A",))
PAPERS = [
    record("a", ADA, "Berg, Nils", volume="3", page="7", abstract="Millet. © Okafor et al."),
    record("b", "Diallo, Awa", "Okafor, A.", "Berg, Nils"),
    record("c", "Diallo, Awa", cited_works=((citation_key("Okafor, A", 2010, "3", "7"), ""),)),
]


def erased(entries, paper="a", place=0, corrections=()):
    result = erase(entries, corrections, {}, bylines(build_graph(entries, corrections))[paper][place])
    return [entry for replaced in result.entries for entry in replaced], result


def test_nothing_readable_is_left_and_the_papers_keep_their_teams_and_citations():
    entries, result = erased(PAPERS)
    left = msgspec.json.encode([entries, result.marker]).lower()
    assert not any(trace in left for trace in (b"okaf", b"adaeze", ORCID_1.encode(), b"lagos"))
    before, after = build_graph(PAPERS), build_graph(entries)
    assert after["Paper"]["author_count"].to_list() == [2, 3, 1]
    assert after["CITES"].rows() == [("c", "a")]
    assert bylines(after)["b"] == bylines(before)["b"][::2]


@pytest.mark.parametrize(
    ("later", "is_them"),
    [
        (record("n", "Adaeze Okafor"), True),
        (record("n", at("Reyes, Adaeze", orcid=ORCID_1)), True),
        (record("n", "Okafor, A", "Berg, N"), True),
        (record("n", at("Okafor, A", LAGOS)), True),
        (record("n", at("Okafor, A", PORTO)), False),
        (record("n", "Okafor, Alan", "Berg, Nils"), False),
        (record("n", at("Okafor, Adaeze", orcid=ORCID_2)), False),
        (record("n", at("Berg, Nils", orcid=ORCID_1), "Okafor, Adaeze"), False),
    ],
    ids=["name", "ORCID", "co-author", "address", "stranger", "other name", "other ORCID", "misplaced ORCID"],
)
def test_a_later_load_does_not_bring_them_back_nor_cost_a_namesake(later, is_them):
    [kept] = without_erased([later], [erased(PAPERS)[1].marker])
    assert (kept.authors[0].name != later.authors[0].name) == is_them
    assert ORCID_1.encode() not in msgspec.json.encode(kept)


def test_a_cv_goes_but_its_works_stay_and_a_newer_cv_still_replaces_them():
    def her_cv(work, updated):
        works = record(
            f"lattes:123456789:{work}", "Okafor, Adaeze", "Berg, Nils", source="lattes", title=work
        )
        return cv(123456789, "Okafor, Adaeze", works, updated=updated, address=LAGOS)

    student = Supervision(Mention("Adaeze Okafor"), owner_supervised=True)
    cvs = [her_cv("a", "2020-01-01"), cv(2, "Prado, Davi", supervisions=(student,))]
    entries, result = erased(cvs, "lattes:123456789:a")
    assert bylines(build_graph(cvs))["lattes:123456789:a"][1] in resolver(
        build_graph(entries, [], result.forwards)
    )
    entries += without_erased([her_cv("z", "2021-01-01")], [result.marker])
    assert not any(trace in msgspec.json.encode(entries) for trace in (b"Okafor", b"123456789", b"Lagos"))
    graph = build_graph(entries)
    [(paper, title)] = graph["Paper"].select("id", "title").rows()
    assert (title, names_on(graph, paper), len(graph["SUPERVISED"])) == ("z", ["Berg, Nils"], 0)


def test_their_corrections_go_and_other_peoples_stay():
    papers = [*PAPERS, record("d", "Reyes, Adaeze")]
    ids = bylines(build_graph(papers))
    other = Hide((ids["c"][0],))
    corrections = [Merge(((ids["a"][0],), (ids["d"][0],)), "Okafor = Reyes"), Hide((ids["a"][0],)), other]
    entries, result = erased(papers, corrections=corrections)
    assert result.corrections == [None, None, other]
    assert b"Reyes" not in msgspec.json.encode(entries)


@pytest.mark.parametrize("seed", range(8))
def test_every_team_keeps_its_size_and_the_same_files_again_change_nothing(seed):
    papers = [one for one in tangled_entries(seed)[3:] if one.source == "wos"]
    papers = list({one.id: msgspec.structs.replace(one, doi="", title="") for one in papers}.values())
    before = build_graph(papers)
    gone = before["Author"]["id"][0]
    result = erase(papers, [], {}, gone)
    entries = [entry for [entry] in result.entries]
    assert without_erased(papers, [result.marker]) == entries
    after = build_graph(entries)
    assert gone not in after["Author"]["id"]
    assert (after["Paper"]["author_count"] >= before["Paper"]["author_count"]).all()
