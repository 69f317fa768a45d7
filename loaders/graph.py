"""The graph's tables, as a function of the ledger's entries and corrections."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np
import polars as pl
import pyarrow as pa

from cypher.schema import TABLES, Graph, polars_schema
from loaders.corrections import Correction
from loaders.identity import RULES_VERSION as RULES_VERSION
from loaders.identity.authors import Authors, resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.mentions import Mentions
from loaders.identity.names import fold
from loaders.identity.papers import NATIVE, group_records
from loaders.identity.references import Rows, citations, reference_hashes
from loaders.identity.terms import Institutions, Keywords
from loaders.records import Affiliation, Curriculum, Entry, Record, Supervision

Papers = Sequence[Sequence[Record]]
# Each CV with its owner's entry among the mentions, and the entry of the other party to each supervision.
Cvs = list[tuple[Curriculum, int, list[tuple[int, Supervision]]]]


def build_graph(entries: Sequence[Entry], corrections: Sequence[Correction] = ()) -> Graph:
    """The same entries give the same tables, in whatever order they come."""
    by_age = sorted((entry for entry in entries if isinstance(entry, Curriculum)), key=_age)
    newest = {cv.id: cv for cv in by_age}
    records = (entry for entry in entries if isinstance(entry, Record))
    papers = group_records(chain(records, *(cv.works for cv in newest.values())))
    mentions = Mentions(papers)
    cvs: Cvs = [(cv, *mentions.add_cv(cv)) for cv in newest.values()]
    mentions.add_successors((cv for cv in by_age if cv is not newest[cv.id]), newest.values())
    cited, hashes = citations(papers), reference_hashes(papers)
    authors = resolve_authors(mentions, Evidence(mentions, cited, hashes), corrections)

    heads = [records[0] if len(records) == 1 else _pooled(records) for records in papers]
    paper_ids = pl.Series([paper.id for paper in heads], dtype=pl.String)
    author_ids = pl.Series(authors.of_entry, dtype=pl.String)
    bylines = _bylines(mentions, author_ids)
    team_sizes = np.bincount(bylines["paper"].to_numpy(), minlength=len(papers))
    institutions, addresses = _addresses(heads, mentions, author_ids, cvs, corrections)
    tables = {
        "Paper": _papers(papers, heads, team_sizes, mentions.cut, hashes),
        "Author": _authors(mentions, author_ids, authors, cvs, institutions),
        "Institution": _rows("Institution", institutions.rows()),
        "AUTHORED": bylines.with_columns(target=paper_ids.gather(bylines["paper"])),
        "CITES": pl.DataFrame(
            {"source": paper_ids.gather(cited.papers()), "target": paper_ids.gather(cited.values)}
        ),
        "AFFILIATED_WITH": addresses,
        **_keywords(heads, paper_ids, corrections),
        **_cv_tables(cvs, authors.of_entry),
    }
    return {
        name: tables[name].select(*columns).cast(polars_schema(columns)) for name, columns in TABLES.items()
    }


def _age(cv: Curriculum) -> tuple[str, str, int, bytes]:
    return cv.id, cv.updated, len(cv.works), msgspec.msgpack.encode(cv)


def _pooled(records: Sequence[Record]) -> Record:
    """Each field comes from the most trusted record that has it."""

    def first(field: str, among: Sequence[Record] = records) -> Any:
        return next(filter(None, (getattr(record, field) for record in among)), getattr(among[0], field))

    year = first("year")
    return msgspec.structs.replace(
        records[0],
        year=year,
        date=first("date", [record for record in records if record.year == year]),
        title=first("title"),
        doi=first("doi"),
        venue=first("venue"),
        affiliations=first("affiliations"),
        keywords=tuple(dict.fromkeys(keyword for record in records for keyword in record.keywords)),
    )


def _rows(table: str, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=polars_schema(TABLES[table]), orient="row")


def _texts(values: list[str]) -> pl.Series:
    return pl.Series(values, dtype=pl.String).replace("", None)


def _source_ids(record: Record) -> tuple[str, ...]:
    return (
        record.source_ids if record.source == NATIVE or record.supplement else (record.id, *record.source_ids)
    )


def _papers(
    papers: Papers, heads: list[Record], team_sizes: Any, cut: list[bool], hashes: Rows
) -> pl.DataFrame:
    source_ids = [
        sorted({source_id for record in records for source_id in _source_ids(record)}) for records in papers
    ]
    return pl.DataFrame(
        {
            "id": pl.Series([paper.id for paper in heads], dtype=pl.String),
            "year": pl.Series([paper.year for paper in heads], dtype=pl.Int64),
            "date": _texts([paper.date for paper in heads]),
            "title": _texts([paper.title for paper in heads]),
            "doi": _texts([paper.doi for paper in heads]),
            "venue": _texts([paper.venue for paper in heads]),
            "author_count": team_sizes,
            "byline_cut": pl.Series(cut, dtype=pl.Boolean),
            "source_ids": pl.Series(pa.array(source_ids, pa.large_list(pa.large_string()))),
            "reference_hashes": pl.Series(pa.LargeListArray.from_arrays(hashes.starts, hashes.values)),
        }
    )


def _bylines(mentions: Mentions, author_ids: pl.Series) -> pl.DataFrame:
    listed = mentions.starts[-1]
    seats = pl.DataFrame(
        {"source": author_ids[:listed], "paper": pl.Series(mentions.paper[:listed], dtype=pl.Int64)}
    )
    seats = seats.unique(keep="first", maintain_order=True)
    papers = seats["paper"].to_numpy()
    return seats.with_columns(position=np.arange(1, len(papers) + 1) - np.searchsorted(papers, papers))


def _authors(
    mentions: Mentions, author_ids: pl.Series, authors: Authors, cvs: Cvs, institutions: Institutions
) -> pl.DataFrame:
    name = pl.col("name")
    spells_given_name = name.str.replace("^[^,]*,", "").str.contains(r"\p{Ll}|\p{L}{4}")
    written = pl.DataFrame(
        {"id": author_ids, "name": pl.Series([mention.name for mention in mentions.entries], dtype=pl.String)}
    )
    named = (
        written.group_by("id", "name")
        .len()
        .sort(
            "id",
            ~spells_given_name,
            -pl.col("len").cast(pl.Int64),
            -name.str.len_bytes().cast(pl.Int64),
            "name",
        )
        .group_by("id", maintain_order=True)
        .agg(name.first(), name_variants=name)
    )
    former = pl.DataFrame(
        {"former_ids": list(authors.former_ids), "id": list(authors.former_ids.values())},
        schema={"former_ids": pl.String, "id": pl.String},
    )
    orcids = pl.DataFrame(
        {"id": list(authors.orcids), "orcid": list(authors.orcids.values())},
        schema={"id": pl.String, "orcid": pl.String},
    )
    places = ("cv_institution", "cv_city", "cv_state", "cv_country")
    owners = pl.DataFrame(
        [
            (authors.of_entry[owner], cv.owner.name, cv.phd_year, *_address(cv.address, institutions))
            for cv, owner, _ in sorted(cvs, key=lambda cv: cv[0].updated)
        ],
        schema={"id": pl.String, "cv_name": pl.String, "phd_year": pl.Int64}
        | dict.fromkeys(places, pl.String),
        orient="row",
    )
    for details in (
        former.sort("former_ids").group_by("id").agg("former_ids"),
        orcids,
        owners.unique("id", keep="last"),
    ):
        named = named.join(details, on="id", how="left", maintain_order="left")
    return named.with_columns(
        pl.col("former_ids").fill_null([]),
        name=pl.coalesce("cv_name", "name"),
        has_cv=pl.col("cv_name").is_not_null(),
        hidden=pl.col("id").is_in(sorted(authors.hidden)),
    )


def _address(address: Affiliation | None, institutions: Institutions) -> tuple[str | None, ...]:
    if address is None:
        return (None,) * 4
    return institutions.id_of[address], address.city or None, address.state or None, address.country or None


def _addresses(
    heads: list[Record],
    mentions: Mentions,
    author_ids: pl.Series,
    cvs: Cvs,
    corrections: Sequence[Correction],
) -> tuple[Institutions, pl.DataFrame]:
    entries: list[int] = []
    years: list[int | None] = []
    addresses: list[Affiliation] = []
    for index, paper in enumerate(heads):
        byline = range(mentions.starts[index], mentions.starts[index + 1])
        shared = _shared_addresses(paper, mentions, byline) if paper.affiliations else ()
        for entry in byline:
            for address in mentions.entries[entry].affiliations or shared:
                entries.append(entry)
                years.append(paper.year)
                addresses.append(address)
    for cv, owner, _ in cvs:
        for post in cv.posts:
            for year in range(post.first_year, post.last_year + 1):
                entries.append(owner)
                years.append(year)
                addresses.append(post.affiliation)
    counts = Counter(chain(addresses, (cv.address for cv, _, _ in cvs if cv.address)))
    institutions = Institutions(corrections, counts)
    numbers = {address: number for number, address in enumerate(counts)}
    distinct = pl.DataFrame(
        [_address(address, institutions) for address in counts],
        schema=dict.fromkeys(("target", "city", "state", "country"), pl.String),
        orient="row",
    )
    table = distinct[pl.Series(list(map(numbers.__getitem__, addresses)), dtype=pl.UInt32)].with_columns(
        source=author_ids.gather(pl.Series(entries, dtype=pl.UInt32)), year=pl.Series(years, dtype=pl.Int64)
    )
    return institutions, table.unique(maintain_order=True)


def _shared_addresses(paper: Record, mentions: Mentions, byline: range) -> tuple[Affiliation, ...]:
    """Addresses tied to no author are everyone's where there is one author, or one institution in all."""
    tied = (address for entry in byline for address in mentions.entries[entry].affiliations)
    names = {fold(address.name) for address in chain(paper.affiliations, tied)}
    return paper.affiliations if len(byline) == 1 or len(names) == 1 else ()


def _keywords(heads: list[Record], paper_ids: pl.Series, corrections: Sequence[Correction]) -> Graph:
    texts = [keyword for paper in heads for keyword in paper.keywords]
    ids, names = Keywords(corrections).resolve(Counter(texts))
    papers = np.repeat(np.arange(len(heads)), np.array([len(paper.keywords) for paper in heads], np.int64))
    uses = pl.DataFrame(
        {"source": paper_ids.gather(papers), "target": pl.Series(list(map(ids.get, texts)), dtype=pl.String)}
    )
    keywords = pl.DataFrame(
        {"id": list(names), "name": list(names.values())}, polars_schema(TABLES["Keyword"])
    )
    return {"Keyword": keywords.sort("id"), "HAS_KEYWORD": uses.drop_nulls().unique(maintain_order=True)}


def _cv_tables(cvs: Cvs, author_of: list[str]) -> Graph:
    areas = {"-".join(fold(area).split()): area for cv, _, _ in cvs for area in cv.areas}
    works_in = [(author_of[owner], "-".join(fold(area).split())) for cv, owner, _ in cvs for area in cv.areas]
    supervised = [
        (
            *(author_of[owner], author_of[other])[:: 1 if supervision.owner_supervised else -1],
            supervision.year,
        )
        for _, owner, supervisions in cvs
        for other, supervision in supervisions
        if author_of[owner] != author_of[other]
    ]
    return {
        "Area": _rows("Area", sorted(areas.items())),
        "WORKS_IN": _rows("WORKS_IN", dict.fromkeys(works_in)),
        "SUPERVISED": _rows("SUPERVISED", dict.fromkeys(supervised)),
    }
