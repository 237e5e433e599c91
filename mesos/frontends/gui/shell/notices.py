"""Short notices, which appear over any screen and go by themselves."""

from attrs import frozen
from pygame import Rect, Surface

from mesos.frontends.gui.kit import Kit, draw_banner
from mesos.frontends.gui.kit.widgets.notices import BannerKind
from mesos.presentation.message import Message

MOST_TOASTS = 3
_MOST_LINES = 6


@frozen
class Toast:
    text: Message
    kind: BannerKind
    until: float


class Toasts:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self.shown: list[Toast] = []

    def add(self, text: Message, kind: BannerKind, now: float) -> None:
        others = [toast for toast in self.shown if toast.text != text]
        reading_time = min(10, 2.5 + len(self._kit.plain(text)) / 20)
        self.shown = [*others, Toast(text, kind, now + reading_time)][-MOST_TOASTS:]

    def drop(self, kind: BannerKind) -> None:
        self.shown = [toast for toast in self.shown if toast.kind != kind]

    def expire(self, now: float) -> bool:
        """Return whether any went."""
        before, self.shown = self.shown, [toast for toast in self.shown if toast.until > now]
        return before != self.shown

    def draw(self, surface: Surface, room: Rect) -> None:
        """Up from the foot of `room`."""
        kit, px, bottom = self._kit, self._kit.px, room.bottom
        style = kit.style(weight="Semibold")
        for toast in reversed(self.shown):
            width, height = kit.text.extent(toast.text, style, room.width - px(64))
            size = width + px(64), min(height, _MOST_LINES * style.line_height) + px(18)
            place = Rect((0, 0), size).move_to(midbottom=(room.centerx, bottom))
            draw_banner(kit, surface, toast.text, place.clamp(kit.window), toast.kind)
            bottom = place.top - px(6)
