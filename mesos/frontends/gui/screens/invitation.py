"""What to send to friends: a link, its QR code, and the table's code."""

from pygame import Rect

from mesos.frontends.gui.kit import Button, Label, Panel, QrCode, Span, line_up, on_lines, theme
from mesos.frontends.gui.kit.widgets.containers import Container
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.invitation import Invitation
from mesos.presentation.message import Message, msg


class InvitationCard(Container):
    def __init__(self, shell: Shell) -> None:
        kit = shell.kit
        super().__init__(kit)
        self._panel, self.qr = Panel(kit, "hide"), QrCode(kit)
        self._title = Label(kit, "", 22, theme.INK, "Bold")
        self.link = Label(kit, "", 16, theme.RED, "Bold")
        self._lines = Label(kit, "", 15, theme.INK, top=True)
        self._copied = ""
        self._copy = Button(kit, "", lambda: shell.copy(self._copied), icon="copy")
        self.widgets = [self._panel, self.qr, self._title, self.link, self._copy, self._lines]

    def show(self, invitation: Invitation, title: Message | None = None) -> None:
        code, url = invitation.code, invitation.url
        with_code = (msg("Table code"), "  ", Span(code or "", weight="Black"))
        self._title.content = title or (with_code if code else msg("Invite friends"))
        self.qr.modules, self.qr.visible = invitation.qr, bool(url)
        self.link.content, self._copied = url or "", url or code or ""
        self._copy.label = msg("Copy the link") if url else msg("Copy")
        self._lines.content = on_lines(*invitation.lines, between=" ")

    def arrange(self) -> None:
        px, self._panel.rect = self.kit.px, self.rect
        words = self.rect.inflate(-px(32), -px(22))
        if self.qr.visible:
            side = min(words.height, words.width * 3 // 8)
            self.qr.rect = Rect(0, 0, side, side).move_to(topright=words.topright)
            words.width -= side + px(12)
        self._title.rect = words.move_to(height=px(32))
        self.link.rect = Rect(words.x, words.y + px(32), words.width, px(40 * self.qr.visible))
        self.link.visible = self.qr.visible
        foot = Rect(words.x, words.bottom - px(32), words.width, px(32))
        line_up([self._copy], foot, 0)
        top = self.link.rect.bottom
        self._lines.rect = Rect(words.x, top, words.width, foot.top - top - px(2))
