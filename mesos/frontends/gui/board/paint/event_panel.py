"""The panel over the table that tells of a round's events, the final scoring or a new era."""

from pygame import Rect, Surface

from mesos.frontends.gui.board.geometry import side_by_side, split_top, stacked
from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import NO_CHANGE, amounts, player
from mesos.frontends.gui.kit import Kit, Label, theme
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.presentation.board.beats import Beat
from mesos.presentation.message import Message, msg
from mesos.presentation.words.game.cards import kind_count, stars
from mesos.presentation.words.game.log import heading, hungry, narrate
from mesos.rules import EVENTS

_COLUMNS = 3
"""The least number of columns that it makes room for, so that earlier ones stay where they are."""


def paint_event_panel(kit: Kit, layout: Layout, beat: Beat, surface: Surface) -> None:
    panel, nicknames = layout.event_panel, beat.after.position.nicknames
    for mat in layout.mats:
        kit.plate(surface, mat, faded(theme.SLAB, 0.55), radius=9)
    kit.shadow(surface, panel, 18)
    kit.panel(surface, panel, "solid")
    picture, words = side_by_side(layout.inset(panel, 18, 18), (150, 650), kit.px(16))
    picture = Rect(0, 0, 50, 70).fit(picture)
    if beat.lead.kind == "era":
        surface.blit(kit.cards.back(beat.lead.number, picture.size), picture)
        title = Label(kit, narrate(beat.events, nicknames)[0].text, 44, OCHRE, "Black")
        title.rect, title.align = words, "centre"
        title.draw(surface)
        return
    if beat.lead.card:
        surface.blit(kit.cards.face(beat.lead.card, picture.size), picture)
    else:
        kit.art.draw(surface, "prestige", picture.scale_by(0.85))
    _paint_outcomes(kit, [*beat.earlier, beat], words, surface)


def _paint_outcomes(kit: Kit, beats: list[Beat], rect: Rect, surface: Surface) -> None:
    """A row for each tribe, and a column for each event so far. The newest is lit."""
    px, nicknames = kit.px, beats[0].after.position.nicknames
    shares = [1.3] + [1] * max(_COLUMNS, len(beats))
    head, body = split_top(rect, px(44), px(4))
    rows = stacked(body, len(nicknames), px(3), px(52))
    for seat, row in enumerate(rows):
        kit.plate(surface, row, faded(CHALK, 0.04))
        name = side_by_side(row, shares, px(4))[0].inflate(-px(12), 0)
        kit.text.draw(surface, player(nicknames, seat), kit.style(17), name)
    for beat, column in zip(beats, side_by_side(head, shares, px(4))[1:], strict=False):
        newest = beat is beats[-1]
        if newest:
            lit = column.union(column.move_to(bottom=rows[-1].bottom))
            kit.plate(surface, lit, faded(OCHRE, 0.13), faded(OCHRE, 0.7))
        title = Label(kit, heading(beat.lead), 19, OCHRE if newest else DUST, "Black")
        title.rect, title.align = column.inflate(-px(6), 0), "centre"
        title.draw(surface)
        for seat, (outcome, row) in enumerate(zip(beat.outcomes, rows, strict=True)):
            gains, cell = amounts(outcome), Rect(column.x, row.y, column.width, row.height)
            if why := _what_counted(beat, seat):
                cell, foot = split_top(cell, cell.height * 3 // 5)
                kit.text.draw(surface, why, kit.style(13, DUST), foot.move(0, -px(2)), "centre")
            style = kit.style(21 if gains else 14, DUST)
            kit.text.draw(surface, gains or NO_CHANGE, style, cell, "centre")


def _what_counted(beat: Beat, seat: int) -> Message | None:
    """Why an event treats a tribe as it does."""
    tribe, short = beat.after.position.tribes[seat], beat.outcomes[seat].short
    match EVENTS[beat.lead.card].type if beat.lead.card else None:
        case "hunt":
            return kind_count("hunter", tribe.counts["hunter"])
        case "paintings":
            return kind_count("artist", tribe.counts["artist"])
        case "ritual":
            return stars(tribe.stars)
        case "sustenance":
            return hungry(short) if short else msg("all fed")
    return None
