"""The coordinates of the drawings that pages make for themselves: QR codes and charts."""

from functools import lru_cache
from itertools import groupby
from math import ceil

from attrs import frozen

from mesos.presentation.chart import Chart, Series
from mesos.presentation.invitation import qr_code
from mesos.presentation.message import Argument

QR_MARGIN = 3
_MOST_LEVELS = 5


@lru_cache(256)
def qr_path(text: str) -> tuple[int, str]:
    """The side of a QR code with its margin, and an SVG path of its dark modules."""
    rows, strokes = qr_code(text), []
    for y, row in enumerate(rows, QR_MARGIN):
        x = QR_MARGIN
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return len(rows) + 2 * QR_MARGIN, "".join(strokes)


@frozen
class Plot:
    """A line chart. Every coordinate is a percentage of its width or height."""

    lines: list[tuple[Series, list[tuple[float, float]]]]
    """Each with its points."""
    ticks: list[tuple[Argument, float]]
    """The labels along the bottom, each with its x."""
    levels: list[tuple[str, float]]
    """Some round values, each with its y."""
    cursor: float | None


def plot(chart: Chart) -> Plot:
    scale = 100 if chart.percent else 1
    values = [value * scale for series in chart.series for value in series.values]
    least, most = min([0, *values]), max([scale, *values])
    step = next((n for n in (1, 2, 5, 10, 25, 50) if (most - least) / n <= _MOST_LEVELS), 100)
    top = ceil(most / step) * step

    def x(index: int) -> float:
        return round(100 * (index + 0.5) / max(1, chart.length), 1)

    def y(value: float) -> float:
        return round(100 * (top - value) / (top - least), 1)

    return Plot(
        [
            (series, [(x(index), y(value * scale)) for index, value in enumerate(series.values)])
            for series in chart.series
        ],
        [(label, x(index)) for index, label in enumerate(chart.labels) if label != ""],
        [
            (f"{level}{'%' if chart.percent else ''}".replace("-", "−"), y(level))
            for level in range(ceil(least / step) * step, top + 1, step)
        ],
        None if chart.cursor is None else x(chart.cursor),
    )


def bar(chart: Chart, value: float) -> tuple[float, float]:
    """The left end and the width of one bar of a bar chart, as percentages."""
    values = [each for series in chart.series for each in series.values]
    least, most = min([0, *values]), max([1, *values])
    unit = 100 / (most - least)
    return round((min(0, value) - least) * unit, 1), round(abs(value) * unit, 1)
