"""How well addresses are joined into institutions, with Web of Science's unified names as the truth."""

from collections.abc import Sequence

from msgspec.structs import replace

from benchmarks.harness import Bench
from benchmarks.identity import b_cubed, records_of
from loaders.files.text import fold
from loaders.graph import build_graph
from loaders.identity.institutions import institution_id
from loaders.records import Affiliation, Record

# Under the folder of test data. The rules were written without looking at the last.
CORPORA = {
    "wos-archaeology": "corpora/wos-archaeology",
    "wos-veterinary": "corpora/wos-veterinary",
    "a 2024 export on generative AI": "more-samples/wos/2024_plaintext.txt.gz",
}


def sole_address(record: Record) -> Affiliation | None:
    """The first author's address, on a paper that writes one organisation and has one unified name."""
    written = {fold(one.name) for author in record.authors for one in author.affiliations}
    written.update(fold(one.name) for one in record.affiliations)
    if len(written) != 1 or len(set(record.organisations)) != 1 or not record.authors:
        return None
    return next(iter(record.authors[0].affiliations), None)


def resolved(records: Sequence[Record], judged: Sequence[tuple[Record, Affiliation]]) -> list[str]:
    """The institution of each judged address. A part counts as itself, not as its whole."""
    graph = build_graph(records)
    papers = {
        known: id for id, others in graph["Paper"].select("id", "source_ids").rows() for known in others
    }
    first_authors = dict(graph["AUTHORED"].filter(position=1).select("target", "source").rows())
    spellings = dict(graph["Institution"].select("id", "name_variants").rows())
    stays = graph["AFFILIATED_WITH"].rows_by_key("source", named=True)
    return [
        min(
            (
                stay["target"]
                for stay in stays.get(first_authors.get(papers[record.id]), ())
                if address.name in spellings[stay["target"]] and (stay["city"] or "") == address.city
            ),
            default=record.id,
        )
        for record, address in judged
    ]


def run(bench: Bench) -> None:
    folder = bench.corpus_path("wos-archaeology").parents[1]
    for corpus, path in CORPORA.items():
        records = records_of(folder / path)
        judged = [(record, address) for record in records if (address := sole_address(record))]
        guesses = {
            "the name's key alone": [institution_id(address) for _, address in judged],
            "unified names hidden": resolved([replace(one, organisations=()) for one in records], judged),
            "unified names read": resolved(records, judged),
        }
        for rule, guess in guesses.items():
            precision, recall = b_cubed([record.organisations[0] for record, _ in judged], guess)
            bench.row(
                corpus=corpus,
                papers=f"{len(judged):,}",
                rule=rule,
                precision=f"{precision:.3f}",
                recall=f"{recall:.3f}",
            )
