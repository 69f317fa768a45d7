"""Partners, teams and a round on the real corpora, against a plain recount from `export`."""

import csv
import re
from collections import Counter

import pytest

from loaders.identity.keywords import keyword_key
from tests.recount import Recount

TOPICS = ("brucellosis", "bluetongue", "Listeria", "rabies", "scrapie")


@pytest.fixture(scope="module")
def veterinary(real_corpus):
    product = real_corpus("corpora/wos-veterinary")
    return product, Recount(product)


def papers_on(recount, topic):
    def words(paper):
        return re.findall(
            r"\w+", " ".join([paper.get("title") or "", *(paper.get("keywords") or ())]).lower()
        )

    key = keyword_key(topic)
    return {id for id, paper in recount.papers.items() if key in map(keyword_key, words(paper))}


def last_institutions(recount, author):
    """The wholes of the addresses in the person's last year that has one."""
    stays = [
        (recount.papers[id]["year"], place.get("parent_id") or place["source_id"])
        for id in recount.written[author]
        for one in recount.papers[id]["authors"]
        if one["id"] == author and recount.papers[id].get("year")
        for place in one.get("affiliations") or ()
        if place.get("name")
    ]
    return {place for year, place in stays if year == max(stays)[0]}


def test_counts_and_claims_equal_a_recount(veterinary):
    product, recount = veterinary
    on = {topic: papers_on(recount, topic) for topic in TOPICS}
    partners, team = product.json("partners", *TOPICS, "--top", 100), product.json("team", *TOPICS)
    for topic in partners["topics"]:
        papers = on[topic["name"]]
        assert (topic["papers"], topic["people"]) == (
            len(papers),
            len(set().union(*map(recount.bylines.get, papers))),
        )
    for one in [*partners["partners"], *team["members"]]:
        written = recount.written[one["author"]["id"]]
        assert {work["topic"]: work["papers"] for work in one["topics"]} == {
            topic: len(written & papers) for topic, papers in on.items() if written & papers
        }
        years = [recount.papers[id].get("year") or 0 for id in written]
        assert (one["career"]["papers"], one["career"]["last_year"]) == (len(written), max(years))
    claims = [
        (one, *claim)
        for one in team["members"]
        for claim in re.findall(r"The (only|most) \w+ on (.*?)\.", one["adds"])
    ]
    assert claims
    for member, claim, topics in claims:
        for topic in topics.split(", "):
            counts = {
                one["author"]["id"]: len(recount.written[one["author"]["id"]] & on[topic])
                for one in team["members"]
            }
            assert counts.pop(member["author"]["id"]) > max(counts.values())
            assert claim == "most" or not any(counts.values())


@pytest.mark.parametrize(
    "topics", [TOPICS, ("brucellosis", "bluetongue", "Campylobacter", "West Nile", "Listeria")]
)
def test_one_person_an_institution_holds_on_real_names(veterinary, topics):
    product, recount = veterinary
    team = product.json("team", *topics, "--max-per-institution", 1, "--min-institutions", 5)
    assert team["fits"] and len(team["members"]) == 5
    held = Counter(
        place for one in team["members"] for place in last_institutions(recount, one["author"]["id"])
    )
    assert set(held.values()) == {1}
    # The institute at Teramo is written in dozens of ways.
    names = [" ".join([one["author"]["institution"], *one["other_institutions"]]) for one in team["members"]]
    assert sum(bool(re.search("abruzzo|caporale|teramo", name, re.IGNORECASE)) for name in names) <= 1


def test_a_round_from_the_last_year_breaks_no_rule(encoder, real_corpus, tmp_path):
    product = real_corpus("corpora/wos-archaeology")
    recount = Recount(product)
    last = sorted(
        id for id, paper in recount.papers.items() if paper.get("year") == 2024 and paper.get("abstract")
    )
    proposals = {id: recount.papers[id] for id in last[::15] if recount.bylines[id]}
    applicants = set().union(*map(recount.bylines.get, proposals))
    # The pool is made to be full of conflicts: applicants, and their co-authors.
    near = sorted(applicants.union(*map(recount.coauthors, applicants)))
    pool = [one for one in near if 4 <= len(recount.written[one]) <= 10]
    pool = pool[:: len(pool) // 30]
    with (tmp_path / "round.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [
            (id, one["title"], one["abstract"], "; ".join(sorted(recount.bylines[id])))
            for id, one in proposals.items()
        ]
        csv.writer(file).writerows([("Id", "Title", "Abstract", "Applicants"), *rows])
    (tmp_path / "pool.txt").write_text("\n".join(pool), encoding="utf-8")
    answer = product.json(
        *("assign", "--proposals", tmp_path / "round.csv", "--reviewers", tmp_path / "pool.txt"),
        *("--max-load", 5, "--on", "2024-12-31", "--years", "1975-2023"),
    )
    pairs = {(one["proposal"], one["reviewer"]["id"]) for one in answer["assignments"]}
    assert Counter(id for id, _ in pairs) == dict.fromkeys(proposals, 3) and answer["avoided"]
    assert max(Counter(reviewer for _, reviewer in pairs).values()) <= 5
    for one in [*answer["assignments"], *answer["reserves"]]:
        reviewer = one["reviewer"]["id"]
        for applicant in recount.bylines[one["proposal"]]:
            assert all(
                (recount.papers[id].get("year") or 2024) < 2021
                for id in recount.joint_papers(reviewer, applicant)
            )
            assert last_institutions(recount, reviewer).isdisjoint(last_institutions(recount, applicant))
