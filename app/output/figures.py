"""Draws the charts that answers describe."""

import io
from collections import Counter
from textwrap import fill, shorten

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.ticker import LogLocator, MaxNLocator

from app.contracts.charts import BarChart, Chart, CircleMap, HeatMap, LineChart, NetworkDrawing

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#222222"]
GREY = "#9AA0A6"
NAMES_WRITTEN = 60
DASHES = ["-", "--", ":", "-."]
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "font.size": 10,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "collabcast",  # the same figure gives the same bytes
    "text.parse_math": False,  # a keyword may hold dollar signs
}


def draw(chart: Chart) -> dict[str, bytes]:
    """The chart as "svg" and "png"."""
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(7.2, 4.6), layout="constrained")
        axes = figure.add_subplot(title=fill(chart.title, 64), xlabel=chart.x_label, ylabel=chart.y_label)
        match chart:
            case LineChart():
                _lines(axes, chart)
            case BarChart():
                figure.set_figheight(
                    max(2.4, 1.3 + len(chart.categories) * (0.12 + 0.13 * len(chart.series)))
                )
                _bars(axes, chart)
            case HeatMap():
                _heat_map(axes, chart)
            case NetworkDrawing():
                figure.set_figheight(6)
                _network(axes, chart)
            case CircleMap():
                figure.set_size_inches(12, 8)
                _circles(axes, chart)
        if chart.marked_x is not None:
            axes.axvline(chart.marked_x, color=COLOURS[-1], ls="--", lw=1)
        if len(axes.get_legend_handles_labels()[1]) > 1:
            axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
        png, svg = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", dpi=150)
        figure.set_layout_engine("none")  # the layout is the slow part, and is settled now
        figure.savefig(svg, format="svg", dpi=150, metadata={"Date": None})
    return {"svg": svg.getvalue(), "png": png.getvalue()}


def _lines(axes: Axes, chart: LineChart) -> None:
    for number, line in enumerate(chart.lines):
        dash, colour = divmod(number, len(COLOURS))
        marker = "o" if chart.markers else ""
        style = DASHES[dash % len(DASHES)]
        axes.plot(line.x, line.y, color=COLOURS[colour], ls=style, marker=marker, ms=4, label=line.label)
    if chart.diagonal:
        axes.axline((0, 0), slope=1, color=GREY, ls="--", lw=1, label=chart.diagonal)
    if chart.log_y:
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter("")
    if all(isinstance(x, int) for line in chart.lines for x in line.x):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.25)


def _bars(axes: Axes, chart: BarChart) -> None:
    rows, thickness = np.arange(len(chart.categories)), 0.8 / max(1, len(chart.series))
    for number, (label, values) in enumerate(chart.series.items()):
        intervals = chart.intervals.get(label)
        spread = np.abs(np.transpose(intervals) - np.asarray(values)) if intervals else None
        middles = rows - 0.4 + thickness * (number + 0.5)
        axes.barh(middles, values, thickness, xerr=spread, color=COLOURS[number % len(COLOURS)], label=label)
    axes.set_yticks(rows, [shorten(category, 44, placeholder="…") for category in chart.categories])
    axes.invert_yaxis()
    axes.set_axisbelow(True)
    axes.grid(axis="x", alpha=0.25)


def _heat_map(axes: Axes, chart: HeatMap) -> None:
    x, y, values = np.transpose(chart.cells)
    columns, column_of = np.unique(x.round(9), return_inverse=True)
    rows, row_of = np.unique(y.round(9), return_inverse=True)
    grid = np.full((len(rows), len(columns)), np.nan)
    grid[row_of, column_of] = values
    mesh = axes.pcolormesh(columns, rows, grid, shading="nearest", cmap="viridis")
    axes.figure.colorbar(mesh, label=chart.value_label)
    if chart.marked:
        axes.plot(*chart.marked, marker="*", ms=14, color="white", markeredgecolor="black")
    axes.set_aspect("equal")


def _network(axes: Axes, chart: NetworkDrawing) -> None:
    positions, groups = np.reshape(chart.positions, (-1, 2)), np.array(chart.groups, dtype=str)
    many = len(positions) + len(chart.links) > 3000
    ends = positions[np.array(chart.links, dtype=int).reshape(-1, 2)]
    axes.add_collection(LineCollection(list(ends), colors=GREY, lw=0.4, alpha=0.5, zorder=1, rasterized=many))
    size = float(np.clip(9000 / max(1, len(positions)), 3, 40))
    named = sorted(name for name, _ in Counter(chart.groups).most_common(len(COLOURS)))
    coloured = [(name, groups == name, colour) for name, colour in zip(named, COLOURS, strict=False)]
    for label, members, colour in [*coloured, ("other", ~np.isin(groups, named), GREY)]:
        if members.any():
            axes.scatter(
                positions[members, 0],
                positions[members, 1],
                s=size,
                color=colour,
                lw=0,
                label=label,
                zorder=2,
                rasterized=many,
            )
    written: list[int] = []
    room = np.ptp(positions, axis=0) * (0.2, 0.035)
    for node, name in enumerate(chart.names[:NAMES_WRITTEN]):
        if not (np.abs(positions[written] - positions[node]) < room).all(axis=1).any():
            written.append(node)
            axes.annotate(name, positions[node], (0, 3), textcoords="offset points", ha="center", size=6.5)
    axes.set_aspect("equal")
    axes.set_axis_off()


def _circles(axes: Axes, chart: CircleMap) -> None:
    heaviest = max((weight for _, _, weight in chart.links), default=1)
    for a, b, weight in chart.links:
        across, up, _ = zip(chart.circles[a], chart.circles[b], strict=True)
        axes.plot(across, up, color=GREY, lw=0.4 + 4 * weight / heaviest, alpha=0.6, zorder=1)
    for (x, y, radius), label in zip(chart.circles, chart.labels, strict=True):
        axes.add_patch(Circle((x, y), radius, facecolor="#D3E7F3", edgecolor=COLOURS[0], zorder=2))
        axes.text(x, y, fill(label, 18), ha="center", va="center", size=7.5)
    axes.autoscale()
    axes.invert_yaxis()  # as on the page
    axes.set_aspect("equal")
    axes.set_axis_off()
