"""Words that appear over a screen: tooltips and banners."""

from typing import Literal

from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.theme import Size

BannerKind = Literal["info", "good", "warning", "error"]

_BANNERS = {
    "info": ("#27465a", "hint"),
    "good": ("#3b5524", "check"),
    "warning": ("#7a4d0e", "warning"),
    "error": ("#822a17", "warning"),
}


def beside(anchor: Rect, size: Size, room: Rect, gap: int) -> Rect:
    """A place below `anchor`, or else above or to one side, that is inside `room`."""
    box = Rect((0, 0), size)
    places = [
        box.move_to(midtop=(anchor.centerx, anchor.bottom + gap)),
        box.move_to(midbottom=(anchor.centerx, anchor.top - gap)),
        box.move_to(midleft=(anchor.right + gap, anchor.centery)),
        box.move_to(midright=(anchor.left - gap, anchor.centery)),
    ]
    if anchor.right <= room.left:
        places = places[2:]
    inside = [place.clamp(room.inflate(-gap, -gap)) for place in places]
    return next((place for place in inside if not place.colliderect(anchor)), inside[0])


def draw_tooltip(
    kit: Kit, surface: Surface, content: Content, anchor: Rect, room: Rect | None = None
) -> None:
    """Ink on hide, next to `anchor`. It stays inside any `room`."""
    pad, style = kit.px(12), kit.style(15, theme.INK)
    room = room or surface.get_rect()
    widest = min(kit.px(340), room.width - 3 * pad)
    words = Rect((0, 0), kit.text.extent(content, style, widest))
    size = words.inflate(2 * pad, 2 * pad - kit.px(4)).size
    place = beside(anchor, size, room, kit.px(8))
    kit.panel(surface, place, "hide")
    kit.text.draw_wrapped(surface, content, style, words.move_to(center=place.center))


def draw_banner(
    kit: Kit,
    surface: Surface,
    content: Content,
    rect: Rect,
    kind: BannerKind = "info",
    *,
    reserved: int = 0,
) -> None:
    """A strip with an icon and as many lines as fit, leaving `reserved` pixels on the right."""
    fill, icon = _BANNERS[kind]
    kit.shadow(surface, rect)
    kit.plate(surface, rect, fill, theme.mix(fill, theme.CHALK, 0.4), grained=True)
    side, pad = kit.px(20), kit.px(12)
    kit.art.draw(surface, icon, Rect(rect.x + pad, rect.y, side, rect.height))
    words = rect.move(side + 2 * pad, 0).move_to(width=rect.width - side - 3 * pad - reserved)
    kit.text.draw_wrapped(surface, content, kit.style(weight="Semibold"), words)
