"""A player's place in the results, and the sparks that go up for a winner."""

from math import cos, pi, sin
from random import Random

from pygame import Rect, Surface

from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.board.paint.tribes import name_style
from mesos.frontends.gui.kit import Icon, Kit, on_lines
from mesos.frontends.gui.kit.geometry import side_by_side, split_top
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS
from mesos.presentation.message import Amount, Ordinal, msg
from mesos.presentation.views.result import Standing

_SPARKS = 36


def draw_place(
    kit: Kit, surface: Surface, standing: Standing, rect: Rect, so_far: int | None
) -> None:
    """While the score is being counted, `so_far` is shown and the place is not."""
    px, counted = kit.px, so_far is None
    won = standing.won and counted
    if won:
        kit.glow(surface, rect, reach=14)
    kit.panel(surface, rect, "solid")
    if won or standing.mine:
        kit.plate(surface, rect, None, OCHRE if won else DUST, radius=9, line=2)
    name, rest = split_top(rect.inflate(-px(20), -px(10)), px(22))
    middle, foot = split_top(rest, px(42))
    style = name_style(kit, standing.nickname, standing.seat, 17)
    kit.text.draw(surface, standing.nickname, style, name, "centre")
    totem, place, total = side_by_side(middle, (2, 4, 5), px(4))
    draw_totem(kit, surface, standing.seat, totem)
    score = (standing.prestige if so_far is None else so_far, Icon("prestige"))
    kit.text.draw(surface, score, kit.style(28, CHALK, "Black"), total, "right")
    if counted:
        title = (Ordinal(standing.place), Icon("crown") if won else "")
        kit.text.draw(surface, title, kit.style(24, OCHRE if won else DUST, "Black"), place)
        left = msg("{food} left", food=Amount(standing.food, "food"))
        words = on_lines(*standing.ranking) or left
        kit.text.draw_wrapped(surface, words, kit.style(13, DUST), foot, "centre")


def draw_sparks(kit: Kit, surface: Surface, seat: int, source: Rect, progress: float) -> None:
    """Prestige and stars fly out and fall. `progress` goes from 0 to 1."""
    random = Random(seat)
    for index in range(_SPARKS):
        angle, speed = random.uniform(0, 2 * pi), kit.px(random.uniform(90, 420))
        spread = 1 - (1 - progress) ** 3
        x = source.centerx + cos(angle) * speed * spread
        y = source.centery + sin(angle) * speed * spread / 3 + kit.px(420) * progress**2
        name, side = "star" if index % 2 else "prestige", kit.px(16 + 6 * (index % 3))
        image = kit.art.image(name, (side, side), TOTEM_COLOURS[seat]).copy()
        image.set_alpha(round(255 * min(1, 3 * (1 - progress))))
        surface.blit(image, image.get_rect(center=(x, y)))
