"""Where each part of each screen goes: arithmetic alone, on a 1280×720 stage.

A layout names its parts in the order of drawing, which is also the order of the Tab key.
"""

from collections.abc import Sequence

from pygame import Rect

from mesos.frontends.gui.kit.theme import DESIGN_SIZE, Size, scale_for

Layout = dict[str, Rect]

BODY = Rect(32, 88, 1216, 608)
ROW = 38
PAGE_ROWS = 12


def fitted(layout: Layout, window: Size) -> Layout:
    """In the window's pixels, with the stage as large as fits and centred."""
    scale = scale_for(window)
    left, top = ((have - scale * want) / 2 for have, want in zip(window, DESIGN_SIZE, strict=True))

    def fit(rect: Rect) -> Rect:
        x, y = round(left + rect.x * scale), round(top + rect.y * scale)
        right, bottom = round(left + rect.right * scale), round(top + rect.bottom * scale)
        return Rect(x, y, right - x, bottom - y)

    return {name: fit(rect) for name, rect in layout.items()}


def down(x: int, y: int, width: int, gap: int, /, **heights: int) -> Layout:
    layout = {}
    for name, height in heights.items():
        layout[name] = Rect(x, y, width, height)
        y += height + gap
    return layout


def across(x: int, y: int, height: int, gap: int, /, **widths: int) -> Layout:
    column = down(y, x, height, gap, **widths)
    return {name: Rect(rect.y, rect.x, rect.height, rect.width) for name, rect in column.items()}


def columns(row: Rect, shares: Sequence[float], gap: int) -> list[Rect]:
    pitch, cells, x = (row.width + gap) / sum(shares), [], float(row.x)
    for share in shares:
        cells.append(Rect(round(x), row.y, round(share * pitch) - gap, row.height))
        x += share * pitch
    return cells


def header(*tools: str) -> Layout:
    """A way back, a heading, and some buttons on the right."""
    left = BODY.right - len(tools) * 136
    return {
        "heading": Rect(168, 14, left - 168, 38),
        "subheading": Rect(168, 52, left - 168, 22),
        **across(left + 8, 26, 38, 8, **dict.fromkeys(tools, 128)),
        "back": Rect(BODY.x, 24, 116, 42),
    }


def title(resumable: bool) -> Layout:
    play = {"resume": 190, "play": 190} if resumable else {"play": 392}
    return {
        "wordmark": Rect(440, 14, 400, 104),
        "mural": Rect(130, 122, 1020, 318),
        "bots_panel": Rect(130, 456, 432, 232),
        "friends_panel": Rect(578, 456, 330, 232),
        "more_panel": Rect(924, 456, 226, 232),
        "bots_heading": Rect(150, 468, 392, 32),
        **across(150, 510, 40, 8, players_label=72, players=312),
        **across(150, 560, 40, 8, level_label=72, level=312),
        **across(150, 616, 54, 12, **play),
        "friends_heading": Rect(598, 468, 290, 32),
        **across(598, 510, 40, 8, nickname_label=82, nickname=200),
        **down(598, 566, 290, 10, join=47, host=47),
        **down(944, 474, 186, 8, guide=43, replays=43, settings=43, quit=43),
        "small_print": Rect(130, 694, 1020, 20),
    }


def form(rows: Sequence[str], submit: bool) -> Layout:
    """On one panel: for each row a label, a note and a control; then a message and a button."""
    pitch = 72 if len(rows) < 7 else 68
    panel = Rect(0, 0, 880, len(rows) * pitch + 36 + 76 * submit).move_to(center=(640, 384))
    layout = {"panel": panel}
    for number, name in enumerate(rows):
        x, y = panel.x + 32, panel.y + 22 + number * pitch
        layout[f"{name}_label"] = Rect(x, y + 4, 440, 28)
        layout[f"{name}_note"] = Rect(x, y + 32, 440, 22)
        layout[name] = Rect(panel.right - 392, y + 8, 360, 42)
    if submit:
        layout["message"] = Rect(panel.x + 32, panel.bottom - 90, 610, 78)
        layout["submit"] = Rect(panel.right - 222, panel.bottom - 76, 190, 50)
    return layout | header()


def tables(hosting: bool, last_match: bool) -> Layout:
    layout: Layout = {}
    panel = Rect(BODY.topleft, (852, BODY.height))
    if hosting:
        layout["invitation_panel"] = Rect(32, 88, 852, 72)
        layout |= {"invitation": Rect(54, 96, 676, 56), "invite": Rect(744, 104, 120, 40)}
        panel = Rect(panel.x, panel.y + 84, panel.width, panel.height - 84)
    if last_match:
        panel.height -= 80
        layout["last_panel"] = Rect(panel.x, panel.bottom + 12, panel.width, 68)
        layout |= across(52, panel.bottom + 26, 40, 10, last=502, results=130, rematch=160)
    return {
        "panel": panel,
        "quick_panel": Rect(900, 88, 348, 232),
        "own_panel": Rect(900, 332, 348, 196),
        "code_panel": Rect(900, 540, 348, 156),
        **down(920, 100, 308, 6, quick_heading=32, quick_note=44),
        **across(920, 194, 40, 8, players_label=72, players=228),
        "quick": Rect(920, 250, 308, 52),
        **down(920, 344, 308, 6, own_heading=32, own_note=66),
        "create": Rect(920, 462, 308, 48),
        **down(920, 552, 308, 6, code_heading=32, code_note=24),
        **across(920, 630, 46, 10, code=188, join_code=110),
        "headings": Rect(48, panel.y + 12, 820, 28),
        "tables": Rect(48, panel.y + 44, 820, panel.height - 116),
        "count": Rect(56, panel.bottom - 58, 600, 44),
        "enter": Rect(688, panel.bottom - 58, 176, 44),
        **layout,
        **header("online", "rankings", "guide", "settings"),
    }


def lobby(seats: int) -> Layout:
    layout = {
        "seats_panel": Rect(32, 88, 760, 608),
        "chat_panel": Rect(808, 252, 440, 444),
        "code_panel": Rect(808, 88, 440, 152),
        "terms": Rect(52, 100, 540, 40),
    }
    pitch = min(104, 410 // seats)
    for seat in range(seats):
        row = layout[f"seat{seat}_panel"] = Rect(52, 152 + seat * pitch, 720, pitch - 8)
        layout[f"seat{seat}_picture"] = Rect(66, row.y + 6, 96, row.height - 12)
        layout[f"seat{seat}_name"] = Rect(176, row.centery - 28, 416, 32)
        layout[f"seat{seat}_role"] = Rect(176, row.centery + 4, 416, 22)
        layout[f"seat{seat}_mute"] = Rect(598, row.centery - 19, 40, 38)
        layout[f"seat{seat}_action"] = Rect(646, row.centery - 19, 110, 38)
    return {
        **layout,
        "status": Rect(52, 570, 720, 44),
        **across(52, 630, 44, 10, level=270, fill=170),
        "start": Rect(562, 624, 210, 54),
        "configure": Rect(612, 100, 160, 40),
        **down(832, 102, 240, 0, code_label=22, code=62),
        "copy": Rect(1084, 126, 140, 42),
        "code_note": Rect(832, 186, 392, 42),
        **across(828, 264, 32, 8, chat_heading=244, mute_all=148),
        "chat": Rect(828, 306, 404, 320),
        "say": Rect(828, 636, 400, 42),
        **header("online", "rankings", "guide", "settings"),
    }


def rankings() -> Layout:
    return {
        "panel": Rect(32, 88, 1216, 608),
        "tab": Rect(52, 100, 580, 40),
        **across(700, 100, 40, 20, players_label=64, players=200, practice=224),
        "headings": Rect(48, 148, 1184, 28),
        "rows": Rect(48, 178, 1184, PAGE_ROWS * ROW),
        **across(52, 642, 42, 8, first=48, previous=48, next=48, last=48, span=520),
        **across(878, 642, 42, 10, save=170, act=170),
        **header(),
    }


def guide(topics: int, figures: int, grid: bool) -> Layout:
    """Words beside a few figures, or a `grid` of cards above the words for one of them."""
    layout = {"topics_panel": Rect(32, 88, 236, 608), "page_panel": Rect(284, 88, 964, 608)}
    layout["topics"] = Rect(44, 100, 224, topics * 52)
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


def replays() -> Layout:
    return {
        "panel": Rect(32, 88, 800, 608),
        "summary_panel": Rect(848, 88, 400, 608),
        "files": Rect(48, 160, 768, 520),
        **down(876, 116, 344, 14, picture=170, summary=294),
        "open": Rect(876, 620, 344, 52),
        **across(52, 104, 42, 8, up=48, path=536, saved=160),
        **header(),
    }
