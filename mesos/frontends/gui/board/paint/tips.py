"""What the board says of the card or tile that the player points at."""

from collections.abc import Sequence
from itertools import product

from pygame import Rect, Surface

from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.kit import Kit, Parts, Span, Styled, on_lines, theme
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message
from mesos.presentation.views.board import Preview
from mesos.rules import EVENTS, TILES

_FADED_INK = "#6b5138"
_NARROWEST_WITH_PICTURE = 600
_SHAPES = ((15, 330), (15, 450), (14, 560), (13, 700), (12, 900))
"""Sizes of type and widths of line, to try in turn until the words are low enough."""


def tip_words(move: str, preview: Preview, refusal: Message | None) -> Parts:
    """A title, what it does, its preview, and why it cannot be chosen."""
    mark = Span("" if move in EVENTS else "•\N{NO-BREAK SPACE}", _FADED_INK)
    return on_lines(
        (Styled(preview.title, weight="Black"), "   ", Styled(preview.facts, _FADED_INK)),
        preview.text,
        *((mark, line) for line in preview.lines),
        (Styled(refusal, theme.BAD_INK, "Bold"),) if refusal else "",
    )


def draw_tip(
    kit: Kit,
    surface: Surface,
    scene: Scene,
    move: str,
    words: Parts,
    rooms: Sequence[Rect],
    avoid: Rect,
) -> None:
    """A large picture beside the words, in the first room that holds them, and clear of `avoid`."""
    pad = kit.px(12)
    if move in TILES:
        picture = kit.pieces.tile(move, (kit.px(94), kit.px(110)))
    elif move in scene.position.upper + scene.position.lower:
        picture = card_face(kit, scene, move, (kit.px(135), kit.px(189)))
    else:
        picture = kit.cards.face(move, (kit.px(135), kit.px(189)))
    if rooms[0].width < kit.px(_NARROWEST_WITH_PICTURE):
        picture = Surface((0, 0))
    indent = picture.width + pad if picture.width else 0
    for room, (size, width) in product(rooms, _SHAPES):
        width = min(kit.px(width), room.width - indent - 2 * pad)
        text = kit.text.paragraph(words, kit.style(size, theme.INK), width)
        if text.height + 2 * pad <= room.height:
            break
    place = Rect(0, 0, indent + text.width + 2 * pad, max(picture.height, text.height) + 2 * pad)
    place.topright = room.topright
    if place.colliderect(avoid):
        place.topleft = room.topleft
    place.clamp_ip(surface.get_rect())
    kit.shadow(surface, place, 10)
    kit.panel(surface, place, "hide")
    surface.blit(picture, (place.x + pad, place.y + pad))
    surface.blit(text, (place.x + pad + indent, place.y + pad - kit.px(2)))
