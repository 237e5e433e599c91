"""Draws a `Chart` as lines or bars."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import ceil, floor

from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.materials import drawing
from mesos.frontends.gui.kit.art.svg import blit_centred
from mesos.frontends.gui.kit.geometry import split_top
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Part, Span, on_lines
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS
from mesos.frontends.gui.kit.widgets.widget import Position, Widget
from mesos.presentation.chart import Chart, Series

_OTHER_COLOURS = (OCHRE, "#7fb8d8", theme.GOOD)
_MOST_DOTS = 30

_drawing = lru_cache(maxsize=2)(drawing)


def _coloured(chart: Chart) -> Iterator[tuple[Series, str]]:
    for index, series in enumerate(chart.series):
        seated = series.seat is not None
        yield series, TOTEM_COLOURS[series.seat or 0] if seated else _OTHER_COLOURS[index % 3]


def _levels(chart: Chart) -> range:
    """Round figures that span the values. Shares count in per cent."""
    if chart.percent:
        return range(0, 101, 50)
    values = [0, *(value for series in chart.series for value in series.values)]
    least, most = min(values), max(values)
    step = next((n for n in (5, 10, 20, 50) if most - least <= 6 * n), 100)
    return range(floor(least / step) * step, max(step, ceil(most / step) * step) + 1, step)


class ChartView(Widget):
    """Pointing at a line chart reads it. Given `on_point`, a press or a drag chooses a point."""

    def __init__(
        self, kit: Kit, chart: Chart | None = None, on_point: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(kit)
        self.chart = chart
        self.title_gap = 0
        """The room to leave on the right of the title."""
        self.enabled, self._on_point = on_point is not None, on_point
        self._pointed = 0

    def point(self, position: Position) -> None:
        if self.chart and self.chart.kind == "line":
            share = min(1, max(0, (position[0] - self._plot.x) / max(1, self._plot.width)))
            self._pointed = round(share * (self.chart.length - 1))
            self.tip = on_lines(*self.chart.reading(self._pointed))

    def press(self, position: Position) -> None:
        self.drag(position)

    def drag(self, position: Position) -> None:
        self.point(position)
        if self._on_point:
            self._on_point(self._pointed)

    @property
    def tip_anchor(self) -> Rect:
        return self._rule(self._pointed)

    def _rule(self, index: int) -> Rect:
        """The upright line through a point of the axis."""
        plot, steps = self._plot, max(1, self.chart.length - 1 if self.chart else 0)
        return Rect(plot.x + plot.width * index // steps, plot.y, self.kit.px(2), plot.height)

    @property
    def _body(self) -> Rect:
        return split_top(self.rect, self.kit.px(36))[1]

    @property
    def _plot(self) -> Rect:
        px, body = self.kit.px, self._body
        return Rect(body.x + px(34), body.y, body.width - px(62), body.height - px(18))

    def draw(self, surface: Surface) -> None:
        kit, chart = self.kit, self.chart
        if chart is None:
            return
        head = self.rect.move_to(width=self.rect.width - self.title_gap, height=kit.px(22))
        legend: list[Part] = []
        for series, colour in _coloured(chart):
            if series.seat is None:
                legend += [Span("   ■ ", colour), series.label]
        if legend:
            half = head.move_to(width=head.width * 2 // 5).move_to(right=head.right)
            used = kit.text.draw(surface, tuple(legend), kit.style(13, DUST), half, "right")
            head.width -= used.width
        kit.text.draw(surface, chart.title, kit.style(15, OCHRE, "Bold"), head)
        if chart.kind == "bars":
            self._draw_bars(surface, chart)
        else:
            self._draw_lines(surface, chart)

    def _draw_lines(self, surface: Surface, chart: Chart) -> None:
        kit, px, plot, levels = self.kit, self.kit.px, self._plot, _levels(chart)
        small, unit = kit.style(12, DUST), 100 if chart.percent else 1

        def point(index: int, level: float) -> tuple[int, int]:
            rise = plot.height * (level - levels[0]) / (levels[-1] - levels[0])
            return self._rule(index).x, round(plot.bottom - rise)

        for level in levels:
            y = point(0, level)[1]
            surface.fill(theme.STONE if level else theme.EDGE, (plot.x, y, plot.width, px(1)))
            figure = level, "%" if chart.percent else ""
            place = Rect(self.rect.x, y - px(8), px(31), px(16))
            kit.text.draw(surface, figure, small, place, "right")
        for index, label in enumerate(chart.labels):
            if label != "":
                place = Rect(point(index, 0)[0] - px(14), plot.bottom + px(2), px(28), px(16))
                kit.text.draw(surface, label, small, place, "centre")
        if chart.cursor is not None:
            surface.fill(CHALK, self._rule(chart.cursor))
        if self.hovered and self.tip:
            surface.fill(DUST, self._rule(self._pointed))
        shapes, ends = "", []
        for series, colour in _coloured(chart):
            points = [point(index, value * unit) for index, value in enumerate(series.values)]
            shapes += self._line(points, colour, dotted=chart.length <= _MOST_DOTS)
            if points and series.seat is not None:
                ends.append((*points[-1], series.seat))
        surface.blit(_drawing(self.rect.size, shapes), self.rect)
        self._draw_totems(surface, ends)

    def _line(self, points: Sequence[Position], colour: str, dotted: bool) -> str:
        """As SVG, for a drawing of the widget's size."""
        inside, scale = [(x - self.rect.x, y - self.rect.y) for x, y in points], self.kit.scale
        path = " ".join(f"{x},{y}" for x, y in inside)
        paint = (
            f'fill="none" stroke="{colour}" stroke-width="{2.2 * scale}" stroke-linejoin="round"'
        )
        dots = (f'<circle cx="{x}" cy="{y}" r="{3.2 * scale}" fill="{colour}"/>' for x, y in inside)
        return f'<polyline points="{path}" {paint}/>' + ("".join(dots) if dotted else "")

    def _draw_totems(self, surface: Surface, ends: Sequence[tuple[int, int, int]]) -> None:
        """A seat's line ends in its totem, so that colour is not needed to follow it."""
        px, ceiling = self.kit.px, self._body.top - self.kit.px(8)
        tall = min(px(22), self._body.height // max(1, len(ends)))
        for rank, (x, y, seat) in enumerate(sorted(ends, key=lambda end: end[1])):
            lowest = self.rect.bottom - tall * (len(ends) - rank)
            place = Rect(x + px(6), min(lowest, max(ceiling, y - tall // 2)), px(20), tall)
            blit_centred(surface, self.kit.pieces.totem(seat, place.size), place)
            ceiling = place.bottom

    def _draw_bars(self, surface: Surface, chart: Chart) -> None:
        """Lying down, so that their labels have room."""
        kit, px, body = self.kit, self.kit.px, self._body
        values = [0, *(value for series in chart.series for value in series.values)]
        names = body.width // 4
        unit = (body.width - names - px(80)) / max(1, max(values) - min(values))
        zero = round(body.x + names + px(36) - min(values) * unit)
        pitch = body.height // chart.length
        thick = min(px(16), (pitch - px(6)) // len(chart.series))
        for index, label in enumerate(chart.labels):
            row = Rect(body.x, body.y + index * pitch, names, pitch)
            kit.text.draw(surface, label, kit.style(15), row)
            top = row.centery - thick * len(chart.series) // 2
            for number, (series, colour) in enumerate(_coloured(chart)):
                value = series.values[index]
                bar = Rect(zero, top + number * thick, round(value * unit), thick - 1)
                bar.normalize()
                surface.fill(colour, bar)
                place = Rect(bar.right + px(5), bar.y, px(40), thick)
                kit.text.draw(surface, round(value), kit.style(13, DUST), place)
        surface.fill(theme.EDGE, (zero, body.y, px(1), body.height))
