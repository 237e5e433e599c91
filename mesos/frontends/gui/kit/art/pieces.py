"""Offer tiles, turn-order slots and totems."""

from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.materials import Materials, drawing
from mesos.frontends.gui.kit.art.svg import Art, blit_centred
from mesos.frontends.gui.kit.cache import SurfaceCache, cached
from mesos.frontends.gui.kit.text.content import Content, Icon, Style
from mesos.frontends.gui.kit.text.paragraphs import Text
from mesos.frontends.gui.kit.theme import INK, TOTEM_COLOURS, Size, mix
from mesos.presentation import message
from mesos.presentation.board.pictograms import slot_pictogram, tile_pictogram

_SANDSTONE = "#d8b27c"
_GREYSTONE = "#85735f"


def totem_place(rect: Rect) -> Rect:
    """Where a totem stands on a tile or slot."""
    return Rect(rect.x, rect.y + rect.height * 0.04, rect.width, rect.height * 0.62).scale_by(0.94)


def _coloured(icon: message.Icon) -> Icon:
    return Icon(icon.name, theme.RED if icon.name == "upper" else None)


class Pieces:
    def __init__(self, art: Art, text: Text, materials: Materials) -> None:
        self._art, self._text, self._materials = art, text, materials
        self.cache = SurfaceCache(megabytes=24)

    def totem(self, seat: int, size: Size) -> Surface:
        """As large as fits in `size`; 10 wide to 13 tall."""
        return self._art.image(f"totem-{seat}", size, TOTEM_COLOURS[seat])

    @cached
    def tile(self, tile_id: str, size: Size) -> Surface:
        """An offer tile: a hollow for the totem, and an arrow for each pick."""
        parts = self._text.translator.parts(tile_pictogram(tile_id))
        caption = tuple(
            _coloured(part.source) if isinstance(part.source, message.Icon) else part.text
            for part in parts
        )
        return self._stone(size, _SANDSTONE, tile_id, caption, INK)

    @cached
    def slot(self, players: int, index: int, size: Size) -> Surface:
        """A slot of the turn-order tile, counting from 0, with the food that it gives or costs."""
        colour = "#ffe0d4" if index == players - 1 else theme.CHALK
        caption = slot_pictogram(players, index)
        return self._stone(size, _GREYSTONE, str(index + 1), caption, colour)

    def _stone(self, size: Size, colour: str, mark: str, caption: Content, ink: str) -> Surface:
        stone = self._materials.hide(size, colour, max(1, min(size) / 40)).copy()
        whole = stone.get_rect()
        place = totem_place(whole)
        radius = min(place.size) * 0.43
        hollow = "".join(
            f'<circle cx="{place.centerx}" cy="{place.centery + radius * drop}" r="{radius * r}" '
            f'fill="{mix(colour, shade, amount)[:7]}"/>'
            for drop, r, shade, amount in (
                (0.07, 1, theme.CHALK, 0.35),
                (0, 1, INK, 0.55),
                (0.07, 0.92, INK, 0.3),
            )
        )
        stone.blit(drawing(size, hollow))
        letter = Style(max(3, round(radius * 1.2)), mix(colour, theme.CHALK, 0.55), "Black")
        blit_centred(stone, self._text.line(mark, letter), place)
        box = Rect(0, place.bottom, whole.width, whole.bottom - place.bottom).scale_by(0.92)
        style = Style(max(3, round(min(box.height * 0.68, box.width * 0.36))), ink, "Bold")
        blit_centred(stone, self._text.shrunk(caption, style, box.width), box)
        return stone
