"""Everything that a screen draws with, in one object that knows the window's scale."""

from typing import Literal

from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.cards import Cards
from mesos.frontends.gui.kit.art.materials import Materials
from mesos.frontends.gui.kit.art.pieces import Pieces
from mesos.frontends.gui.kit.art.svg import Art
from mesos.frontends.gui.kit.sound import Sounds
from mesos.frontends.gui.kit.text.content import Style
from mesos.frontends.gui.kit.text.fonts import Weight
from mesos.frontends.gui.kit.text.paragraphs import Text
from mesos.frontends.gui.kit.theme import Colour, Size, faded
from mesos.presentation.message import Argument
from mesos.presentation.translator import Translator

PanelKind = Literal["slab", "solid", "well", "hide"]


class Kit:
    def __init__(self, window: Size = theme.DESIGN_SIZE) -> None:
        self.art = Art()
        self.materials = Materials(self.art)
        self.sounds = Sounds()
        self.use_language(Translator())
        self.resize(window)

    def use_language(self, translator: Translator) -> None:
        """All that has words on it is drawn afresh."""
        self.text = Text(self.art, translator)
        self.cards = Cards(self.art, self.text, self.materials)
        self.pieces = Pieces(self.art, self.text, self.materials)

    def plain(self, words: Argument) -> str:
        """For where no icon or colour can go."""
        return self.text.translator.text(words)

    def resize(self, window: Size, density: float = 1) -> None:
        self.window = Rect((0, 0), window)
        self.scale = theme.scale_for(window, density)

    def px(self, length: float) -> int:
        """A length designed for 1280×720, in this window's pixels."""
        return max(1, round(length * self.scale))

    def style(
        self, size: float = theme.BODY, colour: Colour = theme.CHALK, weight: Weight = "Regular"
    ) -> Style:
        return Style(max(3, self.px(size)), colour, weight)

    def background(self, surface: Surface) -> None:
        surface.blit(self.materials.wall(surface.size))

    def plate(
        self,
        surface: Surface,
        rect: Rect,
        fill: Colour | None,
        edge: Colour | None = None,
        *,
        radius: float = 7,
        line: float = 1,
        grained: bool = False,
    ) -> None:
        plate = self.materials.plate(rect.size, fill, self.px(radius), edge, self.px(line), grained)
        surface.blit(plate, rect)

    def panel(self, surface: Surface, rect: Rect, kind: PanelKind = "slab") -> None:
        """A slab lets the wall show through and a well is sunk in it. Only hide takes INK."""
        match kind:
            case "slab":
                self.plate(surface, rect, faded(theme.SLAB, 0.78), faded(theme.EDGE, 0.6), radius=9)
            case "solid":
                fill = theme.mix(theme.SLAB, theme.STONE, 0.4)
                self.plate(surface, rect, fill, theme.EDGE, radius=9, grained=True)
            case "well":
                self.plate(surface, rect, faded("#000000", 0.3), faded(theme.EDGE, 0.35))
            case "hide":
                self.shadow(surface, rect, 7)
                surface.blit(self.materials.hide(rect.size, rough=self.px(3)), rect)

    def glow(
        self, surface: Surface, rect: Rect, colour: Colour = theme.OCHRE, reach: float = 8
    ) -> None:
        """Light up a legal move. Draw this first, and the card or tile over it."""
        spread = self.px(reach)
        surface.blit(self.materials.glow(rect.size, colour, spread), rect.move(-spread, -spread))

    def shadow(self, surface: Surface, rect: Rect, height: float = 5) -> None:
        self.glow(surface, rect.move(0, self.px(height / 2)), faded("#000000", 0.5), height)

    def ring(self, surface: Surface, rect: Rect, colour: Colour = theme.CHALK) -> None:
        """Outline what has the keyboard's focus, or is chosen."""
        gap = 2 * self.px(3)
        self.plate(surface, rect.inflate(gap, gap), None, colour, radius=9, line=2)
