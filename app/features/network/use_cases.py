"""A layer of the network as GraphML and as VOSviewer's files."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import triu

from app.contracts.errors import RequestError
from app.core.layers.network import LAYER_NAMES
from app.directory import filters, places
from app.features.network.models import FILE_NAMES, NetworkFiles, NetworkFormat, NetworkRequest
from app.output.display import provenance_line
from app.output.spreadsheets import provenance_cells
from app.workspace.provenance import provenance_of
from app.workspace.scoring import empty_layer_notes, network_of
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
_CONTROLS = r"[\x00-\x1f\x7f\x{fffe}\x{ffff}]"  # which XML cannot hold, or which would break a line


class NetworkExport:
    def __init__(self, workspace: Workspace, request: NetworkRequest) -> None:
        snapshot = workspace.snapshot()
        period = snapshot.period(request.years)
        network, with_cv = network_of(snapshot, period), places.reaches_present(snapshot, period)
        authors = np.flatnonzero(filters.select(snapshot, request, period, with_cv=with_cv) & network.active)
        if not len(authors):
            raise RequestError(f"No one in the network of {period} passes the filters. Loosen them.")
        where = places.main_addresses(snapshot, period.last, with_cv=with_cv)[authors]
        self.nodes = snapshot.authors.select("id", "orcid", label="name")[authors].with_columns(
            where["state"],
            where["country"],
            institution=snapshot.institutions["name"].gather(where["institution"]),
            papers=network.bylines.sum(axis=0)[authors],
            number=np.arange(1, len(authors) + 1),
        )
        links = triu(network.layer(request.layer).adjacency[authors][:, authors], format="coo")
        edges = pl.DataFrame({"source": links.row, "target": links.col, "weight": links.data})
        self.edges = edges.filter(pl.col("weight") >= request.min_weight).sort("source", "target")
        self.notes = empty_layer_notes(network, [request.layer]) + filters.filter_notes(snapshot, request)
        self.provenance = provenance_of(snapshot, request, period, LAYER_NAMES[request.layer], None)

    def file(self, kind: NetworkFormat) -> Iterator[bytes]:
        if kind == "graphml":
            return map(str.encode, self._graphml())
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
    for kind, file in paths.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as output:
            output.writelines(export.file(kind))
    return NetworkFiles(
        people=len(export.nodes),
        links=len(export.edges),
        files=list(map(str, paths.values())),
        notes=export.notes,
        provenance=export.provenance,
    )
