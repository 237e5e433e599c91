"""The score sheet, and the graph of scores by round."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor

from pygame import Rect, Surface

from mesos.frontends.gui.board.geometry import side_by_side, split_top, stacked
from mesos.frontends.gui.board.paint.lettering import largest_style
from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.kit import Kit, Styled, theme
from mesos.frontends.gui.kit.art.materials import drawing
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS, faded
from mesos.presentation.message import Argument, msg
from mesos.rules.cards import ROUNDS

_drawing = lru_cache(maxsize=1)(drawing)


def draw_score_sheet(
    kit: Kit,
    surface: Surface,
    nicknames: Sequence[str],
    rows: Sequence[Sequence[Argument]],
    rect: Rect,
) -> None:
    """Each row has a label and a figure for each seat. The last has the totals."""
    shares = [max(1.6, len(nicknames) / 2)] + [1] * len(nicknames)
    head, body = split_top(rect, kit.px(58))
    for seat, cell in enumerate(side_by_side(head, shares, kit.px(4))[1:]):
        totem, name = split_top(cell, kit.px(26))
        draw_totem(kit, surface, seat, totem)
        style = largest_style(
            kit, nicknames[seat], name, (14, 12, 10, 8), TOTEM_COLOURS[seat], "Bold"
        )
        kit.text.draw_wrapped(surface, nicknames[seat], style, name, "centre")
    places = stacked(body, len(rows), 0, kit.px(40))
    size = min(16, places[0].height / kit.scale * 0.75)
    for index, ((label, *figures), row) in enumerate(zip(rows, places, strict=True)):
        total = index == len(rows) - 1
        style = kit.style(size * 1.2, OCHRE, "Black") if total else kit.style(size)
        if total or index % 2 == 0:
            kit.plate(surface, row, faded(OCHRE, 0.16) if total else faded(CHALK, 0.05), radius=5)
        first, *cells = side_by_side(row, shares, kit.px(4))
        kit.text.draw(surface, (Styled(label),), style, first.inflate(-kit.px(14), 0))
        for figure, cell in zip(figures, cells, strict=True):
            kit.text.draw(surface, (Styled(figure),), style, cell, "centre")


def draw_graph(kit: Kit, surface: Surface, rounds: Sequence[Sequence[int]], rect: Rect) -> None:
    """A line for each seat, ending in its totem so that colour is not needed to follow it."""
    px, small = kit.px, kit.style(12, DUST)
    title, rest = split_top(rect, px(22), px(10))
    kit.text.draw(surface, msg("Score after each round"), kit.style(15, OCHRE, "Bold"), title)
    if not rounds:
        kit.text.draw(surface, msg("No round has ended."), kit.style(15, DUST), rest, "centre")
        return
    plot = Rect(rest.x + px(32), rest.y, rest.width - px(66), rest.height - px(20))
    series = [(0, *scores) for scores in zip(*rounds, strict=True)]
    least, most = min(map(min, series)), max(map(max, series))
    step = next((n for n in (5, 10, 20, 50) if most - least <= 6 * n), 100)
    low, high = floor(least / step) * step, max(step, ceil(most / step) * step)

    def point(number: int, score: int) -> tuple[int, int]:
        rise = plot.height * (score - low) // (high - low)
        return plot.x + plot.width * number // ROUNDS, plot.bottom - rise

    for level in range(low, high + 1, step):
        y = point(0, level)[1]
        surface.fill(theme.STONE if level else theme.EDGE, (plot.x, y, plot.width, px(1)))
        kit.text.draw(
            surface, (Styled(level),), small, Rect(rest.x, y - px(8), px(27), px(16)), "right"
        )
    for number in range(1, ROUNDS + 1):
        label = Rect(point(number, 0)[0] - px(12), plot.bottom + px(3), px(24), px(16))
        kit.text.draw(surface, str(number), small, label, "centre")
    shapes = ""
    for seat, scores in enumerate(series):
        points = [(x - rect.x, y - rect.y) for x, y in map(point, range(ROUNDS + 1), scores)]
        colour, path = TOTEM_COLOURS[seat], " ".join(f"{x},{y}" for x, y in points)
        shapes += f'<polyline points="{path}" fill="none" stroke="{colour}" '
        shapes += f'stroke-width="{2.4 * kit.scale}" stroke-linejoin="round"/>'
        shapes += "".join(
            f'<circle cx="{x}" cy="{y}" r="{3.2 * kit.scale}" fill="{colour}"/>' for x, y in points
        )
    surface.blit(_drawing(rect.size, shapes), rect)
    ceiling, tall = rect.top, px(22)
    for rank, seat in enumerate(sorted(range(len(series)), key=lambda seat: -series[seat][-1])):
        x, y = point(len(rounds), series[seat][-1])
        lowest = rect.bottom - tall * (len(series) - rank)
        place = Rect(x + px(8), min(lowest, max(ceiling, y - tall // 2)), px(20), tall)
        draw_totem(kit, surface, seat, place)
        ceiling = place.bottom
