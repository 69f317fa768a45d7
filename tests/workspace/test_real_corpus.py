"""The main job, from a real export to suggestions."""

EXPORTS = "corpora/wos-archaeology"


def test_suggestions_from_web_of_science_are_the_same_on_both_stores(real_corpus, test_data, on_neo4j):
    embedded = real_corpus(EXPORTS)
    report = on_neo4j.json("load", test_data / EXPORTS)
    assert (
        report["papers"] + report["duplicates"] + report["records_rejected"]
        == report["records_read"]
        == 27_500
    )
    assert 68_000 < report["citations"] < 73_000

    authors = [one["id"] for one in embedded.json("authors", "--limit", 5)["authors"]]
    for author in authors:
        arguments = ("suggest", author, "--method", "maa", "--years", "2000-2016")
        assert on_neo4j.json(*arguments) == embedded.json(*arguments)
    assert embedded.json(*arguments)["suggestions"]
