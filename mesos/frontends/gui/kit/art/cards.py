"""Card faces. Characters are pale hide, events are dark rock, buildings are gabled grey stone."""

import pygame
from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.materials import Corners, Materials, drawing, ragged
from mesos.frontends.gui.kit.art.svg import Art, blank, blit_centred
from mesos.frontends.gui.kit.cache import SurfaceCache, cached
from mesos.frontends.gui.kit.text.content import Content, Style
from mesos.frontends.gui.kit.text.paragraphs import Text
from mesos.frontends.gui.kit.theme import CHALK, HIDE, INK, TYPE_COLOURS, Colour, Size, mix
from mesos.presentation.board.pictograms import chip_pictogram, figures, pictogram
from mesos.presentation.message import msg
from mesos.presentation.words.game.cards import card_name, invention_name
from mesos.rules.cards import CARDS, Building, Character, EventCard

# A face is designed on this grid, which is also the smallest size that reads well.
CARD_SIZE = (70, 98)

_MOST_SHRINKING = 0.75
_NIGHT = "#2b2230"
_MASONRY = "#b9b4a8"
_SHADE = "#a9a19a"
_OBLONG: Corners = [(1, 1), (69, 1), (69, 97), (1, 97)]
_GABLED: Corners = [(1, 6), (35, 0.5), (69, 6), (69, 97), (1, 97)]


class _Face:
    """A card being painted, addressed on the design grid."""

    def __init__(self, art: Art, text: Text, size: Size) -> None:
        self._art, self._text = art, text
        self._across, self._down = size[0] / CARD_SIZE[0], size[1] / CARD_SIZE[1]
        self._unit = min(self._across, self._down)
        self.surface = blank(size)

    def box(self, x: float, y: float, width: float, height: float) -> Rect:
        across, down = self._across, self._down
        return Rect(round(x * across), round(y * down), round(width * across), round(height * down))

    def _path(self, corners: Corners, paint: str) -> Surface:
        scaled = [(x * self._across, y * self._down) for x, y in corners]
        data = ragged(scaled, 8 * self._unit, 0.7 * self._unit)
        return drawing(self.surface.size, f'<path d="{data}" {paint}/>')

    def band(self, top: float, bottom: float, colour: Colour) -> None:
        corners: Corners = [(-9, top), (79, top), (79, bottom), (-9, bottom)]
        self.surface.blit(self._path(corners, f'fill="{colour[:7]}"'))

    def cut(self, corners: Corners, edge: Colour) -> None:
        self.surface.blit(self._path(corners, 'fill="#fff"'), special_flags=pygame.BLEND_RGBA_MIN)
        rim = f'fill="none" stroke="{edge[:7]}" stroke-width="{1.3 * self._unit}"'
        self.surface.blit(self._path(corners, rim))

    def picture(self, name: str, box: Rect, colour: Colour = INK) -> None:
        self._art.draw(self.surface, name, box, colour)

    def write(self, words: Content, box: Rect, size: float, colour: Colour) -> None:
        style = Style(max(3, round(size * self._unit)), colour, "Bold")
        blit_centred(self.surface, self._text.shrunk(words, style, box.width, least=0.5), box)


class Cards:
    def __init__(self, art: Art, text: Text, materials: Materials) -> None:
        self._art, self._text, self._materials = art, text, materials
        self.cache = SurfaceCache(megabytes=96)

    @cached
    def face(
        self, card_id: str, size: Size, *, price: int | None = None, dimmed: bool = False
    ) -> Surface:
        """`price` is what a building costs this player, shown in green if it is a bargain."""
        if dimmed:
            copy = self.face(card_id, size, price=price).copy()
            copy.fill(_SHADE, special_flags=pygame.BLEND_RGB_MULT)
            return copy
        face = _Face(self._art, self._text, size)
        match card := CARDS[card_id]:
            case Character():
                self._character(face, card)
            case EventCard():
                self._event(face, card)
            case Building():
                self._building(face, card, card.food_cost if price is None else price)
        return face.surface

    @cached
    def back(self, era: int, size: Size) -> Surface:
        face = _Face(self._art, self._text, size)
        face.surface.fill(mix(theme.RED, INK, 0.45))
        face.picture("card-back", face.box(5, 8, 60, 60), HIDE)
        self._materials.weather(face.surface)
        face.picture(f"era-{era}", face.box(25, 70, 20, 20))
        face.cut(_OBLONG, theme.EDGE)
        return face.surface

    @cached
    def chip(self, card_id: str, size: Size) -> Surface:
        """A card in a tribe: its kind, then what sets it apart, if there is room. 18 px or more."""
        width, height = size
        card, icon, colour, ground = CARDS[card_id], "building", "#55524c", _MASONRY
        if isinstance(card, Character):
            icon, colour, ground = card.type, TYPE_COLOURS[card.type], HIDE
        chip = self._materials.plate(size, ground, height // 4).copy()
        detail, style = chip_pictogram(card), Style(round(height * 0.66), INK, "Bold")
        needed = self._text.width(detail, style) * _MOST_SHRINKING
        rest = chip.get_rect()
        # Its column tells its kind, so where only one fits, the detail comes first.
        only_detail = width - height < needed <= width
        if not (needed and only_detail):
            alone = not needed or needed > width
            badge = Rect(0, 0, width if alone else height, height)
            chip.blit(self._materials.plate(badge.size, colour, height // 4))
            self._art.draw(chip, icon, badge.scale_by(0.72))
            rest = rest.clip(rest.move(badge.width, 0))
        if rest:
            self._text.draw(chip, detail, style, rest, "centre")
        return chip

    def _character(self, face: _Face, card: Character) -> None:
        colour = TYPE_COLOURS[card.type]
        face.surface.fill(mix(HIDE, colour, 0.1))
        face.band(-9, 18, colour)
        face.band(75, 110, CHALK)
        face.picture(f"{card.type}-scene", face.box(4, 20, 55, 55))
        self._materials.weather(face.surface)
        face.picture(card.type, face.box(4, 4, 12, 12), CHALK)
        face.write(card_name(card.id), face.box(17, 2, 50, 15), 12, CHALK)
        face.picture(f"era-{card.era}", face.box(55, 61, 12, 12))
        if card.invention:
            face.picture(card.invention, face.box(4, 77, 18, 18))
            face.write(invention_name(card.invention), face.box(21, 77, 45, 18), 11, INK)
        else:
            face.write(pictogram(card)[0], face.box(4, 76, 62, 20), 16, INK)
        face.cut(_OBLONG, mix(colour, INK, 0.5))

    def _event(self, face: _Face, card: EventCard) -> None:
        face.surface.fill(_NIGHT)
        face.band(63, 110, mix(_NIGHT, "#000000", 0.5))
        face.picture(f"{card.type}-scene", face.box(4, 19, 62, 44))
        self._materials.weather(face.surface)
        name = (
            msg("Paintings", context="on a card")
            if card.type == "paintings"
            else card_name(card.id)
        )
        face.write(name, face.box(3, 3, 52, 15), 12, mix(theme.OCHRE, CHALK, 0.35))
        face.picture(f"era-{card.era}", face.box(55, 4, 12, 12))
        for row, line in enumerate(pictogram(card)):
            face.write(line, face.box(3, 64 + 15 * row, 64, 16), 12, CHALK)
        face.cut(_OBLONG, theme.OCHRE if card.final else mix(_NIGHT, CHALK, 0.45))

    def _building(self, face: _Face, card: Building, price: int) -> None:
        face.surface.fill(_MASONRY)
        face.band(-9, 22, "#4b4843")
        face.band(68, 110, mix(_MASONRY, CHALK, 0.7))
        face.picture(f"building-{card.id}", face.box(6, 22.5, 58, 36))
        self._materials.weather(face.surface)
        colour = theme.GOOD if price < card.food_cost else CHALK
        face.write(figures(f"{price}{{food}}"), face.box(2, 6, 27, 16), 14, colour)
        face.write(figures(f"{card.prestige}{{prestige}}"), face.box(42, 6, 26, 16), 14, CHALK)
        face.picture(f"era-{card.era}", face.box(29.5, 3.5, 11, 11))
        face.write(card_name(card.id), face.box(3, 57, 64, 11), 10, INK)
        when, what = pictogram(card)
        face.write(when, face.box(3, 68, 64, 11), 10, theme.BAD_INK)
        face.write(what, face.box(3, 79, 64, 17), 14, INK)
        face.cut(_GABLED, "#8d887d")
