"""Paints the players' totals, and one tribe laid out by type."""

from functools import lru_cache

from attrs import frozen
from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.board.tribe_layout import GROUPS, TribeLayout, cards_of
from mesos.frontends.gui.kit import Content, Icon, Kit, Style, Styled, theme, totem_icon
from mesos.frontends.gui.kit.geometry import split_top
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS, faded
from mesos.presentation import message
from mesos.presentation.board.pictograms import group_pictogram
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message, msg, plural
from mesos.presentation.words.game.cards import kind_name
from mesos.rules import Position, Tribe, score

_NONE = "#9a8672"


def name_style(kit: Kit, nickname: str, seat: int, size: int) -> Style:
    """A long nickname starts smaller, so that the widest can still shrink to fit."""
    return kit.style(size if len(nickname) <= 16 else 13, TOTEM_COLOURS[seat], "Bold")


@lru_cache(4)
def _scores(position: Position) -> list[int]:
    return [score(position, seat) for seat in position.seats]


@frozen(kw_only=True)
class SeatRow:
    """What one row of the list of players shows."""

    seat: int
    nickname: str
    tribe: Tribe
    food: int
    prestige: int
    score: int
    leads: bool
    mine: bool
    acting: bool
    shown: bool
    absence: Message | None

    @staticmethod
    def of(scene: Scene, seat: int) -> "SeatRow":
        position = scene.position
        scores = _scores(position)
        return SeatRow(
            seat=seat,
            nickname=position.nicknames[seat],
            tribe=position.tribes[seat],
            food=position.food[seat],
            prestige=position.prestige[seat],
            score=scores[seat],
            leads=scores[seat] == max(scores) > min(scores),
            mine=seat == scene.seat,
            acting=seat == (scene.beat.lead.seat if scene.beat else position.turn),
            shown=seat == scene.shown,
            absence=scene.absences.get(seat),
        )


def paint_seat(kit: Kit, layout: Layout, row: SeatRow, surface: Surface) -> None:
    parts, colour = layout.seat_parts(row.seat), TOTEM_COLOURS[row.seat]
    fill = faded(colour, 0.2) if row.acting else faded(CHALK, 0.05)
    edge = colour if row.acting else faded(DUST, 0.6) if row.shown else None
    kit.plate(surface, layout.seats[row.seat], fill, edge, line=2 if row.acting else 1)
    draw_totem(kit, surface, row.seat, parts.totem)
    style = name_style(kit, row.nickname, row.seat, 15)
    kit.text.draw(surface, _name_line(kit, row, style, parts.name.width), style, parts.name)
    bold = kit.style(16, CHALK, "Bold")
    kit.text.draw(surface, (Icon("food"), str(row.food)), bold, parts.food)
    kit.text.draw(surface, (Icon("prestige"), row.prestige), bold, parts.prestige)
    large = kit.style(23, OCHRE if row.leads else CHALK, "Black")
    kit.text.draw(surface, row.score, large, parts.score, "centre")
    _paint_counts(kit, surface, row.tribe, parts.counts)


def _name_line(kit: Kit, row: SeatRow, style: Style, width: int) -> Content:
    """The nickname, and as much as fits of the rest."""
    you = "  ", Styled(msg("you", context="beside a name"), DUST, "Regular")
    away = " ", Icon("away", theme.BAD)
    if row.absence:
        fuller: Content = (row.nickname, *away, Styled(row.absence, theme.BAD, "Regular"))
        return fuller if kit.text.width(fuller, style) * 0.8 <= width else (row.nickname, *away)
    fuller = (row.nickname, *you)
    return fuller if row.mine and kit.text.width(fuller, style) <= width else row.nickname


def _paint_counts(kit: Kit, surface: Surface, tribe: Tribe, cells: dict[str, Rect]) -> None:
    for icon, cell in cells.items():
        count = tribe.stars if icon == "star" else len(cards_of(tribe, icon))
        words = (Icon(icon), str(count) if count else "")
        line = kit.text.shrunk(words, kit.style(14, CHALK, "Semibold"), cell.width)
        if not count:
            line = line.copy()
            line.set_alpha(60)
        surface.blit(line, line.get_rect(midleft=cell.midleft))


@frozen(kw_only=True)
class TribeOnShow:
    """What the panel of one tribe shows."""

    seat: int
    title: Message | str
    tribe: Tribe
    staged: list[str]

    @staticmethod
    def of(scene: Scene, seat: int) -> "TribeOnShow":
        mine = seat == scene.seat
        return TribeOnShow(
            seat=seat,
            title=msg("Your tribe") if mine else scene.position.nicknames[seat],
            tribe=scene.tribe(seat),
            staged=scene.staged if mine else [],
        )


def paint_tribe(kit: Kit, layout: TribeLayout, shown: TribeOnShow, surface: Surface) -> None:
    tribe, small = shown.tribe, kit.style(14, DUST, "Semibold")
    title = (totem_icon(shown.seat), shown.title)
    kit.text.draw(surface, title, kit.style(16, TOTEM_COLOURS[shown.seat], "Bold"), layout.name)
    mouths = plural(
        "{count}{people} eats {bill}{food}",
        "{count}{people} eat {bill}{food}",
        tribe.characters,
        people=message.Icon("character"),
        bill=tribe.sustenance_bill(),
        food=message.Icon("food"),
    )
    kit.text.draw(surface, mouths, small, layout.mouths, "right")
    sets = (plural("{count} set", "{count} sets", tribe.sets), " ", Icon("set"))
    kit.text.draw(surface, sets, small, layout.sets, "right")
    for group in GROUPS:
        _paint_group(kit, surface, tribe, group, layout)
    for held in layout.held(tribe):
        rect = held.rect
        if held.look == "chip":
            surface.blit(kit.cards.chip(held.card, rect.size), rect)
        else:
            face = kit.cards.face(held.card, (rect.width, round(rect.width * 1.4)))
            surface.blit(face, rect, rect.move_to(bottomleft=(0, face.height)))
        if held.card in shown.staged:
            kit.plate(surface, rect, faded(theme.GOOD, 0.2), theme.GOOD, radius=3, line=2.5)


def _paint_group(kit: Kit, surface: Surface, tribe: Tribe, group: str, layout: TribeLayout) -> None:
    heading, room = layout.group_parts(group)
    if count := len(cards_of(tribe, group)):
        bold, small = kit.style(14, CHALK, "Bold"), kit.style(12, DUST)
        used = kit.text.draw(surface, (Icon(group), str(count)), bold, heading)
        rest = heading.clip(heading.move_to(left=used.right + kit.px(4)))
        total = group_pictogram(tribe, group, count)
        if kit.text.width(total, kit.style(9)) <= rest.width:
            kit.text.draw(surface, total, small, rest)
    elif layout.has_faces:
        kit.text.draw(surface, kind_name(group), kit.style(12, _NONE), heading, "centre")
        empty = split_top(room, round(room.width * 1.4))[0]
        kit.plate(surface, empty, faded("#000000", 0.2), faded(theme.EDGE, 0.35), radius=4)
        kit.art.draw(surface, group, empty.scale_by(0.45), "#54463a")
    else:
        corner = heading.move_to(width=heading.height).scale_by(0.7)
        kit.art.draw(surface, group, corner, "#54463a")
