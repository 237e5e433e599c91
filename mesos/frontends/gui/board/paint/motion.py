"""Draws what moves during a beat, over the resting board."""

from math import pi, sin

from pygame import Rect, Surface, Vector2
from pygame.transform import smoothscale

from mesos.frontends.gui.board.layout import Layout, side_by_side, split_top, stacked
from mesos.frontends.gui.board.paint.rich_text import amounts, player
from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.board.paint.tribes import draw_fitted
from mesos.frontends.gui.kit import Kit, blit_centred, theme, totem_place
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.presentation.board.beats import Beat
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.events import cause_text, narrate
from mesos.rules import CARDS
from mesos.rules.foresight import outcome
from mesos.rules.wording import ERA_NUMERALS


def _eased(progress: float, start: float = 0, end: float = 1) -> float:
    part = min(1, max(0, (progress - start) / (end - start)))
    return part * part * (3 - 2 * part)


def _between(start: Rect, end: Rect, part: float) -> Rect:
    size = Vector2(start.size).lerp(end.size, part)
    return Rect((0, 0), size).move_to(center=Vector2(start.center).lerp(end.center, part))


def _faint(image: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return image
    copy = image.copy()
    copy.set_alpha(round(255 * opacity))
    return copy


def caption(beat: Beat) -> str:
    return narrate([beat.lead], beat.after.position.nicknames)[0].text.removesuffix(": no effect")


def paint_event_panel(kit: Kit, layout: Layout, beat: Beat, surface: Surface) -> None:
    """The panel on which an event, the scoring or a new era is told. It rests for a whole beat."""
    panel, position = layout.event_panel, beat.after.position
    for mat in layout.mats:
        kit.plate(surface, mat, faded(theme.SLAB, 0.55), radius=9)
    kit.shadow(surface, panel, 18)
    kit.panel(surface, panel, "solid")
    picture, words = side_by_side(layout.inset(panel, 20, 20), (179, 520), kit.px(20))
    if beat.lead.card:
        surface.blit(kit.cards.face(beat.lead.card, picture.size), picture)
    elif beat.lead.kind == "era":
        surface.blit(kit.cards.back(beat.lead.number, picture.size), picture)
    else:
        kit.art.draw(surface, "prestige", picture.scale_by(0.85))
    if beat.lead.kind == "era":
        title, rest = split_top(layout.inset(words, 0, 56), kit.px(84))
        era = f"Era {ERA_NUMERALS[beat.lead.number]}"
        kit.text.draw(surface, era, kit.style(64, OCHRE, "Black"), title, "centre")
        kit.text.draw(surface, "New buildings are on offer.", kit.style(20), rest, "centre")
        return
    title, rest = split_top(words, kit.px(36), kit.px(6))
    kit.text.draw(surface, caption(beat), kit.style(28, OCHRE, "Black"), title)
    for seat, row in enumerate(stacked(rest, len(position.seats), kit.px(3), kit.px(48))):
        kit.plate(surface, row, faded(CHALK, 0.04))
        name, why, result = side_by_side(layout.inset(row, 8, 0), (220, 160, 120), 0)
        draw_fitted(kit, surface, player(position.nicknames, seat), kit.style(17), name)
        if True:
            changes = [change for change in beat.changes if change.seat == seat]
            total = outcome(changes, seat)
            if changes and beat.lead.card:
                reason = cause_text(changes[0]).partition(", ")[2]
                draw_fitted(kit, surface, reason, kit.style(15, DUST), why)
            gains = amounts(total.food, total.prestige)
            style = kit.style(20 if gains else 15, DUST)
            kit.text.draw(surface, gains or "no change", style, result, "right")


class Motion:
    def __init__(self, kit: Kit, layout: Layout, scene: Scene, surface: Surface) -> None:
        self._kit, self._layout, self._scene, self._surface = kit, layout, scene, surface

    def draw(self, beat: Beat, progress: float) -> None:
        lead = beat.lead
        if lead.kind in ("place", "return") and lead.seat is not None:
            self._hop(beat, lead.seat, _eased(progress, 0, 0.85))
        elif lead.kind == "take" and lead.seat is not None and lead.card:
            self._fly(beat, lead.seat, lead.card, progress)
        elif lead.kind == "round":
            self._deal(beat, progress)
        if beat.changes and not beat.for_everyone:
            self._float(beat, progress)

    def _hop(self, beat: Beat, seat: int, part: float) -> None:
        kit, layout = self._kit, self._layout
        end = totem_place(layout.totems(beat.after.position)[seat])
        stone = layout.totems(beat.before.position).get(seat)
        start = totem_place(stone) if stone else layout.seat_parts(seat).totem
        totem = kit.pieces.totem(seat, totem_place(next(iter(layout.tiles.values()))).size)
        place = _between(totem.get_rect().fit(start), totem.get_rect().fit(end), part)
        lift = sin(pi * part)
        place = place.scale_by(1 + 0.25 * lift).move(0, -kit.px(44) * lift)
        self._surface.blit(smoothscale(totem, place.size), place)

    def _fly(self, beat: Beat, seat: int, card: str, progress: float) -> None:
        layout, scene = self._layout, self._scene
        start = layout.cards(beat.before.rows)[card]
        end = start.fit(layout.seats[seat])
        if seat == scene.shown:
            tribe = beat.after.position.tribes[seat]
            held = next(held.rect for held in layout.held(tribe) if held.card == card)
            end = Rect(0, 0, held.width, held.width * 1.4).move_to(midbottom=held.midbottom)
        swell = 1 + 0.22 * (_eased(progress, 0, 0.25) - _eased(progress, 0.4, 1))
        place = _between(start, end, _eased(progress, 0.25, 1)).scale_by(swell)
        face = smoothscale(self._kit.cards.face(card, start.size), place.size)
        self._surface.blit(face, place)

    def _deal(self, beat: Beat, progress: float) -> None:
        """Old cards fade, the upper row slides down, and new cards come in and turn over."""
        kit, layout, surface = self._kit, self._layout, self._surface
        old, new = layout.cards(beat.before.rows), layout.cards(beat.after.rows)
        left = beat.before.position.upper + beat.before.position.lower
        for card in left:
            face = card_face(kit, self._scene, card, layout.card)
            if card in new:
                surface.blit(face, _between(old[card], new[card], _eased(progress, 0.1, 0.5)))
            elif progress < 0.3:
                surface.blit(_faint(face, 1 - _eased(progress, 0, 0.3)), old[card])
        drawn = [card for card in new if card not in left]
        for index, card in enumerate(drawn):
            begins = 0.3 + 0.35 * index / len(drawn)
            part = _eased(progress, begins, begins + 0.35)
            if part:
                place = new[card].move(0, -kit.px(26) * (1 - part))
                back = kit.cards.back(CARDS[card].era, layout.card)
                side = back if part < 0.5 else card_face(kit, self._scene, card, layout.card)
                width = max(1, round(place.width * abs(2 * part - 1)))
                blit_centred(surface, smoothscale(side, (width, place.height)), place)

    def _float(self, beat: Beat, progress: float) -> None:
        kit, seat = self._kit, beat.changes[0].seat
        assert seat is not None
        total = outcome(list(beat.changes), seat)
        if gains := amounts(total.food, total.prestige):
            line = kit.text.line(gains, kit.style(20))
            food = self._layout.seat_parts(seat).food
            tag = line.get_rect().inflate(kit.px(16), kit.px(2))
            sink = round(kit.px(12) * (1 - _eased(progress, 0, 0.4)))
            tag.midright = (food.x - kit.px(4), food.centery + sink)
            kit.plate(self._surface, tag, theme.SLAB, theme.TOTEM_COLOURS[seat], radius=13)
            blit_centred(self._surface, line, tag)
