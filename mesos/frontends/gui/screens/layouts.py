"""Where each part of each screen goes: arithmetic alone, on a 1280×720 stage.

A layout that takes `spare` is that much taller, for a tall window.

A layout names its parts in the order of drawing, which is also the order of the Tab key.
"""

from math import ceil

from pygame import Rect

from mesos.frontends.gui.kit.geometry import Canvas, side_by_side, stacked
from mesos.frontends.gui.kit.theme import DESIGN_SIZE, Size

Layout = dict[str, Rect]

BODY = Rect(32, 88, 1216, 608)
MOST_SPARE = 1150
_STACKED = 400
"""The spare height from which a report's figures go one under another."""


def fitted(layout: Layout, window: Size, scale: float, spare: int = 0) -> Layout:
    """In the window's pixels, with the stage centred."""
    canvas = Canvas(window, scale, (DESIGN_SIZE[0], DESIGN_SIZE[1] + spare))
    return {name: canvas.box(*rect) for name, rect in layout.items()}


def spare_height(window: Size, scale: float) -> int:
    return min(max(0, int(window[1] / scale) - DESIGN_SIZE[1]), MOST_SPARE)


def page_rows(spare: int) -> int:
    """How many rows a page of the rankings holds."""
    return 12 + spare // 40


def _stretched(layout: Layout, spare: int, y: int) -> Layout:
    """The parts that cross `y` grow, and those below it move down."""
    for rect in layout.values():
        if rect.top > y:
            rect.y += spare
        elif rect.bottom > y:
            rect.height += spare
    return layout


def down(x: int, y: int, width: int, gap: int, /, **heights: int) -> Layout:
    layout = {}
    for name, height in heights.items():
        layout[name] = Rect(x, y, width, height)
        y += height + gap
    return layout


def across(x: int, y: int, height: int, gap: int, /, **widths: int) -> Layout:
    column = down(y, x, height, gap, **widths)
    return {name: Rect(rect.y, rect.x, rect.height, rect.width) for name, rect in column.items()}


def header() -> Layout:
    """A way back, a heading, and the menu's buttons on the right."""
    return {
        "heading": Rect(224, 14, 380, 38),
        "subheading": Rect(224, 52, 380, 22),
        "tools": Rect(612, 26, 636, 36),
        "back": Rect(BODY.x, 24, 180, 42),
    }


def title(other_games: bool) -> Layout:
    games = {"play": 46, "other_games": 34} if other_games else {"play": 46}
    top = 400 if other_games else 442
    return {
        "wordmark": Rect(440, 10, 400, 100),
        "mural": Rect(0, 0, 320, 100).fit(Rect(70, 112, 1140, top - 124)),
        "bots_panel": Rect(70, top, 500, 688 - top),
        "friends_panel": Rect(582, top, 370, 688 - top),
        "more_panel": Rect(964, top, 246, 688 - top),
        **down(90, top + 8, 460, 8, bots_heading=32, fields=130, **games),
        **down(602, top + 8, 330, 8, friends_heading=32, ways=584 - top, advice=42),
        "more": Rect(980, top + 16, 214, 656 - top),
        "small_print": Rect(70, 694, 1140, 20),
    }


def settings(buttons: bool) -> Layout:
    layout = {
        "panel": Rect(170, 88, 940, 608),
        "rows": Rect(202, 112, 876, 510 if buttons else 566),
    }
    if buttons:
        layout["others"] = Rect(202, 636, 876, 40)
    return layout | header()


def tables(seats_height: int, inviting: bool, last_match: bool, spare: int) -> Layout:
    """On the left, from the top: any invitation, any seats, and the public tables."""
    layout, top = {}, BODY.y
    if inviting:
        layout["invitation"] = Rect(32, top, 852, 200)
        top += 212
    if seats_height:
        layout["seats_panel"] = Rect(32, top, 852, seats_height + 54)
        layout |= down(48, top + 8, 824, 4, seats_heading=30, seats=seats_height)
        top += seats_height + 66
    layout["tables_panel"] = Rect(32, top, 852, BODY.bottom - top)
    layout |= across(48, top + 8, 30, 10, tables_heading=340, summary=464)
    layout["tables"] = Rect(48, top + 42, 824, BODY.bottom - top - 54)
    layout["ways_panel"] = Rect(900, 88, 348, 608)
    if last_match:
        layout |= down(920, 98, 308, 6, last=66, ways=512)
    else:
        layout["ways"] = Rect(920, 110, 308, 570)
    return _stretched(layout, spare, 670) | header()


def lobby(inviting: bool, link: bool) -> Layout:
    layout = {
        "seats_panel": Rect(32, 88, 700, 608),
        **down(50, 98, 664, 8, terms=86, seats=376, buttons=38),
        **across(50, 628, 52, 12, status=432, start=220),
    }
    top = BODY.y
    if inviting:
        layout["invitation"] = Rect(744, top, 504, 270 if link else 140)
        top = layout["invitation"].bottom + 12
    layout["chat_panel"] = Rect(744, top, 504, BODY.bottom - top)
    layout["chat"] = layout["chat_panel"].inflate(-32, -28)
    return layout | header()


def report(figures: int, inviting: bool, spare: int) -> Layout:
    """Some lines, and under them an invitation, or figures with the last on the right or below."""
    layout = {"panel": BODY.move_to(height=BODY.height + spare), "lines": Rect(64, 100, 1152, 56)}
    body = Rect(60, 168, 1160, 508 + spare)
    if inviting:
        layout["invitation"] = Rect(240, 180, 800, 330)
    elif figures:
        tall = spare >= _STACKED
        first, last = stacked(body, 2, 36, body.height) if tall else side_by_side(body, (1, 1), 36)
        places = [*stacked(first, figures - 1, 20, first.height), last if figures > 1 else body]
        layout |= {f"figure{number}": place for number, place in enumerate(places)}
    return layout | header()


def rankings(spare: int) -> Layout:
    layout = {
        "panel": Rect(32, 88, 1216, 608),
        **across(52, 100, 40, 16, tabs=620, filters=540),
        "rows": Rect(48, 152, 1184, 480),
        **across(52, 642, 42, 12, paging=216, span=380, row_actions=556),
    }
    return _stretched(layout, spare, 600) | header()


def guide(figures: int, grid: bool, spare: int) -> Layout:
    """Words beside a few figures, or a `grid` of cards above the words for one of them."""
    layout = {"topics_panel": Rect(32, 88, 236, 608), "page_panel": Rect(284, 88, 964, 608)}
    layout["topics"] = Rect(44, 100, 224, 588)
    layout = _stretched(layout, spare, 600) | {"title": Rect(324, 108, 884, 46)}
    if grid:
        per_row, width = _card_rows(figures, spare)
        pitch, height = 884 // per_row, width * 7 // 5
        for n in range(figures):
            x = 324 + n % per_row * pitch + (pitch - width) // 2
            layout[f"figure{n}"] = Rect(x, 166 + n // per_row * (height + 12), width, height)
        top = min(480 + spare, layout[f"figure{figures - 1}"].bottom + 28)
        tall = min(252, 676 + spare - top)
        card = layout["card"] = Rect(330, top, tall * 5 // 7, tall)
        layout |= down(card.right + 28, top, 1180 - card.right, 4, name=40, facts=26, text=120)
    else:
        layout["text"] = Rect(324, 160, 884, (334 if figures else 510) + spare)
        pitch = min(150, 884 // max(1, figures))
        for n in range(figures):
            x = 766 - figures * pitch // 2 + n * pitch
            layout[f"figure{n}"] = Rect(x + 6, 502 + spare, pitch - 12, 168)
    return layout | header()


def _card_rows(cards: int, spare: int) -> tuple[int, int]:
    """How many of the guide's cards go on a row, and their width."""
    for per_row, width in ((6, 132), (7, 114), (6, 100)):
        if ceil(cards / per_row) * (width * 7 // 5 + 12) <= 310 + spare:
            return per_row, width
    return 11, 74
