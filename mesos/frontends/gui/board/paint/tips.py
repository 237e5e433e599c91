"""What the board says of the card or tile that the player points at."""

from pygame import Rect, Surface

from mesos.frontends.gui.board.paint.table import piece_face
from mesos.frontends.gui.kit import Kit, Parts, Span, Styled, on_lines, theme
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message
from mesos.presentation.views.board import Preview
from mesos.rules import EVENTS, TILES

_FADED_INK = "#6b5138"
_NARROWEST_WITH_PICTURE = 600
_TRIBE_TITLE = 28
"""The height of a tribe's first line, whose totals a tip leaves in sight."""
_SHAPES = ((15, 330), (15, 450), (14, 560), (13, 700), (12, 900))
"""Sizes of type and widths of line, to try in turn until the words are low enough."""


def tip_words(move: str, preview: Preview, refusal: Message | None) -> Parts:
    """A title, what it does, its preview, and why it cannot be chosen."""
    mark = Span("" if move in EVENTS else "•\N{NO-BREAK SPACE}", _FADED_INK)
    return on_lines(
        (Styled(preview.title, weight="Black"), "   ", Styled(preview.facts, _FADED_INK)),
        preview.text,
        *((mark, line) for line in preview.lines),
        refusal and Styled(refusal, theme.BAD_INK, "Bold"),
    )


def draw_tip(
    kit: Kit, surface: Surface, scene: Scene, move: str, words: Parts, room: Rect, avoid: Rect
) -> None:
    """A large picture beside the words, in a lower corner of `room` that is clear of `avoid`."""
    pad = kit.px(12)
    shape = (kit.px(94), kit.px(110)) if move in TILES else (kit.px(135), kit.px(189))
    picture = piece_face(kit, scene, move, shape)
    if room.width < kit.px(_NARROWEST_WITH_PICTURE):
        picture = Surface((0, 0))
    indent = picture.width + pad if picture.width else 0
    for size, widest in _SHAPES:
        style = kit.style(size, theme.INK)
        width, height = kit.text.extent(
            words, style, min(kit.px(widest), room.width - indent - 2 * pad)
        )
        if height + 2 * pad <= room.height - kit.px(_TRIBE_TITLE):
            break
    place = Rect(0, 0, indent + width + 2 * pad, max(picture.height, height) + 2 * pad)
    place.bottomright = room.bottomright
    if place.colliderect(avoid):
        place.bottomleft = room.bottomleft
    place.clamp_ip(surface.get_rect())
    kit.panel(surface, place, "hide")
    surface.blit(picture, (place.x + pad, place.y + pad))
    text = Rect(place.x + pad + indent, place.y + pad - kit.px(2), width, height)
    kit.text.draw_wrapped(surface, words, style, text)
