"""The look of the game and its widgets. Plain pygame: no Twisted, no clock, no screens.

Call `pygame.display.init()`, make one `Kit(surface.size)`, and `kit.resize(size)` when the window
changes. `pygame.key.set_repeat(350, 35)` lets held keys repeat. Layout code designs for 1280×720
and scales lengths with `kit.px(n)` (or `theme.scale_for(size)`). Everything drawn is cached, so
ask again each frame, and `.copy()` a surface before changing it. A new size costs a fresh
drawing: to animate a size, `smoothscale` one surface.

Surfaces
    kit.background(surface)                     the cave wall
    kit.panel(surface, rect, kind)              "slab", "solid", "well", or "hide" (write in INK)
    kit.plate(surface, rect, fill, edge)        a rounded rectangle; `theme.faded` makes it sheer
    kit.glow / kit.shadow (surface, rect)       under a legal move / under anything raised
    kit.ring(surface, rect, colour)             around something chosen
    kit.art.draw(surface, name, rect, colour)   any SVG of assets/art; `.image` returns it
    kit.materials.mural(size)                   the title scene, about 3:1

Pieces, each returned as a surface
    kit.cards.face(id, size, price=, dimmed=)   5:7, from CARD_SIZE up; `.back(era, size)`
    kit.cards.chip(id, size)                    for tribes
    kit.pieces.tile(id, size, dimmed=)          about 78×90, or wide (over 1.4:1)
    kit.pieces.slot(players, index, size)       about 48×70, or wide like 74×24
    kit.pieces.totem(seat, size)                stands at `totem_place(rect)` of a tile or slot

Text is a `Message`, a string (never read as markup), or a tuple of those, `Span`s and `Icon`s:
    style = kit.style(theme.BODY, theme.CHALK, "Bold")
    line = (Icon("clock"), " ", Styled(message, theme.OCHRE))
    kit.text.draw(surface, line, style, rect, "centre")     one line, with an ellipsis
    kit.text.draw_wrapped(...), .line, .shrunk, .paragraph, .wrap, .width

Icons
    game    food prestige star set character building discount slot shield end upper lower deck
            era-1..3 totem-0..4, and each character type, event type and invention by its name
    status  clock away bot crown lock eye chat log people ranking link hint help warning
    action  check close plus minus undo again arrow back play pause next previous fast
            sound mute settings copy leave
    large   TYPE-scene for each character and event type, building-ID, hand, wordmark,
            window-icon

Sound: `kit.sounds.play("turn" | "take" | "event" | "victory")`, `.volume` (0 to 1), `.muted`.

Widgets (`Button`, `Toggle`, `Choice`, `Slider`, `TextField`, `ListView`, `TextPanel`, and
`Hotspot` for what a screen draws itself) are made once and kept. Set `.rect` from the layout,
and `.enabled`, `.visible`, `.tip`, `.value` or `.label` at will; only the player's own changes
call back. A `Group` gives them the mouse, Tab, the arrows (by position), Enter and Space:
    group = Group(kit, [name, Button(kit, "Join", join, kind="primary")])
    if not group.handle(event): ...     the screen's own shortcuts
    if group.dirty: ...                 draw the screen, then `group.draw(surface)`
`group.attended` is the widget pointed at or focused, for previews. A `Dialog` is a group that
takes all input; `draw_tooltip` and `draw_banner` only draw. Events' `pos` must be in the
surface's pixels. `Label`, `Panel` and `Picture` join a group only to be looked at.
"""

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.cards import CARD_SIZE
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
from mesos.frontends.gui.kit.widgets.controls import Button, Choice, Slider, Toggle
from mesos.frontends.gui.kit.widgets.dialog import Dialog
from mesos.frontends.gui.kit.widgets.field import TextField
from mesos.frontends.gui.kit.widgets.group import Group
from mesos.frontends.gui.kit.widgets.notices import beside, draw_banner, draw_tooltip
from mesos.frontends.gui.kit.widgets.scrolling import ListView, TextPanel, clipped
from mesos.frontends.gui.kit.widgets.static import Label, Panel, Picture, QrCode
from mesos.frontends.gui.kit.widgets.widget import Hotspot, Widget, line_up

__all__ = [
    "CARD_SIZE",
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
    "Panel",
    "Part",
    "Parts",
    "Picture",
    "QrCode",
    "Slider",
    "Span",
    "Style",
    "Styled",
    "TextField",
    "TextPanel",
    "Toggle",
    "Widget",
    "beside",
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
