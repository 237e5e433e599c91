"""The coordinates of the two drawings that pages make for themselves."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil, floor

from attrs import frozen

from mesos.presentation.chart import Chart, Series
from mesos.presentation.invitation import qr_code
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument

QR_MARGIN = 3
_LEFT, _TOP, _RIGHT, _BOTTOM = 36, 8, 336, 148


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
    """A chart, on a canvas of 340 by 170."""

    lines: list[tuple[Series, str]]
    """Each with its points."""
    bars: list[tuple[Series, str]]
    """Each with an SVG path of its bars."""
    ticks: list[tuple[Argument, int]]
    """The labels along the bottom, each with its x."""
    levels: list[tuple[str, int]]
    """Some values, each with its y."""
    cursor: int | None


def plot(chart: Chart) -> Plot:
    scale = 100 if chart.percent else 1
    values = [value * scale for series in chart.series for value in series.values]
    low, high = min([0, *values]), max([scale, *values])
    step = next((size for size in (1, 2, 5, 10, 25, 50) if (high - low) / size <= 5), 100)
    band = (_RIGHT - _LEFT) / max(1, chart.length)

    def x(index: float) -> int:
        return round(_LEFT + band * (index + 0.5))

    def y(value: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low))

    def line(series: Series) -> str:
        return " ".join(f"{x(index)},{y(each * scale)}" for index, each in enumerate(series.values))

    def bars(number: int, series: Series) -> str:
        share = 0.8 / len(chart.series)
        left = share * number - 0.4
        return "".join(
            f"M{x(index + left)} {y(0)}V{y(each * scale)}H{x(index + left + share) - 1}V{y(0)}Z"
            for index, each in enumerate(series.values)
        )

    as_lines = chart.kind == "line"
    return Plot(
        [(series, line(series)) for series in chart.series if as_lines],
        [(series, bars(n, series)) for n, series in enumerate(chart.series) if not as_lines],
        [(label, x(index)) for index, label in enumerate(chart.labels) if label != ""],
        [
            (f"{level}{'%' if chart.percent else ''}".replace("-", "−"), y(level))
            for level in range(ceil(low), floor(high) + 1)
            if level % step == 0
        ],
        None if chart.cursor is None else x(chart.cursor),
    )


def rounds_chart(rounds: Sequence[Sequence[int]], listing: Listing) -> Chart:
    """Of each seat's score after each round. The listing's headings name the seats."""
    return Chart(
        title=listing.title,
        kind="line",
        labels=tuple(range(1, len(rounds) + 1)),
        series=tuple(
            Series(listing.headings[1 + seat], scores, seat)
            for seat, scores in enumerate(zip(*rounds, strict=True))
        ),
        listing=listing,
    )
