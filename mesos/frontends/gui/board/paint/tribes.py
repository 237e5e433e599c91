"""Paints the players' totals, and one tribe laid out by type."""

from attrs import frozen
from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import GROUPS, Layout, cards_of, side_by_side, split_top
from mesos.frontends.gui.board.paint.rich_text import player
from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.kit import Content, Icon, Kit, Span, Style, blit_centred, theme
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS, faded
from mesos.presentation.board.pictograms import figures, group_pictogram
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.basics import figure
from mesos.rules import Tribe, score
from mesos.rules.wording import counted

_NONE = "#9a8672"


def draw_fitted(kit: Kit, surface: Surface, words: Content, style: Style, rect: Rect) -> None:
    """From the left, in smaller type if need be."""
    line = kit.text.shrunk(words, style, rect.width)
    surface.blit(line, line.get_rect(midleft=rect.midleft))


def name_style(kit: Kit, nickname: str, seat: int, size: int) -> Style:
    """A long nickname starts smaller, so that the widest can still shrink to fit."""
    return kit.style(size if len(nickname) <= 16 else 13, TOTEM_COLOURS[seat], "Bold")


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
    absence: str | None

    @staticmethod
    def of(scene: Scene, seat: int) -> "SeatRow":
        position = scene.position
        scores = [score(position, each) for each in position.seats]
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
    you = (row.nickname, Span("  you", DUST, "Regular"))
    marked = row.mine and kit.text.width(you, style) <= parts.name.width
    draw_fitted(kit, surface, you if marked else row.nickname, style, parts.name)
    bold = kit.style(16, CHALK, "Bold")
    draw_fitted(kit, surface, (Icon("food"), str(row.food)), bold, parts.food)
    draw_fitted(kit, surface, (Icon("prestige"), figure(row.prestige)), bold, parts.prestige)
    large = kit.style(23, OCHRE if row.leads else CHALK, "Black")
    blit_centred(surface, kit.text.shrunk(figure(row.score), large, parts.score.width), parts.score)
    if row.absence:
        words = (Icon("away"), " ", row.absence)
        kit.text.draw(surface, words, kit.style(14, theme.BAD, "Semibold"), parts.details)
    else:
        _paint_counts(kit, surface, row.tribe, parts.details)


def _paint_counts(kit: Kit, surface: Surface, tribe: Tribe, rect: Rect) -> None:
    counts = {group: len(cards_of(tribe, group)) for group in GROUPS[:-1]}
    counts |= {"star": tribe.stars, "building": len(tribe.buildings)}
    cells = side_by_side(rect, [1] * len(counts), 0)
    for (icon, count), cell in zip(counts.items(), cells, strict=True):
        words = (Icon(icon), str(count) if count else "")
        line = kit.text.shrunk(words, kit.style(14, CHALK, "Semibold"), cell.width)
        if not count:
            line = line.copy()
            line.set_alpha(60)
        surface.blit(line, line.get_rect(midleft=cell.midleft))


def paint_tribe(kit: Kit, layout: Layout, scene: Scene, surface: Surface) -> None:
    tribe, mine = scene.tribe, scene.shown == scene.seat
    totem, name = player(scene.position.nicknames, scene.shown)
    left, right = side_by_side(layout.tribe_title, (3, 2), 0)
    title = (totem, Span("Your tribe", TOTEM_COLOURS[scene.shown], "Bold") if mine else name)
    draw_fitted(kit, surface, title, kit.style(16), left)
    facts = f"{tribe.characters}{{character}} eat {tribe.sustenance_bill()}{{food}}    "
    facts += f"{counted(tribe.sets, 'set')} {{set}}"
    kit.text.draw(surface, figures(facts), kit.style(14, DUST, "Semibold"), right, "right")
    for group in GROUPS:
        _paint_group(kit, surface, tribe, group, *layout.group_parts(group))
    for held in layout.held(tribe):
        rect = held.rect
        if held.look == "chip":
            surface.blit(kit.cards.chip(held.card, rect.size), rect)
        else:
            face = kit.cards.face(held.card, (rect.width, round(rect.width * 1.4)))
            surface.blit(face, rect, rect.move_to(bottomleft=(0, face.height)))
        if held.card in scene.staged:
            kit.plate(surface, rect, faded(theme.GOOD, 0.2), theme.GOOD, radius=3, line=2.5)


def _paint_group(
    kit: Kit, surface: Surface, tribe: Tribe, group: str, heading: Rect, room: Rect
) -> None:
    if count := len(cards_of(tribe, group)):
        used = kit.text.draw(
            surface, (Icon(group), str(count)), kit.style(15, CHALK, "Bold"), heading
        )
        rest = Rect(used.right + kit.px(5), heading.y, 0, heading.height)
        rest.width = heading.right - rest.x
        draw_fitted(kit, surface, group_pictogram(tribe, group, count), kit.style(13, DUST), rest)
        return
    kit.text.draw(surface, f"{group.title()}s", kit.style(13, _NONE), heading, "centre")
    empty = split_top(room, round(room.width * 1.4))[0]
    kit.plate(surface, empty, faded("#000000", 0.2), faded(theme.EDGE, 0.35), radius=4)
    kit.art.draw(surface, group, empty.scale_by(0.45), "#54463a")
