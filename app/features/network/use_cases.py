"""A layer of the network as GraphML and as VOSviewer's files."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array, triu

from app.contracts.errors import RequestError
from app.core.arrays import Ints
from app.core.kernels.sparse import ones
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import LAYER_NAMES, Network
from app.directory import filters, places
from app.features.network.models import FILE_NAMES, NetworkFiles, NetworkFormat, NetworkRequest
from app.output.display import provenance_line
from app.output.spreadsheets import provenance_cells
from app.workspace.provenance import provenance_of
from app.workspace.scoring import empty_layer_notes, network_of
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

_NODE_TYPES = {
    "label": "string",
    "orcid": "string",
    "institution": "string",
    "state": "string",
    "country": "string",
    "papers": "int",
}
_SUFFIXES: dict[str, NetworkFormat] = {".graphml": "graphml", ".json": "vosviewer-json"}
_ROWS_AT_ONCE = 20_000  # a country's GraphML in one string would be copied several times over
_VOSVIEWER_LEAST_ITEMS = 3
_CONTROLS = r"[\x00-\x1f\x7f\x{fffe}\x{ffff}]"  # which XML cannot hold, or which would break a line


class NetworkExport:
    def __init__(self, workspace: Workspace, request: NetworkRequest) -> None:
        snapshot = workspace.snapshot()
        period = snapshot.period(request.years)
        network, with_cv = _network(snapshot, period, request), places.reaches_present(snapshot, period)
        passing = filters.select(snapshot, request, period, with_cv=with_cv)
        authors = np.flatnonzero(passing & network.active)
        corpus = snapshot.corpus
        papers = np.flatnonzero(period.holds(corpus.year) | (corpus.year == UNKNOWN))
        written = ones(corpus.bylines[papers]).T.tocsr()
        paper_counts = np.diff(written.indptr)
        if not len(authors):
            raise RequestError(
                f"No one with a paper of at most {network.max_team_size} authors in {period} passes the filters. "
                "Loosen them, or raise the largest team size."
            )
        where = places.main_addresses(snapshot, period.last, with_cv=with_cv)[authors]
        self.nodes = snapshot.authors.select("id", "orcid", label="name")[authors].with_columns(
            where["state"],
            where["country"],
            institution=snapshot.institutions["name"].gather(where["institution"]),
            papers=paper_counts[authors],
            number=np.arange(1, len(authors) + 1),
        )
        links = triu(network.layer(request.layer).adjacency[authors][:, authors], format="coo")
        written = reached = written[authors]
        if request.layer == "r":
            cited = corpus.citations[papers][:, papers]
            reached = written @ (cited + cited.T - 2 * diags_array(cited.diagonal(), dtype=cited.dtype))
        weights = _products(reached, written, links.row, links.col)
        edges = pl.DataFrame({"source": links.row, "target": links.col, "weight": weights})
        self.edges = edges.filter(pl.col("weight") >= request.min_weight).sort("source", "target")
        self.notes = empty_layer_notes(network, [request.layer]) + filters.filter_notes(snapshot, request)
        if len(papers) > len(network.papers):
            left_out = np.count_nonzero(passing & (paper_counts > 0)) - len(authors)
            self.notes.append(
                f"People and links are those of dated papers with full bylines of at most {network.max_team_size} "
                f"authors, which leaves out {left_out:,} of the people. Counts of papers and weights of links "
                "take in every paper."
            )
        self.provenance = provenance_of(snapshot, request, period, LAYER_NAMES[request.layer], None)

    @property
    def unfit_for_vosviewer(self) -> str:
        """Why VOSviewer would refuse this network, or "" if it would not."""
        if len(self.nodes) >= _VOSVIEWER_LEAST_ITEMS and len(self.edges):
            return ""
        return (
            f"VOSviewer opens only networks of at least {_VOSVIEWER_LEAST_ITEMS} people and one link, and this "
            f"one has {len(self.nodes):,} and {len(self.edges) or 'none'}."
        )

    def file(self, kind: NetworkFormat) -> Iterator[bytes]:
        if kind == "graphml":
            return map(str.encode, self._graphml())
        if self.unfit_for_vosviewer:
            raise RequestError(
                f"{self.unfit_for_vosviewer} Loosen the filters or the least weight, or choose GraphML."
            )
        writers = {
            "vosviewer-json": self._vosviewer_json,
            "vosviewer-map": self._vosviewer_map,
            "vosviewer-network": self._vosviewer_network,
        }
        return iter([writers[kind]().encode()])

    def _graphml(self) -> Iterator[str]:
        about = {name: value for name, value in provenance_cells(self.provenance).items() if value}
        kinds = [
            ("graph", dict.fromkeys(about, "string")),
            ("node", _NODE_TYPES),
            ("edge", {"weight": "int"}),
        ]
        keys = [
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
            for owner, types in kinds
            for name, kind in types.items()
        ]
        nodes = self.nodes.with_columns(_escaped(pl.col(pl.String)))
        data = [pl.format(f'<data key="{name}">{{}}</data>', name).fill_null("") for name in _NODE_TYPES]
        edges = self.edges.with_columns(
            **{end: nodes["id"].gather(self.edges[end]) for end in ("source", "target")}
        )
        edge = '<edge source="{}" target="{}"><data key="weight">{}</data></edge>\n'
        texts = pl.select(_escaped(pl.lit(pl.Series(list(about.values()))))).to_series()
        yield "".join(
            [
                '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n',
                *(f"{key}\n" for key in keys),
                '<graph edgedefault="undirected">\n',
                *(f'<data key="{name}">{text}</data>\n' for name, text in zip(about, texts, strict=True)),
            ]
        )
        yield from _lines(nodes, pl.format('<node id="{}">{}</node>\n', "id", pl.concat_str(data)))
        yield from _lines(edges, pl.format(edge, "source", "target", "weight"))
        yield "</graph>\n</graphml>\n"

    def _numbered_links(self) -> pl.DataFrame:
        return self.edges.select(
            source_id=pl.col("source") + 1, target_id=pl.col("target") + 1, strength="weight"
        )

    def _items(self) -> pl.DataFrame:
        """VOSviewer numbers its items, and shows a description as HTML."""
        facts = pl.concat_str("id", "institution", "country", separator=" · ", ignore_nulls=True)
        return self.nodes.select(
            id="number",
            label=pl.col("label").str.replace_all(_CONTROLS, " "),
            description=_escaped(facts),
            papers="papers",
        )

    def _vosviewer_map(self) -> str:
        return self._items().rename({"papers": "weight<Documents>"}).write_csv(separator="\t")

    def _vosviewer_network(self) -> str:
        return self._numbered_links().write_csv(separator="\t", include_header=False)

    def _vosviewer_json(self) -> str:
        items = self._items().with_columns(weights=pl.struct(Documents="papers")).drop("papers")
        about = escape(provenance_line(self.provenance, with_parameters=True))
        info = json.dumps({"title": f"Collabcast: {self.provenance.method}", "description": about})
        network = f'{{"items":{items.write_json()},"links":{self._numbered_links().write_json()}}}'
        return f'{{"network":{network},"info":{info}}}'


def _network(snapshot: Snapshot, period: Period, request: NetworkRequest) -> Network:
    limit = request.max_team_size
    return snapshot.network(period, limit) if limit else network_of(snapshot, period)


def _products(left: csr_array, right: csr_array, rows: Ints, columns: Ints) -> Ints:
    """Entries of left @ right.T, without the millions of others that one large team would add."""
    starts = range(0, len(rows), _ROWS_AT_ONCE)
    parts = ((rows[at : at + _ROWS_AT_ONCE], columns[at : at + _ROWS_AT_ONCE]) for at in starts)
    return np.concatenate([np.zeros(0, np.int64), *((left[a] * right[b]).sum(axis=1) for a, b in parts)])


def _lines(rows: pl.DataFrame, line: pl.Expr) -> Iterator[str]:
    return (part.select(line.str.join()).item() for part in rows.iter_slices(_ROWS_AT_ONCE))


def _escaped(text: pl.Expr) -> pl.Expr:
    marks = ["&", "<", ">", '"']
    return text.str.replace_all(_CONTROLS, " ").str.replace_many(marks, [escape(mark) for mark in marks])


def save_network(workspace: Workspace, request: NetworkRequest, path: Path) -> NetworkFiles:
    """One file by its suffix, or a folder with every format."""
    if path.is_dir() or not path.suffix:
        paths = {kind: path / name for kind, name in FILE_NAMES.items()}
    elif kind := _SUFFIXES.get(path.suffix.lower()):
        paths = {kind: path}
    else:
        raise RequestError(
            f"Cannot write '{path.name}'. Name a .graphml file, a .json file for VOSviewer, or a folder."
        )
    export = NetworkExport(workspace, request)
    if len(paths) > 1 and export.unfit_for_vosviewer:
        paths = {"graphml": paths["graphml"]}
        export.notes.append(f"{export.unfit_for_vosviewer} So its files were not written.")
    for kind, file in paths.items():
        content = export.file(kind)
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as output:
            output.writelines(content)
    return NetworkFiles(
        people=len(export.nodes),
        links=len(export.edges),
        files=list(map(str, paths.values())),
        notes=export.notes,
        provenance=export.provenance,
    )
