"""The look of the game and its widgets. Plain pygame: no Twisted, no clock, no screens.

art         cards, tiles, stone and hide, and the SVGs of assets/art, which also name the icons
text        fonts, and lines that mix messages, plain strings and icons
widgets     made once and kept. A `Group` gives them the mouse and the keys, and draws them
geometry    dividing rectangles
kit         the one object that a screen draws with

Lengths are designed for 1280×720, and scaled with `kit.px`. All that is drawn is cached, so ask
again at each frame, and copy a surface before changing it. Each new size is drawn afresh: to
animate a size, scale one surface. A widget calls back only for the player's own changes.
"""

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.pieces import totem_place
from mesos.frontends.gui.kit.art.svg import blit_centred
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import (
    Content,
    Icon,
    Part,
    Parts,
    Span,
    Style,
    Styled,
    on_lines,
    totem_icon,
)
from mesos.frontends.gui.kit.widgets.controls import Button, Choice, Slider
from mesos.frontends.gui.kit.widgets.dialog import Dialog, Modal
from mesos.frontends.gui.kit.widgets.field import TextField
from mesos.frontends.gui.kit.widgets.group import Group
from mesos.frontends.gui.kit.widgets.lists import ListView, TableView
from mesos.frontends.gui.kit.widgets.notices import draw_banner, draw_tooltip
from mesos.frontends.gui.kit.widgets.scrolling import TextPanel, clipped
from mesos.frontends.gui.kit.widgets.static import Label, Panel, Picture, QrCode
from mesos.frontends.gui.kit.widgets.widget import Hotspot, Widget, line_up

__all__ = [
    "Button",
    "Choice",
    "Content",
    "Dialog",
    "Group",
    "Hotspot",
    "Icon",
    "Kit",
    "Label",
    "ListView",
    "Modal",
    "Panel",
    "Part",
    "Parts",
    "Picture",
    "QrCode",
    "Slider",
    "Span",
    "Style",
    "Styled",
    "TableView",
    "TextField",
    "TextPanel",
    "Widget",
    "blit_centred",
    "clipped",
    "draw_banner",
    "draw_tooltip",
    "line_up",
    "on_lines",
    "theme",
    "totem_icon",
    "totem_place",
]
