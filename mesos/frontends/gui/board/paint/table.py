"""Paints the middle of the table: the calendar, both rows, the track and the turn order."""

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import NO_CHANGE, amounts
from mesos.frontends.gui.kit import Content, Icon, Kit, blit_centred, theme, totem_place
from mesos.frontends.gui.kit.geometry import side_by_side, split_top
from mesos.frontends.gui.kit.theme import CHALK, DUST, INK, OCHRE, faded
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import msg
from mesos.presentation.words.turns import round_text
from mesos.rules import BUILDINGS, EVENTS, TILES
from mesos.rules.cards import ROUNDS
from mesos.rules.foresight import Outcome

ADVICE = "#7fd4ff"
_HOPED = theme.mix(ADVICE, theme.SLAB, 0.25)


def card_face(kit: Kit, scene: Scene, card: str, size: theme.Size, dimmed: bool = False) -> Surface:
    """A building on offer shows what it would cost the viewer."""
    on_offer = card in scene.position.upper or card in scene.position.lower
    if card not in BUILDINGS or scene.seat is None or not (on_offer or scene.beat):
        return kit.cards.face(card, size, dimmed=dimmed)
    price = scene.before_taking(card).tribes[scene.seat].price(card)
    return kit.cards.face(card, size, price=price, dimmed=dimmed)


def piece_face(kit: Kit, scene: Scene, move: str, size: theme.Size) -> Surface:
    return kit.pieces.tile(move, size) if move in TILES else card_face(kit, scene, move, size)


def draw_totem(kit: Kit, surface: Surface, seat: int, place: Rect) -> None:
    blit_centred(surface, kit.pieces.totem(seat, place.size), place)


def paint_furniture(kit: Kit, layout: Layout, surface: Surface) -> None:
    """All that stays the same for a whole match."""
    kit.background(surface)
    tribes = [tribe.rect for tribe in (layout.tribe, *layout.rivals)]
    for panel in (layout.players, *tribes, layout.chat_panel, layout.action_panel):
        kit.panel(surface, panel)
    for well in (*layout.mats, layout.order, layout.track):
        kit.panel(surface, well, "well")
    label = split_top(layout.order, kit.px(27))[0]
    kit.text.draw(surface, msg("Turn order"), kit.style(13, DUST, "Semibold"), label, "centre")
    legend = layout.inset(layout.legend, 6, 0)
    kit.text.draw(surface, msg("Tribes"), kit.style(12, DUST), legend)
    kit.text.draw(surface, msg("score if it ended now"), kit.style(12, DUST), legend, "right")
    for stone in (*layout.slots, *layout.tiles.values()):
        kit.shadow(surface, stone, 3)
    for index, slot in enumerate(layout.slots):
        surface.blit(kit.pieces.slot(len(layout.slots), index, slot.size), slot)
    for tile, rect in layout.tiles.items():
        surface.blit(kit.pieces.tile(tile, rect.size), rect)


class TablePainter:
    def __init__(self, kit: Kit, layout: Layout, scene: Scene, surface: Surface) -> None:
        self._kit, self._layout, self._scene, self._surface = kit, layout, scene, surface

    def paint(self) -> None:
        self._calendar()
        self._mats()
        self._track()
        beat = self._scene.beat
        if not (beat and beat.lead.kind == "round"):
            self._cards()

    def _calendar(self) -> None:
        kit, position = self._kit, self._scene.position
        words, pips = split_top(self._layout.calendar, kit.px(26), kit.px(2))
        title = (Icon(f"era-{position.era}"), " ", round_text(position))
        kit.text.draw(self._surface, title, kit.style(19, CHALK, "Bold"), words)
        for number, pip in enumerate(side_by_side(pips, [1] * ROUNDS, kit.px(3)), 1):
            past = theme.RUST if number < position.round else faded("#000000", 0.4)
            fill = OCHRE if number == position.round else past
            pip.height = kit.px(8)
            kit.plate(self._surface, pip, fill, faded(theme.EDGE, 0.7), radius=3)

    def _mats(self) -> None:
        kit, scene, surface = self._kit, self._scene, self._surface
        choosing = bool(scene.legal) and scene.position.phase != "place"
        picks = (scene.planned.upper_picks, scene.planned.lower_picks)
        for row, name in enumerate(("upper", "lower")):
            mat, mark = self._layout.mats[row], self._layout.row_marks[row]
            left = picks[row] if choosing else 0
            arrow = Rect(0, 0, kit.px(22), kit.px(22)).move_to(center=mark.center)
            if left:
                kit.plate(surface, mat, None, faded(OCHRE, 0.8))
                arrow.y -= kit.px(12)
                count = arrow.move(0, kit.px(24)).inflate(kit.px(10), 0)
                kit.text.draw(surface, f"×{left}", kit.style(17, OCHRE, "Black"), count, "centre")
            kit.art.draw(surface, name, arrow, OCHRE if left else theme.EDGE)

    def _track(self) -> None:
        kit, layout, scene, surface = self._kit, self._layout, self._scene, self._surface
        position, beat = scene.position, scene.beat
        for tile, rect in layout.tiles.items():
            if tile in scene.legal:
                self._light(tile, rect)
                surface.blit(kit.pieces.tile(tile, rect.size), rect)
        placing = position.phase == "place" and scene.plan is not None
        moving = beat.lead.seat if beat and beat.lead.kind in ("place", "return") else None
        for seat, rect in layout.totems(position).items():
            if seat == position.turn and not beat:
                kit.plate(surface, rect, None, theme.TOTEM_COLOURS[seat], line=2.5)
            if seat != moving and not (seat == scene.seat and placing):
                draw_totem(kit, surface, seat, totem_place(rect))

    def _light(self, move: str, rect: Rect) -> None:
        kit, surface = self._kit, self._surface
        colour = ADVICE if move == self._scene.advised else "#ffd36b"
        kit.glow(surface, rect, colour, 14 if colour == ADVICE else 8)
        kit.plate(surface, rect.inflate(2 * kit.px(2), 2 * kit.px(2)), colour, radius=4)

    def _cards(self) -> None:
        kit, scene, surface = self._kit, self._scene, self._surface
        on_offer = scene.position.upper + scene.position.lower
        choosing = bool(scene.legal or scene.staged) and scene.position.phase != "place"
        places, outlook = self._layout.cards(scene.snapshot.rows), scene.outlook()
        for card, rect in places.items():
            if card in scene.legal:
                self._light(card, rect)
            elif card not in on_offer:
                kit.plate(surface, rect, faded("#000000", 0.18), faded(theme.EDGE, 0.3), radius=4)
        for card in on_offer:
            rect = places[card]
            out_of_reach = choosing and card not in (*scene.choosable, *scene.staged, *EVENTS)
            surface.blit(card_face(kit, scene, card, rect.size, out_of_reach), rect)
            if forecast := outlook.get(card):
                outcome, badge = forecast.outcomes[scene.shown], self._layout.badge(rect)
                draw_tag(kit, surface, outcome, badge, forecast.round == scene.position.round)
            if card in scene.staged:
                kit.plate(surface, rect.inflate(kit.px(4), kit.px(4)), None, theme.GOOD, line=3)
                self._seal((Icon("check"), str(scene.staged.index(card) + 1)), rect, theme.GOOD)
            elif card in scene.hoped and card != scene.advised:
                kit.plate(surface, rect.inflate(kit.px(4), kit.px(4)), None, _HOPED, line=2)
                self._seal(Icon("hint"), rect, _HOPED)
        for tile, rect in self._layout.tiles.items():
            if tile in scene.staged:
                kit.plate(surface, rect.inflate(kit.px(4), kit.px(4)), None, theme.GOOD, line=3)
                draw_totem(kit, surface, scene.seat or 0, totem_place(rect))
        if played := (places | self._layout.tiles).get(scene.played or ""):
            colour = theme.BAD if scene.advised else theme.GOOD
            self._seal(msg("Played", context="on a tag"), played, colour)
        advised = (places | self._layout.tiles).get(scene.advised or "")
        if advised and scene.advised not in scene.staged:
            hint = Icon("hint"), msg("Hint", context="on a tag")
            self._seal(msg("Better", context="on a tag") if scene.played else hint, advised, ADVICE)

    def _seal(self, words: Content, card: Rect, colour: str) -> None:
        kit = self._kit
        line = kit.text.shrunk(words, kit.style(15, INK, "Black"), card.width)
        seal = Rect(0, 0, line.width + kit.px(14), kit.px(24)).move_to(center=card.center)
        if card in self._layout.tiles.values():
            seal.centery = card.top + kit.px(2)
        else:  # Over the picture, clear of a building's name.
            seal.centery = card.top + card.height * 2 // 5
        kit.shadow(self._surface, seal, 4)
        kit.plate(self._surface, seal, colour, INK, radius=12)
        blit_centred(self._surface, line, seal)


def draw_tag(kit: Kit, surface: Surface, outcome: Outcome, rect: Rect, imminent: bool) -> None:
    """What an event would do to a tribe. One that strikes this round has a bright edge."""
    fill = "#4a1a10" if outcome.prestige < 0 else theme.SLAB
    kit.plate(surface, rect, fill, OCHRE if imminent else theme.EDGE, radius=6)
    style, room = kit.style(14, DUST, "Semibold"), rect.inflate(-kit.px(4), 0)
    kit.text.draw(surface, amounts(outcome) or NO_CHANGE, style, room, "centre")
