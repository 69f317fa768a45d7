"""How close a newcomer's list is to the one that they get once loaded, and how long it takes."""

import time

import numpy as np
import polars as pl

from app.core.kernels.sparse import row_of
from app.features.imports.use_cases import load_entries
from app.features.newcomer.dossier import dossier_of
from app.features.newcomer.models import NewcomerRequest
from app.features.newcomer.use_cases import answer_for
from app.features.service.warm_up import warm_up
from app.features.suggestions.models import SuggestRequest
from app.features.suggestions.use_cases import suggest
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import duration
from benchmarks.harness import Bench
from loaders.reading import read_paths
from loaders.records import Record

NEWCOMERS = 20
FEWEST_PAPERS, MOST_PAPERS = 4, 30


def run(bench: Bench) -> None:
    for corpus in ("wos-veterinary", "wos-archaeology"):
        if corpus in bench.corpora:
            closeness(bench, corpus)


def _newcomers(snapshot: Snapshot) -> list[int]:
    """Active people, drawn at random, of whom no two have written together."""
    corpus, last = snapshot.corpus, snapshot.period().last
    chosen: list[int] = []
    for author in np.random.default_rng(0).permutation(corpus.author_count).tolist():
        years = corpus.year[corpus.papers_of(author)]
        is_active = FEWEST_PAPERS <= len(years) <= MOST_PAPERS and years.max() > last - 3
        if is_active and not np.isin(chosen, corpus.coauthors(author, last)).any():
            chosen.append(author)
        if len(chosen) == NEWCOMERS:
            break
    return chosen


def _authorships(snapshot: Snapshot) -> dict[str, tuple[str, int]]:
    """Ids differ between two loads, so a person is known by the papers and places that their name stands in."""
    papers = snapshot.papers.select(source_id="source_ids").with_row_index("target").explode("source_id")
    rows = snapshot.tables["AUTHORED"].join(papers.cast({"target": pl.Int32}), "target").sort("source_id")
    return {
        snapshot.authors["id"][one]: (paper, at)
        for one, paper, at in rows["source", "source_id", "position"].rows()
    }


def closeness(bench: Bench, corpus: str) -> None:
    """All the newcomers' papers are left out of one load, and each then gives their own original records."""
    records = [one for one in read_paths([bench.corpus_path(corpus)]) if isinstance(one, Record)]
    with (
        bench.product(corpus).workspace() as whole,
        bench.empty_product() as product,
        product.workspace() as rest,
    ):
        snapshot = whole.snapshot()
        own = {
            author: set(
                snapshot.papers["source_ids"]
                .gather(row_of(snapshot.corpus.papers_by_author, author))
                .explode()
            )
            for author in _newcomers(snapshot)
        }
        left_out = set().union(*own.values())
        load_entries(rest, [one for one in records if one.id not in left_out], [corpus])
        warm_up(rest.snapshot(), rest.progress)
        places = _authorships(rest.snapshot())
        rows = {
            source: row
            for row, sources in enumerate(snapshot.papers["source_ids"].to_list())
            for source in sources
        }

        def as_loaded(person: str) -> str:
            paper, position = places[person]
            byline = snapshot.corpus.bylines[[rows[paper]]]
            return str(snapshot.authors["id"][int(byline.indices[np.argmin(np.abs(byline.data - position))])])

        for method in ("ranker", "maa"):
            shared, times = [], []
            for author, papers in own.items():
                person = snapshot.authors.row(author, named=True)
                expected = suggest(whole, SuggestRequest(author=person["id"], method=method)).suggestions
                started = time.process_time()
                dossier = dossier_of((one for one in records if one.id in papers), person["name"], "")
                found = answer_for(rest, NewcomerRequest(method=method), dossier).suggestions
                times.append(time.process_time() - started)
                same = {one.author.id for one in expected} & {as_loaded(one.author.id) for one in found}
                shared += [len(same) / len(expected)] if expected else []
            bench.row(
                corpus=corpus,
                method=method,
                share_of_the_loaded_top_10=f"{np.mean(shared):.2f}",
                least=f"{min(shared):.1f}",
                median_processor_time=duration(float(np.median(times))),
                longest=duration(max(times)),
            )
