"""The papers that were given for a newcomer, as a small graph of their own, and who in it is the newcomer."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl

from app.contracts.answers import counted
from app.contracts.errors import RequestError
from app.core.kernels.sparse import ones
from app.workspace.numbering import matrix, numbered
from cypher.schema import Graph
from loaders.graph import build_graph
from loaders.identifiers import clean_orcid
from loaders.identity.likeness import Likeness, likeness, typed_readings, without_titles
from loaders.identity.names import Name, parse_name
from loaders.identity.references import hashes_of
from loaders.records import Curriculum, Entry, Record, Rejection

MAX_PAPERS, MAX_AUTHORSHIPS = 5000, 100_000
NAMED_IN_A_MESSAGE = 5
NO_PAPERS = (
    "No paper with authors was found. Give an export of the newcomer's papers, or a CV that lists them."
)


@dataclass(frozen=True)
class Dossier:
    graph: Graph  # numbered
    selves: list[int]  # the graph's authors who are the newcomer, the main one first
    papers: list[int]  # the newcomer's own
    cited_as: dict[str, set[int]]  # by a record's id, the hashes of references to it
    notes: list[str]


def dossier_of(read: Iterable[Entry | Rejection], name: str, orcid: str) -> Dossier:
    items = list(islice(read, MAX_PAPERS + 1))
    entries = [one for one in items if not isinstance(one, Rejection)]
    faults = [f"{one.where}: {one.reason}" for one in items if isinstance(one, Rejection)]
    records: list[Record] = [
        record for one in entries for record in (one.works if isinstance(one, Curriculum) else [one])
    ]
    if (
        max(len(items), len(records)) > MAX_PAPERS
        or sum(len(one.authors) for one in records) > MAX_AUTHORSHIPS
    ):
        raise RequestError(
            f"These are over {MAX_PAPERS:,} papers or {MAX_AUTHORSHIPS:,} authorships. "
            "Give one person's recent papers, or load them all."
        )
    graph = numbered(build_graph(entries))
    if graph["AUTHORED"].is_empty():
        raise RequestError(" ".join([NO_PAPERS, *faults[:NAMED_IN_A_MESSAGE]]))
    written = ones(matrix(graph["AUTHORED"], (len(graph["Author"]), len(graph["Paper"]))))
    papers_of = [set(papers.tolist()) for papers in np.split(written.indices, written.indptr[1:-1])]
    selves = _selves(graph["Author"].with_columns(papers=np.diff(written.indptr)), papers_of, name, orcid)
    # A byline that the source cut short may have lost the newcomer's name.
    own = set(graph["Paper"]["byline_cut"].arg_true()).union(*(papers_of[one] for one in selves))
    notes = [f"Not read: {fault}" for fault in faults[:NAMED_IN_A_MESSAGE]]
    if len(faults) > NAMED_IN_A_MESSAGE:
        notes.append(f"{len(faults) - NAMED_IN_A_MESSAGE:,} more records or files were not read.")
    if others := len(graph["Paper"]) - len(own):
        notes.append(
            f"Left out: {counted(others, 'paper')} without {graph['Author']['name'][selves[0]]} as an author."
        )
    return Dossier(graph, selves, sorted(own), {record.id: hashes_of(record) for record in records}, notes)


def likeness_to(readings: Iterable[Name], spellings: Iterable[str]) -> Likeness:
    names = list(map(parse_name, spellings))
    return max((likeness(one, name) for one in readings for name in names), default=Likeness.NONE)


def _selves(people: pl.DataFrame, papers_of: list[set[int]], name: str, orcid: str) -> list[int]:
    """A few papers give little to join spellings by, so the newcomer may be several of the graph's authors."""
    rows, main = people.rows(named=True), _main_self(people, name, orcid)
    names, selves, taken = [parse_name(row["name"]) for row in rows], [main], set(papers_of[main])
    for number in sorted(range(len(rows)), key=lambda one: -rows[one]["papers"]):
        if (
            number != main
            and not papers_of[number] & taken
            and not (rows[number]["orcid"] and rows[main]["orcid"])
            and all(likeness(names[one], names[number]) >= Likeness.FAMILIAR for one in selves)
            and (not name or likeness_to(_readings(name), [rows[number]["name"]]) > Likeness.NONE)
        ):
            selves.append(number)
            taken |= papers_of[number]
    return sorted(selves, key=lambda one: (not rows[one]["has_cv"], not names[one].is_full))


def _readings(typed: str) -> list[Name]:
    return [reading for reading, _ in typed_readings(without_titles(typed))]


def _main_self(people: pl.DataFrame, name: str, orcid: str) -> int:
    """By ORCID, else by name, else the one CV's owner or the one author who has the most papers."""
    people = people.with_row_index("number").sort("papers", descending=True, maintain_order=True)
    rows = people.rows(named=True)
    if orcid and (holders := [row for row in rows if clean_orcid(row["orcid"] or "") == clean_orcid(orcid)]):
        return int(holders[0]["number"])
    if name:
        # Initials fit as well as the full name does: whoever is on more of these papers is meant.
        fits = [min(likeness_to(_readings(name), row["name_variants"]), Likeness.COMPATIBLE) for row in rows]
        if max(fits) > Likeness.NONE:
            return int(rows[fits.index(max(fits))]["number"])
        cause = f"No author of these papers is named '{name}'."
    else:
        owners = [row for row in rows if row["has_cv"]]
        if len(owners) == 1 or len(rows) == 1 or (not owners and rows[0]["papers"] > rows[1]["papers"]):
            return int((owners or rows)[0]["number"])
        cause = "The papers do not show whose they are."
    commonest = "; ".join(row["name"] for row in rows[:NAMED_IN_A_MESSAGE])
    raise RequestError(
        f"{cause} Give the newcomer's name as the papers write it. The commonest are: {commonest}."
    )
