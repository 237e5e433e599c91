"""Where each part of each screen goes: arithmetic alone, on a 1280×720 stage.

A layout names its parts in the order of drawing, which is also the order of the Tab key.
"""

from pygame import Rect

from mesos.frontends.gui.kit.geometry import Canvas, side_by_side, stacked
from mesos.frontends.gui.kit.theme import DESIGN_SIZE, Size

Layout = dict[str, Rect]

BODY = Rect(32, 88, 1216, 608)
PAGE_ROWS = 12


def fitted(layout: Layout, window: Size, scale: float) -> Layout:
    """In the window's pixels, with the stage centred."""
    canvas = Canvas(window, scale, DESIGN_SIZE)
    return {name: canvas.box(*rect) for name, rect in layout.items()}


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


def tables(seats_height: int, inviting: bool, last_match: bool) -> Layout:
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
    return layout | header()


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


def report(figures: int, inviting: bool) -> Layout:
    """Some lines, and under them an invitation, or figures with the last on the right."""
    layout = {"panel": BODY.copy(), "lines": Rect(64, 100, 1152, 56)}
    body = Rect(60, 168, 1160, 508)
    if inviting:
        layout["invitation"] = Rect(240, 180, 800, 330)
    elif figures:
        left, right = side_by_side(body, (1, 1), 36)
        places = [*stacked(left, figures - 1, 20, left.height), right if figures > 1 else body]
        layout |= {f"figure{number}": place for number, place in enumerate(places)}
    return layout | header()


def rankings() -> Layout:
    return {
        "panel": Rect(32, 88, 1216, 608),
        **across(52, 100, 40, 16, tabs=620, filters=540),
        "rows": Rect(48, 152, 1184, 480),
        **across(52, 642, 42, 12, paging=216, span=380, row_actions=556),
        **header(),
    }


def guide(figures: int, grid: bool) -> Layout:
    """Words beside a few figures, or a `grid` of cards above the words for one of them."""
    layout = {"topics_panel": Rect(32, 88, 236, 608), "page_panel": Rect(284, 88, 964, 608)}
    layout["topics"] = Rect(44, 100, 224, 588)
    layout["title"] = Rect(324, 108, 884, 46)
    if grid:
        per_row = 11 if figures > 12 else 6
        width = 74 if figures > 12 else 100 if figures > 6 else 132
        pitch, height = 884 // per_row, width * 7 // 5
        for n in range(figures):
            x = 324 + n % per_row * pitch + (pitch - width) // 2
            layout[f"figure{n}"] = Rect(x, 166 + n // per_row * (height + 12), width, height)
        top = min(480, layout[f"figure{figures - 1}"].bottom + 28)
        tall = min(252, 676 - top)
        card = layout["card"] = Rect(330, top, tall * 5 // 7, tall)
        layout |= down(card.right + 28, top, 1180 - card.right, 4, name=40, facts=26, text=120)
    else:
        layout["text"] = Rect(324, 160, 884, 334 if figures else 510)
        pitch = min(150, 884 // max(1, figures))
        for n in range(figures):
            x = 766 - figures * pitch // 2 + n * pitch
            layout[f"figure{n}"] = Rect(x + 6, 502, pitch - 12, 168)
    return layout | header()
