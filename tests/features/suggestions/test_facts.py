"""What suggestions and pairs state is true of every loaded paper, whatever its size."""

import json

import pytest

from app.features.pair.models import PairRequest
from app.features.pair.use_cases import pair
from tests.product import Product, paper
from tests.recount import Recount

CROWD = [f"x{number}" for number in range(15)]


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Ada, Bo, Cy and Di write on rabies. Only a large paper ties Ada to Hub, and only an undated one Bo."""
    product = Product(tmp_path_factory.mktemp("crowded"))
    topic = {"keywords": ["rabies", "MODEL", "TIME"]}
    product.load(
        [
            paper("ada", 2020, ["ada"], **topic),
            paper("bo", 2020, ["bo"], **topic),
            paper("cy", 2020, ["cy"], references=["ada"], **topic),
            paper("di", 2020, ["di"], keywords=["rabies"]),
            paper("eve", 2020, ["eve"], keywords=["MODEL", "TIME", "risk factors"]),
            paper("large", 2021, ["ada", "hub", *CROWD], keywords=["risk factors"]),
            paper("undated", None, ["bo", "hub"]),
            paper("later", 2023, ["ada", "di"]),
        ]
    )
    return product


def test_worth_introducing_knows_every_coauthor_and_favours_those_without_a_citation(crowded):
    answer = crowded.json("suggest", "ada", "--worth-introducing", "--method", "ck", "--years", "2020-2021")
    assert [(one["author"]["id"], one["score"]) for one in answer["suggestions"]] == [
        ("eve", 2),
        ("di", 1),
        ("cy", 3),
    ]
    assert "linked by a citation come last" in answer["notes"][1]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("bo", "1 co-author in common (Hub); both write on “rabies” (3 keywords in common)."),
        ("eve", "No co-author in common and no citation between them; they share only general keywords."),
        ("hub", "They have written 1 paper together. 15 co-authors in common (X0; X1; …)."),
    ],
)
def test_a_reason_counts_large_and_undated_papers_and_names_no_general_keyword(crowded, other, reason):
    assert crowded.json("pair", "ada", other)["reason"] == reason


def test_a_pair_in_past_years_tells_of_later_joint_papers(crowded):
    answer = crowded.json("pair", "ada", "di", "--years", "2020-2021")
    assert answer["counts"]["joint_papers"] == 0
    assert "They wrote 1 paper together after 2021." in answer["notes"]


@pytest.fixture(scope="module", params=["corpora/wos-veterinary", "corpora/ieee-vis.jsonl.gz"])
def real(request, real_corpus):
    product = real_corpus(request.param)
    return product, Recount(product)


@pytest.mark.parametrize("options", [(), ("--worth-introducing",)])
def test_real_lists_equal_a_recount(real, listing, options):
    product, recount = real
    askers = listing("askers", *recount.by_output[:2000:50])
    result = product.run("suggest", "--authors-file", askers, "--method", "maa", "--json", *options)
    rows = [
        (answer["author"]["id"], one["author"]["id"], one["reason"])
        for answer in map(json.loads, result.stdout.splitlines())
        for one in answer["suggestions"]
    ]
    assert len(rows) > 200
    for a, b, reason in rows:
        recount.check_reason(a, b, reason)
        assert not recount.joint_papers(a, b)
        assert not (options and recount.common_coauthors(a, b))


def test_real_pairs_equal_a_recount(real):
    """The last two years are too few to fit a ranker, and the facts reach back before them."""
    product, recount = real
    with product.workspace() as workspace:
        last = workspace.snapshot().period().last
        for a, b in zip(recount.by_output[:30], recount.by_output[30::7], strict=False):
            found = pair(workspace, PairRequest(a=a, b=b, years=f"{last - 1}-{last}"))
            recount.check_reason(a, b, found.reason)
            assert found.counts.model_dump(exclude={"middles"}) == {
                "joint_papers": len(recount.joint_papers(a, b)),
                "introducers": len(recount.common_coauthors(a, b)),
                "shared_topics": len(recount.common_keywords(a, b)),
                "citations": len(recount.citations(a, b)) + len(recount.citations(b, a)),
                "shared_references": len(recount.common_references(a, b)),
            }
            for one in found.introducers:
                assert one.papers_with_a == len(recount.joint_papers(a, one.author.id))
                assert one.papers_with_b == len(recount.joint_papers(b, one.author.id))
