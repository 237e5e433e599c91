"""The SVGs of assets/art, at any size."""

from io import BytesIO

import pygame
from pygame import Rect, Surface

from mesos.frontends.gui.kit.cache import SurfaceCache, cached
from mesos.frontends.gui.kit.theme import CHALK, TYPE_COLOURS, Colour, Size, mix
from mesos.resources import ASSETS


def blank(size: Size) -> Surface:
    return Surface((max(1, size[0]), max(1, size[1])), pygame.SRCALPHA)


def rasterise(svg: str, size: Size) -> Surface:
    image = pygame.image.load_sized_svg(BytesIO(svg.encode()), (max(4, size[0]), max(4, size[1])))
    # The loader's own pixel order is many times slower to blit.
    return image.convert(blank((1, 1)))


def blit_centred(surface: Surface, image: Surface, rect: Rect) -> Rect:
    place = image.get_rect(center=rect.center)
    surface.blit(image, place)
    return place


class Art:
    def __init__(self) -> None:
        self.cache = SurfaceCache(megabytes=64)

    @cached
    def image(self, name: str, size: Size, colour: Colour = CHALK) -> Surface:
        """The picture, as large as fits in `size`. `colour` tints icons, totems and lettering."""
        svg = (ASSETS / "art" / f"{name}.svg").read_text(encoding="utf-8")
        return rasterise(svg.replace("currentColor", colour[:7]), size)

    def draw(self, surface: Surface, name: str, rect: Rect, colour: Colour = CHALK) -> Rect:
        return blit_centred(surface, self.image(name, rect.size, colour), rect)

    def icon(self, name: str, side: int, colour: Colour = CHALK) -> Surface:
        """An icon for a line of text, where the six characters keep their own colours."""
        if name in TYPE_COLOURS:
            on_dark = pygame.Color(colour).grayscale().r > 128
            colour = mix(TYPE_COLOURS[name], colour, 0.55 if on_dark else 0.15)
        return self.image(name, (side, side), colour)
