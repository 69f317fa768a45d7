"""How well authors are told apart when their ORCIDs are hidden and used as the truth."""

from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.harness import Bench
from loaders.files.text import fold
from loaders.graph import build_graph
from loaders.identity.mentions import mention_id, seat
from loaders.identity.names import parse_name
from loaders.reading import read_paths
from loaders.records import Record

TARGETS = {"wos-archaeology": "0.995 and 0.975", "wos-veterinary": ""}


class Judged(NamedTuple):
    """A mention whose ORCID is known, and the author whom it was given to without it."""

    orcid: str
    name: str
    author: str


def b_cubed(truth: Sequence[Hashable], guess: Sequence[Hashable]) -> tuple[float, float]:
    """Precision and recall, averaged over mentions."""
    both, true_sizes, guessed_sizes = Counter(zip(truth, guess, strict=True)), Counter(truth), Counter(guess)
    precision = sum(shared**2 / guessed_sizes[guessed] for (_, guessed), shared in both.items())
    recall = sum(shared**2 / true_sizes[true] for (true, _), shared in both.items())
    return precision / len(truth), recall / len(truth)


def judged_mentions(path: Path) -> list[Judged]:
    """Each record counts once, however many of the files hold it. No e-mail address is ever read."""
    records = {entry.id: entry for entry in read_paths([path]) if isinstance(entry, Record)}.values()
    blind = [
        replace(record, authors=tuple(replace(one, orcid="", source_ids=()) for one in record.authors))
        for record in records
    ]
    authors = build_graph(blind)["Author"].select("id", "former_ids")
    holder = {known: author for author, former in authors.iter_rows() for known in (author, *former)}
    return [
        Judged(mention.orcid, mention.name, holder[anchor])
        for record in records
        for position, mention in enumerate(record.authors, 1)
        if mention.orcid and (anchor := mention_id(record.id, seat(position, mention.name))) in holder
    ]


def _with_initials(text: str) -> tuple[str, ...]:
    name = parse_name(text)
    return name.solid_surname, *(given[0] for given in name.given)


def run(bench: Bench) -> None:
    for corpus, target in TARGETS.items():
        mentions = judged_mentions(bench.corpus_path(corpus))
        truth = [one.orcid for one in mentions]
        rules: dict[str, Sequence[Hashable]] = {
            "Collabcast": [one.author for one in mentions],
            "surname and all initials": [_with_initials(one.name) for one in mentions],
            "full name": [fold(one.name) for one in mentions],
        }
        for rule, guess in rules.items():
            precision, recall = b_cubed(truth, guess)
            bench.row(
                corpus=corpus,
                mentions=f"{len(truth):,}",
                people=f"{len(set(truth)):,}",
                rule=rule,
                precision=f"{precision:.4f}",
                recall=f"{recall:.4f}",
                target=target if rule == "Collabcast" else "",
            )
