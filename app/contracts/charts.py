"""Figures described as data. `app.output.figures` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Chart:
    name: str  # of its files
    title: str
    caption: str = ""  # a sentence on what it means
    x_label: str = ""
    y_label: str = ""
    marked_x: float | None = None  # where a dashed upright line stands


@dataclass(frozen=True)
class Line:
    label: str
    x: Sequence[float]
    y: Sequence[float]


@dataclass(frozen=True, kw_only=True)
class LineChart(Chart):
    lines: Sequence[Line]
    diagonal: str = ""  # the label of a dashed y = x, if one is wanted
    markers: bool = False
    log_y: bool = False


@dataclass(frozen=True, kw_only=True)
class BarChart(Chart):
    """Horizontal bars, one for each series in each category."""

    categories: Sequence[str]
    series: dict[str, Sequence[float]]
    intervals: dict[str, Sequence[tuple[float, float]]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class HeatMap(Chart):
    cells: Sequence[tuple[float, float, float]]  # x, y and value, on a grid that may have gaps
    value_label: str
    marked: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True)
class NetworkDrawing(Chart):
    positions: Sequence[tuple[float, float]]
    groups: Sequence[str]  # of each node, shown as its colour
    names: Sequence[str]  # the first that have room are written
    links: Sequence[tuple[int, int]]


@dataclass(frozen=True, kw_only=True)
class CircleMap(Chart):
    circles: Sequence[tuple[float, float, float]]  # x, y and radius
    labels: Sequence[str]
    links: Sequence[tuple[int, int, float]]  # two circles, and a weight
