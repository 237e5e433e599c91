"""Actions as buttons and forms. Any action can be drawn; a few have an icon or a key besides."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.fragments import Fragments, RememberedMacros, remembering
from mesos.frontends.web.pages.pieces import joined
from mesos.frontends.web.pages.templates import macros
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.actions.model import Action
from mesos.presentation.presenter import Presenter
from mesos.presentation.views.screen import ChatLine
from mesos.protocol.errors import Refusal

_CHAT_LINES = 40
_REMEMBERED = 1024
_ICONS = {"confirm": "check", "undo": "undo", "cancel": "close", "hint": "hint"}
_KEYS = {
    "confirm": "enter",
    "follow": "enter",
    "undo": "u backspace",
    "pass": "p",
    "hint": "h",
    "back": "escape",
    "step": "arrowright",
    "step-back": "arrowleft",
}


@lru_cache(16)
def _control_macros(writer: Writer) -> RememberedMacros:
    """Buttons are much the same at every table, so all tables share them."""
    return RememberedMacros(writer, "controls.html", remembering(_REMEMBERED))


def shown_chat(presenter: Presenter) -> Sequence[ChatLine]:
    return presenter.chat[-_CHAT_LINES:]


class Controls:
    """The actions of one screen, for its template."""

    def __init__(
        self,
        fragments: Fragments,
        presenter: Presenter,
        actions: Sequence[Action],
        address: Address,
    ) -> None:
        self._fragments = fragments
        self._macros = _control_macros(fragments.writer)
        self._presenter = presenter
        self._actions = actions
        self._address = address
        self._types = presenter.action_types_by_id

    @staticmethod
    def asked(presenter: Presenter, key: str) -> Action | None:
        """The action that a key names, if it is open and has something to ask."""
        try:
            action = presenter.find(*key.split(":", 1))
        except Refusal:
            return None
        return action if (action.question or action.fields) and not action.closed else None

    @property
    def question(self) -> Action | None:
        return self.asked(self._presenter, self._address.ask) if self._address.ask else None

    def group(self, name: str, *but: str) -> list[Action]:
        return [each for each in self._actions if each.group == name and each.id not in but]

    def get(self, id: str) -> Action | None:
        return next((action for action in self._actions if action.id == id), None)

    def on_topic(self, topic: str, group: str = "main") -> list[Action]:
        """A group's actions that are about one subject, such as making moves."""
        return [action for action in self.group(group) if self._types[action.id].topic == topic]

    def off_topic(self, topic: str) -> list[Action]:
        return [each for each in self.group("main", "back") if self._types[each.id].topic != topic]

    def button(self, action: Action, classes: str = "", explained: bool = False) -> Markup:
        """With `explained`, it shows its help or why it is closed."""
        if action.instant:
            return self._macros.instant(action)
        href = None
        if (action.question or action.fields) and not action.closed:
            href = self._address.opening("ask", ask=f"{action.id}:{action.argument}")
        icon, keys = _ICONS.get(action.id, action.icon), _KEYS.get(action.id)
        return self._macros.button(action, href, icon, keys, classes, explained)

    def form(self, action: Action) -> Markup:
        return self._macros.form(action, self._address)

    def download(self, match: int) -> Markup:
        return self._macros.download(self._address.root, match)

    def chat_box(self) -> Markup:
        say = self.get("say")
        return self._macros.chat_box(say, self._address) if say else Markup()

    def chat_lines(self) -> Markup:
        lines = shown_chat(self._presenter) if self.get("say") else ()
        draw = macros(self._fragments.writer, "controls.html").chat_line
        return joined(self._fragments.line(draw, line) for line in lines)
