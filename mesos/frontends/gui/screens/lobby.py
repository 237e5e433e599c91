"""A table before its match: who sits there, the host's controls, and chat."""

from collections import deque
from functools import partial

from mesos.client.interfaces import Topic
from mesos.client.state.model import LOG_LENGTH
from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Content,
    Icon,
    Label,
    Panel,
    Picture,
    Span,
    TextField,
    TextPanel,
    Toggle,
    Widget,
    theme,
)
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.forms import TableSettingsScreen
from mesos.frontends.gui.screens.menu import LEVEL_NAMES, Menu, ignore
from mesos.presentation.words.events import Entry
from mesos.presentation.words.tables import lobby_status, may_start, settings_text
from mesos.protocol.text import MAX_CHAT, nickname_key
from mesos.protocol.updates import Lobby
from mesos.rules.cards import MAX_PLAYERS

_PORTRAITS = ("hunter", "shaman", "artist", "gatherer", "builder")


class Seat:
    """The widgets of one row."""

    def __init__(self, screen: "LobbyScreen", index: int) -> None:
        kit = screen.kit
        self.panel = Panel(kit)
        self.picture = Picture(kit, "hand")
        self.name = Label(kit, size=22, weight="Bold")
        self.role = Label(kit, size=15)
        self.mute = Button(kit, "", partial(screen.toggle_mute, index))
        self.action = Button(kit, "", partial(screen.fill_or_free, index))
        screen.parts |= {f"seat{index}_{name}": part for name, part in vars(self).items()}
        self._portrait = f"{_PORTRAITS[index]}-scene"

    def show(self, lobby: Lobby, member: str | None, me: str, muted: bool) -> None:
        hosting = lobby.host == me and not lobby.quick
        self.panel.kind = "hide" if member else "well"
        self.picture.name = self._portrait if member else "hand"
        self.picture.colour = theme.INK if member else theme.STONE
        self.name.content = member or "Free seat"
        self.name.colour = self.role.colour = theme.INK if member else theme.DUST
        self.role.content = _role(lobby, member, me) if member else "Waiting for a player"
        self.mute.visible = member is not None and member != me and member not in lobby.bots
        self.mute.icon, self.mute.kind = ("mute", "danger") if muted else ("chat", "normal")
        self.mute.tip = f"{'Hear' if muted else 'Mute'} {member}"
        self.action.visible = hosting and member != me
        self.action.label = "Remove" if member else "Add bot"


def _role(lobby: Lobby, member: str, me: str) -> Content:
    if member in lobby.bots:
        return (Icon("bot"), f" {LEVEL_NAMES[lobby.bots[member]]} bot")
    if member == lobby.host and not lobby.quick:
        return (Icon("crown"), " You, the host" if member == me else " Host")
    return "You" if member == me else "Player"


class LobbyScreen(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        kit, client = self.kit, self.client
        assert self.model.lobby
        self._lobby = self.model.lobby
        self._lines: deque[Content] = deque(maxlen=LOG_LENGTH)
        self._seats = [Seat(self, index) for index in range(MAX_PLAYERS)]
        self.back.label, self.back.icon = "Leave", "leave"
        self.chat = TextPanel(kit, size=16, follow=True, empty="Nobody has spoken yet.")
        self.say = TextField(kit, placeholder="Say something", limit=MAX_CHAT, on_submit=self._say)
        self._terms = Label(kit, size=17)
        self._status = Label(kit, size=18, colour=theme.OCHRE, weight="Semibold")
        self._code = Label(kit, "", 46, theme.INK, "Black")
        self._code_note = Label(kit, "", 15, theme.INK)
        self._level = Choice(kit, LEVEL_NAMES, client.preferences.current.practice_level, ignore)
        self._fill = Button(kit, "Fill with bots", self._fill_with_bots, icon="bot")
        self._start = Button(
            kit, "Start", lambda: app.attempt(client.start()), kind="primary", icon="play"
        )
        self._mute_all = Toggle(kit, "Mute all", False, partial(self.model.mute, None))
        self.parts |= {
            "terms": self._terms,
            "configure": Button(kit, "Change", self._configure, icon="settings"),
            "status": self._status,
            "level": self._level,
            "fill": self._fill,
            "start": self._start,
            "code_panel": Panel(kit, "hide"),
            "code_label": Label(kit, "Table code", 15, theme.INK, "Bold"),
            "code": self._code,
            "copy": Button(kit, "Copy", lambda: self.copy(self._lobby.lobby), icon="copy"),
            "code_note": self._code_note,
            "chat_heading": self.section((Icon("chat"), " Chat")),
            "mute_all": self._mute_all,
            "chat": self.chat,
            "say": self.say,
        }

    def arrange(self) -> layouts.Layout:
        return layouts.lobby(self._lobby.settings.players)

    def first_focus(self) -> Widget:
        return next(part for part in (self._start, self._fill, self.say) if part.usable)

    def leave(self) -> None:
        self.app.attempt(self.client.leave())

    def changed(self, topic: Topic) -> None:
        self._lobby = self.model.lobby or self._lobby

    def logged(self, entry: Entry) -> None:
        if entry.kind == "chat":
            said = self.model.chat[-1]
            self._lines.append((Span(f"{said.nickname}: ", theme.OCHRE, "Bold"), said.text))
        elif entry.kind == "notice" and self.model.lobby is self._lobby:
            # Not a coming or going, so it may be the last word before this screen closes.
            self.app.toast(entry.text)
        elif entry.kind == "notice":
            self._lines.append((Span(entry.text, theme.DUST),))
        self.chat.paragraphs = self._lines

    def refresh(self) -> None:
        lobby, model, me = self._lobby, self.model, self.model.nickname
        hosting = lobby.host == me and not lobby.quick
        free = len(lobby.members) < lobby.settings.players
        self.heading.content = "Quick match" if lobby.quick else f"{lobby.host}'s table"
        self.subheading.content = f"{len(lobby.members)} of {lobby.settings.players} seats taken"
        lock = Icon("lock" if lobby.settings.private else "people")
        self._terms.content = (lock, f"  {settings_text(lobby.settings)}")
        self._status.content = lobby_status(lobby, me)
        invitation = self.client.invitation
        self._code.content = lobby.lobby
        self._code_note.content = (
            invitation[0] if invitation else "Friends on this server can join with it."
        )
        self.parts["configure"].visible = hosting
        self._level.visible = self._fill.visible = hosting or lobby.bots_offered
        self._level.enabled = self._fill.enabled = free
        self._fill.kind = "primary" if lobby.quick else "normal"
        self._start.visible = not lobby.quick
        self._start.enabled = may_start(lobby, me)
        self._mute_all.value = model.all_muted
        for index, seat in enumerate(self._seats):
            member = self._member(index)
            seat.show(lobby, member, me, nickname_key(member or "") in model.muted)
            seat.mute.enabled = not model.all_muted

    def toggle_mute(self, index: int) -> None:
        if member := self._member(index):
            self.model.mute(member, nickname_key(member) not in self.model.muted)

    def fill_or_free(self, index: int) -> None:
        member = self._member(index)
        if member is None:
            self.app.attempt(self.client.add_bot(self._level.value))
        elif member in self._lobby.bots:
            self._remove(member)
        else:
            self.app.ask(
                "Remove this player?",
                f"{member} will be sent back to the list of tables.",
                {"Remove": partial(self._remove, member)},
                kind="danger",
            )

    def _member(self, index: int) -> str | None:
        return self._lobby.members[index] if index < len(self._lobby.members) else None

    def _remove(self, member: str) -> None:
        self.app.attempt(self.client.remove(member))

    def _fill_with_bots(self) -> None:
        self.app.attempt(self.client.fill_with_bots(self._level.value))

    def _configure(self) -> None:
        terms, apply = self._lobby.settings, self.client.configure
        self.app.push(TableSettingsScreen(self.app, "Table settings", "Apply", terms, apply))

    def _say(self, text: str) -> None:
        def give_back(sent: bool) -> None:
            if not sent and not self.say.value:
                self.say.value = text

        if text.strip():
            self.say.value = ""
            self.app.attempt(self.client.say(text)).addCallback(give_back)
