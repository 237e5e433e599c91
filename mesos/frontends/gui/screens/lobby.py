"""A table before its match: who sits there, its terms, the invitation and the chat."""

from pygame import Rect

from mesos.frontends.gui.kit import Icon, Kit, Label, Panel, Picture, Styled, on_lines, theme
from mesos.frontends.gui.kit.widgets.containers import Container, Grid, Row
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.invitation import InvitationCard
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.action_widgets import ActionWidgets, in_group
from mesos.frontends.gui.shell.chat import Chat
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.message import Message
from mesos.presentation.views.tables import LobbySeat, LobbyView

_PORTRAITS = ("hunter", "shaman", "artist", "gatherer", "builder")
_MARKS = {"host": "crown", "bot": "bot"}


class SeatCard(Container):
    def __init__(self, kit: Kit, portrait: str) -> None:
        super().__init__(kit)
        self._portrait = f"{portrait}-scene"
        self._panel, self._picture = Panel(kit), Picture(kit, "hand")
        self._name, self._role = Label(kit, size=21, weight="Bold"), Label(kit, size=15)
        self._buttons = Row(kit, "right")
        self.widgets = [self._panel, self._picture, self._name, self._role, self._buttons]

    def show(self, seat: LobbySeat, actions: ActionWidgets) -> None:
        taken = seat.kind != "free"
        self._panel.kind = "hide" if taken else "well"
        self._picture.name = self._portrait if taken else "hand"
        self._picture.colour = theme.INK if taken else theme.STONE
        self._name.colour = self._role.colour = theme.INK if taken else theme.DUST
        mark = "away" if seat.away else _MARKS.get(seat.kind)
        self._name.content = seat.name
        self._role.content = (Icon(mark), " ", seat.role) if mark else seat.role
        self._buttons.widgets = actions.of(seat.actions)

    def arrange(self) -> None:
        px, rect = self.kit.px, self.rect
        self._panel.rect = rect
        self._picture.rect = Rect(rect.x + px(12), rect.y + px(5), px(80), rect.height - px(10))
        self._name.rect = Rect(rect.x + px(104), rect.centery - px(27), px(400), px(30))
        self._role.rect = Rect(rect.x + px(104), rect.centery + px(3), px(400), px(22))
        self._buttons.rect = Rect(rect.right - px(164), rect.centery - px(18), px(150), px(36))


class LobbyScreen(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit = self.kit
        self._cards = [SeatCard(kit, portrait) for portrait in _PORTRAITS]
        self._seats = Grid(kit, tallest=92, most_rows=len(_PORTRAITS))
        self._terms = Label(kit, size=16, colour=theme.DUST)
        self._status = Label(kit, size=18, colour=theme.OCHRE, weight="Semibold")
        self._buttons, self._start = Row(kit), Grid(kit, tallest=52, most_rows=1)
        self.invitation, self._inviting = InvitationCard(shell), False
        self.chat = Chat(shell, size=16)
        self.parts |= {
            "terms": self._terms,
            "seats": self._seats,
            "status": self._status,
            "buttons": self._buttons,
            "start": self._start,
            "invitation": self.invitation,
            "chat": self.chat,
        }

    def arrange(self) -> layouts.Layout:
        return layouts.lobby(self._inviting, link=self.invitation.qr.visible)

    def notice(self, text: Message) -> None:
        self.chat.add_notice(text)

    def refresh(self) -> None:
        view = self.presenter.home
        assert isinstance(view, LobbyView)
        actions = self.show_header(view)
        settings, *meaning = view.terms
        terms = Styled(settings, theme.CHALK, "Bold"), on_lines(*meaning, between=" ")
        self._terms.content = on_lines(*terms)
        for card, seat in zip(self._cards, view.seats, strict=False):
            card.show(seat, self.actions)
        self._seats.widgets = self._cards[: len(view.seats)]
        self._status.content = view.status
        main = in_group(actions, "main")
        foremost = [action for action in main if action.style == "primary"][-1:]
        self._start.widgets = self.actions.of(foremost)
        self._buttons.widgets = self.actions.of(each for each in main if each not in foremost)
        self._inviting = view.invitation is not None
        if view.invitation:
            self.invitation.show(view.invitation)
        self.chat.show(actions)
