"""Paints the players' totals, and one tribe laid out by type."""

from pygame import Rect, Surface

from mesos.client.gui.board.layout import GROUPS, Held, Layout, cards_of, side_by_side, split_top
from mesos.client.gui.board.lettering import player
from mesos.client.gui.board.scene import Scene
from mesos.client.gui.board.table import draw_totem
from mesos.client.gui.kit import Content, Icon, Kit, Span, Style, blit_centred, rich, theme
from mesos.client.gui.kit.theme import CHALK, DUST, OCHRE, TOTEM_COLOURS, faded
from mesos.client.words.basics import figure
from mesos.rules import Tribe, score

_NONE = "#7d6b59"


def _yield(tribe: Tribe, group: str) -> str:
    """What a group comes to, where its count does not say."""
    return {
        "builder": f"−{tribe.building_discount}{{food}}",
        "gatherer": f"−{tribe.gatherer_discount}{{food}}",
        "inventor": f"×{len(tribe.inventions)}",
        "shaman": f"{tribe.shaman_stars}{{star}}",
    }.get(group, "")


def draw_fitted(kit: Kit, surface: Surface, words: Content, style: Style, rect: Rect) -> None:
    """From the left, in smaller type if need be."""
    line = kit.text.shrunk(words, style, rect.width)
    surface.blit(line, line.get_rect(midleft=rect.midleft))


class TribesPainter:
    def __init__(self, kit: Kit, layout: Layout, scene: Scene, surface: Surface) -> None:
        self._kit, self._layout, self._scene, self._surface = kit, layout, scene, surface

    def paint(self) -> None:
        kit, layout, surface = self._kit, self._layout, self._surface
        for panel in (layout.players, layout.tribe, layout.talk, layout.desk):
            kit.panel(surface, panel)
        legend, style = layout.inset(layout.legend, 6, 0), kit.style(12, DUST)
        over = self._scene.position.phase == "over"
        kit.text.draw(surface, "Tribes", style, legend)
        kit.text.draw(surface, "score" if over else "score if it ended now", style, legend, "right")
        for seat in self._scene.position.seats:
            self._seat(seat)
        self._tribe()

    def _seat(self, seat: int) -> None:
        kit, scene, surface = self._kit, self._scene, self._surface
        position, parts = scene.position, self._layout.seat_parts(seat)
        acting = scene.beat.lead.seat if scene.beat else position.turn
        colour = TOTEM_COLOURS[seat]
        fill = faded(colour, 0.2) if seat == acting else faded(CHALK, 0.05)
        edge = colour if seat == acting else faded(DUST, 0.6) if seat == scene.shown else None
        kit.plate(surface, self._layout.seats[seat], fill, edge, line=2 if seat == acting else 1)
        draw_totem(kit, surface, seat, parts.totem)
        you = (Span("  you", DUST, "Regular"),) if seat == scene.seat else ()
        name = (position.nicknames[seat], *you)
        if kit.text.width(name, kit.style(15, colour, "Bold")) > parts.name.width:
            name = name[:1]
        draw_fitted(
            kit, surface, name, kit.style(15 if name[1:] else 14, colour, "Bold"), parts.name
        )
        bold = kit.style(16, CHALK, "Bold")
        draw_fitted(kit, surface, (Icon("food"), str(position.food[seat])), bold, parts.food)
        prestige = (Icon("prestige"), figure(position.prestige[seat]))
        draw_fitted(kit, surface, prestige, bold, parts.prestige)
        total = score(position, seat)
        leads = total > 0 and total == max(score(position, other) for other in position.seats)
        style = kit.style(23, OCHRE if leads else CHALK, "Black")
        blit_centred(surface, kit.text.shrunk(figure(total), style, parts.score.width), parts.score)
        if absence := scene.absences.get(seat):
            words = (Icon("away"), " ", absence)
            kit.text.draw(surface, words, kit.style(14, theme.BAD, "Semibold"), parts.details)
        else:
            self._counts(position.tribes[seat], parts.details)

    def _counts(self, tribe: Tribe, rect: Rect) -> None:
        kit = self._kit
        counts = {group: len(cards_of(tribe, group)) for group in GROUPS[:-1]}
        counts |= {"star": tribe.stars, "building": len(tribe.buildings)}
        cells = side_by_side(rect, [1] * len(counts), 0)
        for (icon, count), cell in zip(counts.items(), cells, strict=True):
            words = (Icon(icon), str(count) if count else "")
            line = kit.text.shrunk(words, kit.style(14, CHALK, "Semibold"), cell.width)
            if not count:
                line = line.copy()
                line.set_alpha(60)
            self._surface.blit(line, line.get_rect(midleft=cell.midleft))

    def _tribe(self) -> None:
        kit, layout, scene, surface = self._kit, self._layout, self._scene, self._surface
        tribe, mine = scene.tribe, scene.shown == scene.seat
        totem, name = player(scene.position.nicknames, scene.shown)
        left, right = side_by_side(layout.tribe_title, (3, 2), 0)
        title = (totem, Span("Your tribe", TOTEM_COLOURS[scene.shown], "Bold") if mine else name)
        draw_fitted(kit, surface, title, kit.style(16), left)
        facts = f"{tribe.characters}{{character}}    {tribe.sets}{{set}}    "
        facts += f"eats {tribe.sustenance_bill()}{{food}}"
        kit.text.draw(surface, rich(facts), kit.style(14, DUST, "Semibold"), right, "right")
        for group in GROUPS:
            self._group(tribe, group)
        for held in layout.held(tribe):
            self._held(held)

    def _group(self, tribe: Tribe, group: str) -> None:
        kit, surface = self._kit, self._surface
        heading, room = self._layout.group_parts(group)
        if count := len(cards_of(tribe, group)):
            style = kit.style(15, CHALK, "Bold")
            used = kit.text.draw(surface, (Icon(group), str(count)), style, heading)
            rest = heading.width - used.width
            line = kit.text.shrunk(rich(_yield(tribe, group)), kit.style(13, DUST), rest)
            surface.blit(line, line.get_rect(midright=heading.midright))
            return
        kit.text.draw(surface, f"{group.title()}s", kit.style(13, _NONE), heading, "centre")
        empty = split_top(room, round(room.width * 1.4))[0]
        kit.plate(surface, empty, faded("#000000", 0.2), faded(theme.EDGE, 0.35), radius=4)
        kit.art.draw(surface, group, empty.scale_by(0.45), "#54463a")

    def _held(self, held: Held) -> None:
        kit, rect = self._kit, held.rect
        if held.look == "chip":
            self._surface.blit(kit.cards.chip(held.card, rect.size), rect)
        else:
            face = kit.cards.face(held.card, (rect.width, round(rect.width * 1.4)))
            self._surface.blit(face, rect, rect.move_to(bottomleft=(0, face.height)))
        if held.card in self._scene.staged:
            kit.plate(self._surface, rect, faded(theme.GOOD, 0.2), theme.GOOD, radius=3, line=2.5)
