"""A table's chat, as the lobby, the board and the results show it."""

from collections.abc import Sequence

from pygame import Rect

from mesos.frontends.gui.kit import Content, Span, Styled, TextPanel, Widget, line_up, theme
from mesos.frontends.gui.kit.widgets.containers import Container
from mesos.frontends.gui.shell.action_widgets import ActionWidgets, in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, msg
from mesos.presentation.views.screen import ChatLine

_MOST_LINES = 100


def _line(line: ChatLine) -> Content:
    seated = line.player.seat is not None
    name = line.player if seated else Span(line.nickname, theme.OCHRE, "Bold")
    return name, f": {line.text}"


class Chat(Container):
    """What was said, and under it the field and the chat's other actions."""

    def __init__(self, shell: Shell, size: float, prompt: Message | None = None) -> None:
        super().__init__(shell.kit)
        self._shell, self._prompt = shell, prompt
        self._actions = ActionWidgets(shell)
        self._buttons: list[Widget] = []
        self._told: object = None
        self._notices: list[tuple[int, Message]] = []
        """Each with the number of lines said before it."""
        self.entry_height = size * 2.5
        self.lines = TextPanel(self.kit, size, empty=msg("Nobody has spoken yet."))

    def show(self, actions: Sequence[Action]) -> bool:
        """Follow a screen's actions. Return whether it has a chat."""
        presenter, field = self._shell.presenter, self._shell.chat_field
        actions = in_group(actions, "chat")
        say = next((action for action in actions if action.id == "say"), None)
        self._buttons = self._actions.of([each for each in actions if each is not say], icons=True)
        self.widgets = [self.lines, field, *self._buttons] if say else []
        if say:
            field.placeholder = self._prompt or say.fields[0].label
        if field.value != presenter.draft:
            field.value = presenter.draft
        if (presenter.chat, len(self._notices)) != self._told:
            self._told = presenter.chat, len(self._notices)
            lines = [_line(line) for line in presenter.chat]
            for index, text in reversed(self._notices):
                lines.insert(index, Styled(text, theme.DUST))
            self.lines.paragraphs = lines[-_MOST_LINES:]
        return say is not None

    def add_notice(self, text: Message) -> None:
        self._notices.append((len(self._shell.presenter.chat), text))

    def arrange(self) -> None:
        px, rect = self.kit.px, self.rect
        entry = Rect(0, 0, rect.width, px(self.entry_height)).move_to(bottomleft=rect.bottomleft)
        line_up(self._buttons, entry, px(4), "right")
        right = self._buttons[0].rect.left - px(4) if self._buttons else entry.right
        self._shell.chat_field.rect = entry.move_to(width=right - entry.left)
        self.lines.rect = rect.move_to(height=max(0, rect.height - entry.height - px(4)))
        self.lines.visible = self.lines.rect.height > 0
