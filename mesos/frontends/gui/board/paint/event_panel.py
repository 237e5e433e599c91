"""The panel over the table that tells of a round's events, the final scoring or a new era."""

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import NO_CHANGE, amounts
from mesos.frontends.gui.kit import Kit, theme
from mesos.frontends.gui.kit.geometry import side_by_side, split_top, stacked
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.presentation.board.beats import Beat, caption, what_counted
from mesos.presentation.message import Player

_COLUMNS = 3
"""The least number of columns that it makes room for, so that earlier ones stay where they are."""


def _places(layout: Layout) -> tuple[Rect, Rect]:
    """Of the picture, and of the words."""
    inner = layout.inset(layout.event_panel, 18, 18)
    picture, words = side_by_side(inner, (150, 650), layout.px(16))
    return Rect(0, 0, 50, 70).fit(picture), words


def _paint_ground(kit: Kit, layout: Layout, beat: Beat, surface: Surface) -> None:
    for mat in layout.mats:
        kit.plate(surface, mat, faded(theme.SLAB, 0.55), radius=9)
    kit.shadow(surface, layout.event_panel, 18)
    kit.panel(surface, layout.event_panel, "solid")


def _paint_picture(kit: Kit, layout: Layout, beat: Beat, surface: Surface) -> None:
    place = _places(layout)[0]
    if beat.lead.kind == "era":
        surface.blit(kit.cards.back(beat.lead.number, place.size), place)
    elif beat.lead.card:
        surface.blit(kit.cards.face(beat.lead.card, place.size), place)
    else:
        kit.art.draw(surface, "prestige", place.scale_by(0.85))


def _paint_words(kit: Kit, layout: Layout, beat: Beat, surface: Surface) -> None:
    place = _places(layout)[1]
    if beat.lead.kind == "era":
        style = kit.style(44, OCHRE, "Black")
        kit.text.draw_wrapped(surface, caption(beat), style, place, "centre")
    else:
        _paint_outcomes(kit, [*beat.earlier, beat], place, surface)


EVENT_PANEL_LAYERS = (_paint_ground, _paint_picture, _paint_words)


def _paint_outcomes(kit: Kit, beats: list[Beat], rect: Rect, surface: Surface) -> None:
    """A row for each tribe, and a column for each event so far. The newest is lit."""
    px, nicknames = kit.px, beats[0].after.position.nicknames
    shares = [1.3] + [1] * max(_COLUMNS, len(beats))
    head, body = split_top(rect, px(44), px(4))
    rows = stacked(body, len(nicknames), px(3), px(52))
    for seat, row in enumerate(rows):
        kit.plate(surface, row, faded(CHALK, 0.04))
        name = side_by_side(row, shares, px(4))[0].inflate(-px(12), 0)
        kit.text.draw(surface, Player(nicknames[seat], seat), kit.style(17), name)
    for beat, column in zip(beats, side_by_side(head, shares, px(4))[1:], strict=False):
        newest = beat is beats[-1]
        if newest:
            lit = column.union(column.move_to(bottom=rows[-1].bottom))
            kit.plate(surface, lit, faded(OCHRE, 0.13), faded(OCHRE, 0.7))
        style = kit.style(19, OCHRE if newest else DUST, "Black")
        kit.text.draw_wrapped(surface, caption(beat), style, column.inflate(-px(6), 0), "centre")
        for seat, (outcome, row) in enumerate(zip(beat.outcomes, rows, strict=True)):
            gains, cell = amounts(outcome), Rect(column.x, row.y, column.width, row.height)
            if why := what_counted(beat, seat):
                cell, foot = split_top(cell, cell.height * 3 // 5)
                kit.text.draw(surface, why, kit.style(13, DUST), foot.move(0, -px(2)), "centre")
            style = kit.style(21 if gains else 14, DUST)
            kit.text.draw(surface, gains or NO_CHANGE, style, cell, "centre")
