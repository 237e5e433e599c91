"""What appears over any screen: toasts, and the banner for a lost connection."""

from collections.abc import Callable

from attrs import frozen
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import Button, Group, Kit, draw_banner
from mesos.frontends.gui.kit.widgets.notices import BannerKind

MOST_TOASTS = 3
_TOP = 56
_WIDEST = 720


@frozen
class Toast:
    text: str
    kind: BannerKind
    until: float


class Overlays:
    def __init__(self, kit: Kit, retry: Callable[[], object], leave: Callable[[], object]) -> None:
        self._kit = kit
        self.toasts: list[Toast] = []
        self.banner = ""
        self.group = Group(kit)
        self._buttons = [Button(kit, "Retry now (F5)", retry), Button(kit, "Leave", leave)]

    def toast(self, text: str, kind: BannerKind, now: float) -> None:
        others = [toast for toast in self.toasts if toast.text != text]
        reading_time = min(10, 2.5 + len(text) / 20)
        self.toasts = [*others, Toast(text, kind, now + reading_time)][-MOST_TOASTS:]

    def handle(self, event: Event) -> bool:
        """The banner takes clicks on its buttons, and never keys."""
        return hasattr(event, "pos") and self.group.handle(event)

    def update(self, banner: str, now: float) -> bool:
        """Return whether the picture changed."""
        before = (self.banner, self.toasts)
        self.banner = banner
        self.toasts = [toast for toast in self.toasts if toast.until > now]
        self.group.widgets = self._buttons if banner else ()
        return before != (self.banner, self.toasts) or self.group.dirty

    def draw(self, surface: Surface) -> None:
        kit, px = self._kit, self._kit.px
        top = px(_TOP)
        if self.banner:
            strip = Rect(0, 0, px(860), px(52)).move_to(midtop=(kit.window.centerx, top))
            retry, leave = self._buttons
            leave.rect = Rect(strip.right - px(90), strip.y + px(9), px(80), px(34))
            retry.rect = Rect(leave.rect.x - px(138), leave.rect.y, px(130), px(34))
            draw_banner(kit, surface, self.banner, strip, "warning", reserved=px(228))
            top = strip.bottom + px(8)
        self.group.draw(surface)
        style = kit.style(weight="Semibold")
        for toast in self.toasts:
            words = kit.text.paragraph(toast.text, style, px(_WIDEST))
            size = (words.width + px(64), min(words.height, 4 * style.line_height) + px(18))
            place = Rect((0, 0), size).move_to(midtop=(kit.window.centerx, top))
            draw_banner(kit, surface, toast.text, place, toast.kind)
            top = place.bottom + px(8)
