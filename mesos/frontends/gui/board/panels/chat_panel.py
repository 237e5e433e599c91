"""The chat under the log, and who is muted."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from mesos.client.state.match_state import MatchState
from mesos.frontends.gui.board.layout import Layout, side_by_side, split_top
from mesos.frontends.gui.board.paint.rich_text import Parts, player
from mesos.frontends.gui.kit import Button, Span, TextField, TextPanel, Toggle, Widget, theme
from mesos.protocol.text import MAX_CHAT, nickname_key
from mesos.protocol.updates import Chat

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App

_LINES = 100
_MOST_TO_MUTE = 8


class ChatPanel:
    def __init__(self, app: "App", match: MatchState) -> None:
        self._app, self._match, self._model = app, match, app.client.model
        kit = app.kit
        self.lines = TextPanel(kit, size=13, follow=True)
        prompt = "Say something (T)" if match.seat is not None else "Talk to spectators (T)"
        self.field = TextField(kit, placeholder=prompt, limit=MAX_CHAT, on_submit=self._say)
        self.mute = Button(kit, "", self._ask_whom, icon="chat", tip="Mute players")
        self.widgets: list[Widget] = [] if app.solo else [self.lines, self.field, self.mute]
        self.update()

    def place(self, places: Layout) -> Rect:
        """Take the foot of the panel, more once someone speaks. Return the rest, for the log."""
        px, room = places.px, places.inset(places.chat_panel, 8, 7)
        if not self.widgets:
            return room
        log, entry = split_top(room, room.height - px(32), px(2))
        self.lines.visible = bool(self.lines.paragraphs)
        if self.lines.visible:
            log, self.lines.rect = split_top(log, log.height * 11 // 20, px(7))
        self.field.rect, self.mute.rect = side_by_side(entry, (7, 1), px(4))
        return log

    def update(self) -> None:
        self.lines.paragraphs = [self._line(chat) for chat in list(self._model.chat)[-_LINES:]]
        self.mute.icon = "mute" if self._model.all_muted or self._model.muted else "chat"

    def draw(self, surface: Surface) -> None:
        if self.widgets and self.lines.visible:
            px, rect = self._app.kit.px, self.lines.rect
            surface.fill(theme.EDGE, (rect.x, rect.y - px(4), rect.width, px(1)))

    def _line(self, chat: Chat) -> Parts:
        nicknames = self._match.position.nicknames
        if chat.nickname in nicknames and not chat.spectator:
            return *player(nicknames, nicknames.index(chat.nickname)), f": {chat.text}"
        return Span(chat.nickname, theme.DUST, "Bold"), f": {chat.text}"

    def _say(self, text: str) -> None:
        def keep_if_refused(went_through: bool) -> None:
            if not went_through and not self.field.value:
                self.field.value = text

        self.field.value = ""
        if text.strip():
            self._app.attempt(self._app.client.say(text)).addCallback(keep_if_refused)

    def _ask_whom(self) -> None:
        model, kit = self._model, self._app.kit
        talkers = [*self._match.position.nicknames, *(c.nickname for c in reversed(model.chat))]
        silent = (model.nickname, *self._match.bots)
        names = [name for name in dict.fromkeys(talkers) if name not in silent][:_MOST_TO_MUTE]

        def mute(nickname: str | None, muted: bool) -> None:
            model.mute(nickname, muted)
            for name, toggle in toggles.items():
                toggle.value = model.all_muted or nickname_key(name) in model.muted
                toggle.enabled = not model.all_muted
            self.update()

        toggles = {
            name: Toggle(kit, name, nickname_key(name) in model.muted, partial(mute, name))
            for name in names
        }
        if model.all_muted:
            mute(None, True)
        everyone = Toggle(kit, "Everyone", model.all_muted, partial(mute, None))
        self._app.ask("Mute", "", {}, cancel="Done", fields=[everyone, *toggles.values()])
