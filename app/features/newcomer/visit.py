"""The loaded graph with a newcomer's papers added, in memory and for one answer."""

from collections.abc import Callable, Collection

import polars as pl

from app.core.arrays import Arrays
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.features.newcomer.dossier import Dossier
from app.features.newcomer.matching import Matches, paper_labels
from app.workspace.snapshot import Snapshot
from cypher.schema import Graph
from cypher.stores.base import Store

LAST = "\U0010ffff"  # begins the ids of added rows, so that every table stays in order of id


class Visit(Snapshot):
    """Loaded rows keep their numbers. The newcomer is the first added author, and `strangers` come next."""

    def __init__(self, loaded: Snapshot, store: Store, dossier: Dossier, matches: Matches) -> None:
        self.newcomer = len(loaded.authors)
        self.strangers = {person: self.newcomer + place for place, person in enumerate(matches.strangers, 1)}
        authors = matches.coauthors | self.strangers | dict.fromkeys(dossier.selves, self.newcomer)
        super().__init__(_extended(loaded, dossier, matches, authors), loaded.state, loaded.settings, store)

    def network(
        self, period: Period, max_team_size: int | None = None, venues: Collection[int] | None = None
    ) -> Network:
        return Network(self.corpus, period, max_team_size or self.settings.max_team_size, venues)

    def cached_table(self, name: str, compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        return compute()

    def cached_arrays(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        return compute()


def _extended(loaded: Snapshot, dossier: Dossier, matches: Matches, authors: dict[int, int]) -> Graph:
    given, newcomer = dossier.graph, len(loaded.authors)
    new_papers = [paper for paper in dossier.papers if paper not in matches.papers]
    added = {paper: len(loaded.papers) + place for place, paper in enumerate(new_papers)}
    new_places = [place for place in range(len(given["Institution"])) if place not in matches.institutions]
    places = matches.institutions | {one: len(loaded.institutions) + at for at, one in enumerate(new_places)}
    keywords = given["Keyword"].with_row_index("given").join(loaded.keywords.with_row_index("loaded"), "id")
    papers = added | matches.papers
    own_bylines = pl.DataFrame({"source": [newcomer] * len(papers), "target": list(papers.values())})
    links = {
        "AUTHORED": [
            _renumbered(given["AUTHORED"], authors, added),
            _renumbered(given["AUTHORED"], dict.fromkeys(dossier.selves, newcomer), matches.papers),
            own_bylines,
        ],
        "CITES": [_renumbered(given["CITES"], added, papers), *_citations(loaded, dossier, added)],
        "HAS_KEYWORD": [_renumbered(given["HAS_KEYWORD"], added, dict(keywords["given", "loaded"].rows()))],
        "AFFILIATED_WITH": [_renumbered(given["AFFILIATED_WITH"], authors, places)],
        "SUPERVISED": [_renumbered(given["SUPERVISED"], authors, authors)],
    }
    tables = dict(loaded.tables)
    for name, parts in links.items():
        whole = pl.concat([tables[name], *parts], how="diagonal_relaxed").cast(tables[name].schema)
        if name in ("AUTHORED", "AFFILIATED_WITH", "SUPERVISED"):
            ends = pl.col("source", "target") if name == "SUPERVISED" else pl.col("source")
            whole = whole.with_columns(ends.replace(dict.fromkeys(matches.own_records, newcomer)))
        if name in ("AUTHORED", "CITES"):
            whole = whole.unique(["source", "target"], keep="first")
        tables[name] = whole.sort("source", "target")

    institutions = _appended(
        loaded.institutions, given["Institution"][new_places].drop("parent", "lookalikes")
    )
    ids = {given["Institution"]["id"][place]: institutions["id"][row] for place, row in places.items()}
    people = given["Author"][[dossier.selves[0], *matches.strangers]]
    people = people.with_columns(pl.col("cv_institution").replace(ids))
    return tables | {
        "Author": _appended(loaded.authors, people),
        "Paper": pl.concat([loaded.papers, given["Paper"][new_papers]]),
        "Institution": institutions,
    }


def _appended(table: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    ids = pl.Series([f"{LAST}{place:06}" for place in range(len(rows))], dtype=pl.String)
    return pl.concat([table, rows.with_columns(id=ids)], how="diagonal")


def _renumbered(links: pl.DataFrame, sources: dict[int, int], targets: dict[int, int]) -> pl.DataFrame:
    """Without the links that have an end which is not numbered."""
    return links.with_columns(
        pl.col(end).replace_strict(numbers, default=None, return_dtype=pl.Int32)
        for end, numbers in (("source", sources), ("target", targets))
    ).drop_nulls(["source", "target"])


def _citations(loaded: Snapshot, dossier: Dossier, added: dict[int, int]) -> list[pl.DataFrame]:
    """From the added papers to loaded ones, and back, by the hashes of their references."""
    papers = dossier.graph["Paper"][list(added)].with_columns(
        number=pl.Series(added.values(), dtype=pl.Int32)
    )
    cites = papers.select(source="number", hash="reference_hashes").explode("hash")
    cited_as = pl.DataFrame(
        [
            (number, one)
            for number, paper, others in papers["number", "id", "source_ids"].rows()
            for record in {paper, *others}
            for one in dossier.cited_as.get(record, ())
        ],
        {"target": pl.Int32, "hash": pl.Int64},
        orient="row",
    )
    references = loaded.papers.select(hash="reference_hashes").with_row_index("source").explode("hash")
    return [
        cites.join(paper_labels(loaded), "hash").select("source", target="paper"),
        references.join(cited_as, "hash").select("source", "target"),
    ]
