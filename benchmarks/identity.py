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
from loaders.records import Mention, Record

CORPORA = ("wos-archaeology", "wos-veterinary")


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


def records_of(path: Path) -> list[Record]:
    """Each record once, however many of the files hold it. No e-mail address is ever read."""
    return list({entry.id: entry for entry in read_paths([path]) if isinstance(entry, Record)}.values())


def bare(record: Record) -> Record:
    """As a source without addresses or references would give it."""
    authors = tuple(replace(one, affiliations=()) for one in record.authors)
    return replace(
        record,
        authors=authors,
        affiliations=(),
        organisations=(),
        references=(),
        cited_works=(),
        cited_titles=(),
    )


def judged_mentions(records: Sequence[Record]) -> list[Judged]:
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
        if _has_one_orcid(mention)
        and (anchor := mention_id(record.id, seat(position, mention.name))) in holder
    ]


def _has_one_orcid(mention: Mention) -> bool:
    return bool(mention.orcid) and not any(one.startswith("orcid:") for one in mention.source_ids)


def _with_initials(text: str) -> tuple[str, ...]:
    name = parse_name(text)
    return name.solid_surname, *(given[0] for given in name.given)


def run(bench: Bench) -> None:
    for corpus in CORPORA:
        records = records_of(bench.corpus_path(corpus))
        for data, given in (("whole", records), ("no addresses or references", list(map(bare, records)))):
            everyone = judged_mentions(given)
            east_asian = [one for one in everyone if parse_name(one.name).is_crowded]
            rows: list[tuple[str, list[Judged], str, Sequence[Hashable]]] = [
                ("all", everyone, "Collabcast", [one.author for one in everyone]),
                ("East Asian", east_asian, "Collabcast", [one.author for one in east_asian]),
            ]
            if given is records:
                rows.append(
                    (
                        "all",
                        everyone,
                        "surname and all initials",
                        [_with_initials(one.name) for one in everyone],
                    )
                )
                rows.append(("all", everyone, "full name", [fold(one.name) for one in everyone]))
            for names, mentions, rule, guess in rows:
                precision, recall = b_cubed([one.orcid for one in mentions], guess)
                bench.row(
                    corpus=corpus,
                    data=data,
                    names=names,
                    mentions=f"{len(mentions):,}",
                    rule=rule,
                    precision=f"{precision:.4f}",
                    recall=f"{recall:.4f}",
                )
