"""Draws what moves during a beat, over the resting board."""

from math import pi, sin

from pygame import Rect, Surface, Vector2
from pygame.transform import smoothscale

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import amounts
from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.kit import Kit, blit_centred, theme, totem_place
from mesos.presentation.board.beats import Beat
from mesos.presentation.board.scene import Scene
from mesos.rules import CARDS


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
        if place := layout.tribes(scene).get(seat):
            tribe = beat.after.position.tribes[seat]
            held = next(held.rect for held in place.held(tribe) if held.card == card)
            end = Rect(0, 0, held.width, held.width * 1.4).move_to(midbottom=held.midbottom)
        swell = 1 + 0.22 * (_eased(progress, 0, 0.25) - _eased(progress, 0.4, 1))
        rect = _between(start, end, _eased(progress, 0.25, 1)).scale_by(swell)
        face = smoothscale(self._kit.cards.face(card, start.size), rect.size)
        self._surface.blit(face, rect)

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
        if gains := amounts(beat.outcomes[seat]):
            line = kit.text.line(gains, kit.style(20))
            food = self._layout.seat_parts(seat).food
            tag = line.get_rect().inflate(kit.px(16), kit.px(2))
            sink = round(kit.px(12) * (1 - _eased(progress, 0, 0.4)))
            tag.midright = (food.x - kit.px(4), food.centery + sink)
            kit.plate(self._surface, tag, theme.SLAB, theme.TOTEM_COLOURS[seat], radius=13)
            blit_centred(self._surface, line, tag)
