"""Stone and hide, made from seeded noise so that they suit any window."""

from random import Random

import pygame
from pygame import Rect, Surface
from pygame.transform import smoothscale

from mesos.frontends.gui.kit.art.svg import Art, blank, rasterise
from mesos.frontends.gui.kit.cache import SurfaceCache, cached
from mesos.frontends.gui.kit.theme import HIDE, INK, STONE, Colour, Size, mix

Corners = list[tuple[float, float]]

_RELIEF = (1280, 720)
_GRAIN = 256


def _noise(size: Size, cells: tuple[int, ...], persistence: float) -> Surface:
    """Grey clouds: layers of random cells from fine to coarse, each blended over the last."""
    chance = Random(1)
    clouds = Surface(size, depth=32)
    clouds.fill("#808080")
    for cell in cells:
        grid = (size[0] // cell + 2, size[1] // cell + 2)
        cellular = pygame.image.frombytes(chance.randbytes(grid[0] * grid[1] * 4), grid, "RGBX")
        layer = pygame.transform.grayscale(cellular.convert(clouds))
        if cell > 8:
            # Stretching alone would leave the grid showing.
            layer = pygame.transform.box_blur(smoothscale(layer, (grid[0] * 6, grid[1] * 6)), 2)
        layer = smoothscale(layer, size)
        layer.set_alpha(round(255 * persistence))
        clouds.blit(layer, (0, 0))
    return clouds


def _stretch(greys: Surface, low: int, doublings: int, lift: int) -> Surface:
    """Raise the contrast of the greys above `low`, then lighten them."""
    greys.fill((low,) * 3, special_flags=pygame.BLEND_RGB_SUB)
    for _ in range(doublings):
        greys.blit(greys.copy(), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    greys.fill((lift,) * 3, special_flags=pygame.BLEND_RGB_ADD)
    return greys


def _radial(size: Size, stops: list[tuple[float, Colour, float]]) -> Surface:
    marks = "".join(
        f'<stop offset="{at}" stop-color="{colour[:7]}" stop-opacity="{opacity}"/>'
        for at, colour, opacity in stops
    )
    svg = (
        '<svg width="100" height="100"><defs><radialGradient id="g" cx="50" cy="50" r="50" '
        f'gradientUnits="userSpaceOnUse">{marks}</radialGradient></defs>'
        '<rect width="100" height="100" fill="url(#g)"/></svg>'
    )
    return smoothscale(rasterise(svg, (256, 256)), size)


def ragged(corners: Corners, step: float, wobble: float) -> str:
    """SVG path data for a polygon with rounded corners and edges cut by hand."""
    chance = Random(len(corners))
    points: list[complex] = []
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        origin, edge = complex(*start), complex(*end) - complex(*start)
        steps = max(1, round(abs(edge) / max(1, step)))
        inward = edge / (abs(edge) or 1) * 1j * wobble
        points += [origin + edge * n / steps + inward * chance.random() for n in range(steps)]
    middles = [(a + b) / 2 for a, b in zip(points, [*points[1:], points[0]], strict=True)]
    curves = "".join(
        f"Q{bend.real:.1f} {bend.imag:.1f} {to.real:.1f} {to.imag:.1f}"
        for bend, to in zip(points, middles, strict=True)
    )
    return f"M{middles[-1].real:.1f} {middles[-1].imag:.1f}{curves}Z"


def drawing(size: Size, body: str) -> Surface:
    """Draw SVG elements whose coordinates are pixels."""
    width, height = max(4, size[0]), max(4, size[1])
    return rasterise(f'<svg width="{width}" height="{height}">{body}</svg>', size)


def _paint(attribute: str, colour: Colour | None) -> str:
    if colour is None:
        return f'{attribute}="none"'
    return f'{attribute}="{colour[:7]}" {attribute}-opacity="{pygame.Color(colour).a / 255:.3f}"'


def _nine_slice(source: Surface, size: Size) -> Surface:
    """Stretch the middle row and column of a square, keeping its corners as they are."""
    corner = source.width // 2
    result = blank(size)

    def spans(length: int) -> list[tuple[int, int, int, int]]:
        end = min(corner, length // 2)
        return [
            (0, end, 0, end),
            (corner, 1, end, length - 2 * end),
            (source.width - end, end, length - end, end),
        ]

    for x, width, to_x, to_width in spans(result.width):
        for y, height, to_y, to_height in spans(result.height):
            part = source.subsurface(x, y, width, height)
            result.blit(pygame.transform.scale(part, (to_width, to_height)), (to_x, to_y))
    return result


class Materials:
    def __init__(self, art: Art) -> None:
        self._art = art
        self.cache = SurfaceCache(megabytes=160)

    @cached
    def wall(self, size: Size) -> Surface:
        """The torchlit cave wall behind every screen. Opaque, so it is one fast blit."""
        rock = Surface(_RELIEF, depth=32)
        rock.fill(STONE)
        light = _radial((1600, 1100), [(0, "#9a6a3e", 0.5), (0.5, STONE, 0.2), (1, INK, 0.75)])
        rock.blit(light, light.get_rect(center=rock.get_rect().center))
        rock.blit(self._relief(), special_flags=pygame.BLEND_RGB_MULT)
        wall = smoothscale(rock, size)
        height = size[1] * 2 // 3
        for name, side in (("wall-left", "bottomleft"), ("wall-right", "topright")):
            painting = self._art.image(name, (height, height), "#e9b04a").copy()
            painting.set_alpha(26)
            margin = Rect((0, 0), size).scale_by(0.96)
            wall.blit(painting, painting.get_rect(**{side: getattr(margin, side)}))
        # Pixel-fine speckle keeps the stretched relief looking sharp on a large screen.
        grit = _stretch(_noise((_GRAIN * 2, _GRAIN * 2), (4, 2, 1), 0.35), 80, 0, 185)
        return self._tile(wall, grit)

    @cached
    def mural(self, size: Size) -> Surface:
        """The title scene, on a slab of pale rock. Best at 3:1."""
        rock = mix(HIDE, "#c98f4e", 0.35)
        patch = self.hide(size, rock, rough=size[1] / 16).copy()
        self._art.draw(patch, "title", patch.get_rect().scale_by(0.9, 0.84))
        # The rock's relief goes on last, so that the paint lies in its hollows.
        relief = smoothscale(self._relief(), size)
        relief.fill((14, 8, 0), special_flags=pygame.BLEND_RGB_ADD)
        patch.blit(relief, special_flags=pygame.BLEND_RGB_MULT)
        return self.weather(patch)

    @cached
    def hide(self, size: Size, colour: Colour = HIDE, rough: float = 3) -> Surface:
        """A skin with a ragged, darkened edge. Write on it in INK."""
        right, bottom = size[0] - 1, size[1] - 1
        edge = ragged([(1, 1), (right, 1), (right, bottom), (1, bottom)], rough * 6, rough)
        skin = drawing(size, f'<path d="{edge}" fill="{colour[:7]}"/>')
        rims = "".join(
            f'<path d="{edge}" fill="none" stroke="#7a4a20" stroke-opacity="0.1" '
            f'stroke-width="{rough * width}"/>'
            for width in (0.7, 1.5, 3, 5)
        )
        shade = Surface(skin.size, depth=32)
        shade.fill("white")
        shade.blit(drawing(size, rims), (0, 0))
        skin.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
        return self.weather(skin)

    @cached
    def plate(
        self,
        size: Size,
        fill: Colour | None,
        radius: int,
        edge: Colour | None = None,
        line: int = 1,
        grained: bool = False,
    ) -> Surface:
        """A smooth rounded rectangle. Colours may carry opacity (`theme.faded`)."""
        rounding = min(radius, size[0] // 2, size[1] // 2)
        corner = max(2, line, rounding)
        side, inset = corner * 2 + 1, line / 2 if edge else 0
        square = (
            f'<rect x="{inset}" y="{inset}" width="{side - 2 * inset}" '
            f'height="{side - 2 * inset}" rx="{max(0, rounding - inset)}" '
            f'stroke-width="{line}" {_paint("fill", fill)} {_paint("stroke", edge)}/>'
        )
        plate = _nine_slice(drawing((side, side), square), size)
        return self.weather(plate) if grained else plate

    @cached
    def glow(self, size: Size, colour: Colour, reach: int) -> Surface:
        """A soft halo or shadow for something of `size`, larger by `reach` on every side."""
        side = reach * 6 + 1
        square = blank((side, side))
        square.fill(colour[:7] + "00")
        core = square.get_rect().inflate(-reach, -reach)
        pygame.draw.rect(square, colour, core, border_radius=reach)
        for _ in range(2):
            square = pygame.transform.box_blur(square, max(1, reach // 4))
        return _nine_slice(square, (size[0] + 2 * reach, size[1] + 2 * reach))

    def weather(self, surface: Surface) -> Surface:
        """Mottle a surface in place, so that flat colour looks like pigment on something."""
        return self._tile(surface, self._grain())

    def _tile(self, surface: Surface, grain: Surface) -> Surface:
        for x in range(0, surface.width, grain.width):
            for y in range(0, surface.height, grain.height):
                surface.blit(grain, (x, y), special_flags=pygame.BLEND_RGB_MULT)
        return surface

    @cached
    def _grain(self) -> Surface:
        patch = _stretch(_noise((_GRAIN, _GRAIN), (40, 14, 5, 2, 1), 0.14), 100, 0, 217)
        # Blemishes are brown, since grey ones look like dirt.
        patch.fill((5, 2, 0), special_flags=pygame.BLEND_RGB_ADD)
        # Mirrored, so that tiles meet without a seam.
        tile = Surface((_GRAIN * 2, _GRAIN * 2), depth=32)
        for x in (0, 1):
            for y in (0, 1):
                tile.blit(pygame.transform.flip(patch, bool(x), bool(y)), (x * _GRAIN, y * _GRAIN))
        return tile

    @cached
    def _relief(self) -> Surface:
        heights = _stretch(_noise(_RELIEF, (3, 7, 16, 40, 110), 0.42), 64, 1, 0)
        # Light from the upper left: the slope is the difference from a shifted copy.
        slopes = pygame.transform.invert(heights)
        heights.set_alpha(128)
        slopes.blit(heights, (-3, -4))
        lit = smoothscale(slopes.subsurface(0, 0, _RELIEF[0] - 3, _RELIEF[1] - 4), _RELIEF)
        _stretch(lit, 100, 2, 122)
        heights.set_alpha(None)
        lit.blit(_stretch(heights, 60, 0, 175), special_flags=pygame.BLEND_RGB_MULT)
        return lit
