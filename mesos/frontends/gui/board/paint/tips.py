"""What the board says of the card or tile that the player points at."""

from pygame import Rect, Surface

from mesos.frontends.gui.board.paint.rich_text import Parts, illustrated
from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.kit import Kit, Span, beside, theme, totem_icon
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.cards import card_facts, card_label
from mesos.presentation.words.foresight import (
    card_preview_lines,
    forecast_lines,
    tile_preview_lines,
)
from mesos.rules import EVENTS, TILES
from mesos.rules.wording import card_text, tile_text

_FADED_INK = "#6b5138"


def tip_words(scene: Scene, move: str, refusal: str | None) -> Parts:
    """A title, what it does, its preview, and why it cannot be chosen."""
    if move in TILES:
        title, facts, text = f"Tile {move}", "Offer tile", tile_text(move)
        preview = [] if scene.beat else tile_preview_lines(scene.position, scene.seat, move)
    else:
        title, facts, text = card_label(move), card_facts(move), card_text(move)
        if forecast := scene.outlook().get(move):
            preview = forecast_lines(scene.position, forecast)
        elif scene.beat:
            preview = []
        else:
            preview = card_preview_lines(scene.planned, scene.seat, move)
    words: Parts = (Span(title, weight="Black"), "\n", Span(facts, _FADED_INK), "\n", text)
    marks: Parts = (Span("•\N{NO-BREAK SPACE}", _FADED_INK),) * len(preview)
    if move in EVENTS:
        marks = ("", *map(totem_icon, scene.position.seats))
    for mark, line in zip(marks, preview, strict=False):
        words += ("\n", mark, *illustrated(line, on_hide=True))
    if refusal and refusal not in preview:
        words += ("\n", Span(refusal, theme.BAD_INK, "Bold"))
    return words


def draw_tip(
    kit: Kit, surface: Surface, scene: Scene, move: str, words: Parts, at: Rect | None
) -> None:
    """A large picture beside the words, next to `at` or else in the corner."""
    pad, room = kit.px(14), surface.get_rect()
    if move in TILES:
        picture = kit.pieces.tile(move, (kit.px(94), kit.px(110)))
    elif move in scene.position.upper + scene.position.lower:
        picture = card_face(kit, scene, move, (kit.px(150), kit.px(210)))
    else:
        picture = kit.cards.face(move, (kit.px(150), kit.px(210)))
    text = kit.text.paragraph(words, kit.style(15, theme.INK), kit.px(320))
    size = (picture.width + text.width + 3 * pad, max(picture.height, text.height) + 2 * pad)
    if at is None:
        place = Rect((0, 0), size).move_to(bottomright=room.inflate(-pad, -pad).bottomright)
    elif move in TILES:
        # Both rows stay in sight, since they are what a tile is chosen for.
        place = Rect((0, 0), size).move_to(midbottom=(at.centerx, room.bottom))
        place.top = min(place.top, at.bottom + kit.px(160))
        place.clamp_ip(room.inflate(-pad, -pad))
    else:
        place = beside(at, size, room, kit.px(10))
    kit.shadow(surface, place, 10)
    kit.panel(surface, place, "hide")
    surface.blit(picture, (place.x + pad, place.y + pad))
    surface.blit(text, (place.x + picture.width + 2 * pad, place.y + pad - kit.px(2)))
