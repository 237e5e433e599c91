"""The strip over any screen that tells of a lost link, or of the player's turn."""

from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import Group, draw_banner, line_up
from mesos.frontends.gui.kit.widgets.notices import BannerKind
from mesos.frontends.gui.shell.action_widgets import ActionWidgets
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.views.screen import Banner, Tone

_KINDS: dict[Tone, BannerKind] = {
    "calm": "info",
    "turn": "good",
    "urgent": "error",
    "trouble": "warning",
}


class BannerStrip:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._kit = shell, shell.kit
        self._actions = ActionWidgets(shell)
        self.banner: Banner | None = None
        self.group = Group(shell.kit)
        self.rect = Rect()

    def update(self, rect: Rect) -> bool:
        """Return whether the picture changed."""
        before, self.banner = self.banner, self._shell.presenter.banner
        px, self.rect = self._kit.px, rect
        self.group.widgets = self._actions.of(self.banner.actions) if self.banner else ()
        line_up(self.group.widgets, rect.inflate(-px(16), px(34) - rect.height), px(6), "right")
        return before != self.banner or self.group.dirty

    def handle(self, event: Event) -> bool:
        """It takes the clicks that fall on it, and never keys."""
        if not (self.banner and hasattr(event, "pos")):
            return False
        return self.group.handle(event) or (
            hasattr(event, "button") and self.rect.collidepoint(event.pos)
        )

    def draw(self, surface: Surface) -> None:
        if banner := self.banner:
            left = min((each.rect.left for each in self.group.widgets), default=self.rect.right)
            kind, reserved = _KINDS[banner.tone], self.rect.right - left
            draw_banner(self._kit, surface, banner.text, self.rect, kind, reserved=reserved)
        self.group.draw(surface)
