"""Line charts, drawn by matplotlib."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import dates, font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ledger.errors import InvalidInput
from ledger.files.output import new_file
from ledger.records import Chart

FORMATS = ("png", "svg", "pdf")

# Okabe and Ito's colours for colour-blind readers, less the yellow that vanishes on white.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000", "#56B4E9")
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)))
_FONTS = (
    "DejaVu Sans",
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Noto Sans Thai",
    "Noto Sans Devanagari",
    "Arial Unicode MS",
)
_GREY = "#5b6470"
_DENSE = 250  # points in a line, above which it is drawn thin
_LABEL_HEIGHT = 0.04  # of the axes


def save_chart(chart: Chart, target: Path) -> list[str]:
    """Write the file, and return anything that the user should know about it."""
    if (kind := target.suffix.lower().lstrip(".")) not in FORMATS:
        raise InvalidInput(
            f"{target} does not say its format. End the name with .png, .svg or .pdf."
        )
    installed = set(font_manager.get_font_names())
    style: Any = {
        "font.family": [font for font in _FONTS if font in installed],
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
    }
    with (
        rc_context(style),
        warnings.catch_warnings(record=True) as caught,
        new_file(target, replace=True) as draft,
    ):
        warnings.simplefilter("always")
        _figure(chart).savefig(draft, format=kind, dpi=130, bbox_inches="tight", pad_inches=0.25)
    if kind != "svg" and any("missing from" in str(warning.message) for warning in caught):
        return [
            "No installed font has all the letters of these "
            "names. Install Noto Sans, or save as SVG."
        ]
    return []


def _figure(chart: Chart) -> Figure:
    figure = Figure(figsize=(9.5, 5.6))
    axes = figure.subplots()
    ends = []
    for number, (name, line) in enumerate(chart.lines.items()):
        days, values = zip(*line)
        colour = _COLOURS[number % len(_COLOURS)]
        axes.plot(
            days,
            values,
            color=colour,
            linestyle=_DASHES[number // len(_COLOURS)],
            linewidth=1.0 if len(line) > _DENSE else 1.9,
            marker="o",
            markersize=4,
            markevery=[len(line) - 1],
        )
        ends.append((f"{name}  {values[-1]:.0f}", colour, days[-1], values[-1]))
    locator = dates.AutoDateLocator(minticks=4, maxticks=10)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]
    axes.margins(x=0.01)
    axes.ticklabel_format(axis="y", useOffset=False)
    if chart.is_rank:
        worst = max(value for line in chart.lines.values() for _, value in line)
        ticks = MaxNLocator(integer=True).tick_values(1, max(worst, 2))
        axes.set_yticks(sorted({1, *(tick for tick in ticks if 1 < tick <= worst)}))
        axes.set_ylim(worst + max(0.5, worst / 40), 1 - max(0.5, worst / 40))
    axes.grid(axis="y", color="#e3e6ea")
    axes.tick_params(colors=_GREY, length=0, pad=6)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color("#c5cad1")
    axes.set_title(chart.title, loc="left", fontsize=15, fontweight="bold", pad=26)
    axes.text(0, 1.03, chart.subtitle, transform=axes.transAxes, color=_GREY)
    _label_ends(axes, ends)
    return figure


def _label_ends(axes: Axes, ends: Sequence[tuple[str, str, Any, float]]) -> None:
    bottom, top = axes.get_ylim()
    ordered = sorted(ends, key=lambda end: (end[3] - bottom) / (top - bottom))
    heights = spread([(end[3] - bottom) / (top - bottom) for end in ordered], _LABEL_HEIGHT)
    for (text, colour, day, value), height in zip(ordered, heights):
        leader = {
            "arrowstyle": "-",
            "color": colour,
            "linewidth": 0.5,
            "alpha": 0.6,
            "relpos": (0, 0.5),
        }
        axes.annotate(
            text,
            (day, value),
            (1.025, height),
            textcoords="axes fraction",
            color=colour,
            fontweight="bold",
            va="center",
            arrowprops=leader,
        )


def spread(heights: Sequence[float], gap: float) -> list[float]:
    """Rising heights, moved apart to at least the gap and kept below 1."""
    placed = list(heights)
    for i in range(1, len(placed)):
        placed[i] = max(placed[i], placed[i - 1] + gap)
    ceiling = 1.0
    for i in reversed(range(len(placed))):
        placed[i] = min(placed[i], ceiling)
        ceiling = placed[i] - gap
    return placed
