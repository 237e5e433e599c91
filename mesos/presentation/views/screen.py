"""What all screens have, and the screens that have no more than that."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from attrs import frozen

from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, Player
from mesos.presentation.state import ScreenName, State

Tone = Literal["calm", "turn", "urgent", "trouble"]

_WAYS_BACK = ("back", "board", "tables", "leave", "disconnect")


class Offers:
    """The actions that a screen draws, sorted into its own and those of its rows."""

    def __init__(self, shown: Sequence[Action]) -> None:
        self.own = tuple(action for action in shown if action.group != "row")
        self._rows: dict[str, list[Action]] = {}
        for action in shown:
            if action.group == "row":
                self._rows.setdefault(action.argument, []).append(action)

    def for_row(self, argument: str | None) -> tuple[Action, ...]:
        return tuple(self._rows.get(argument or "", ()))

    def get(self, id: str) -> Action | None:
        return next((action for action in self.own if action.id == id), None)


@frozen(kw_only=True)
class Screen:
    name: ClassVar[ScreenName]
    title: Message
    actions: tuple[Action, ...]
    """All that is to be drawn, but for the actions of rows."""

    @property
    def way_back(self) -> Action | None:
        """The action that leads out of the screen with the least lost. Escape means this."""
        by_id = {action.id: action for action in self.actions}
        return next((by_id[id] for id in _WAYS_BACK if id in by_id), None)


@frozen(kw_only=True)
class TitleView(Screen):
    name = "title"
    status: Message | None
    """What is under way, such as connecting."""


@frozen(kw_only=True)
class SettingsView(Screen):
    """Each setting is one of its actions."""

    name = "settings"


@frozen(kw_only=True)
class GuideView(Screen):
    """Its text is in `words.game.guide`."""

    name = "guide"


@frozen
class Banner:
    """What must be seen on whatever screen is open."""

    text: Message
    tone: Tone
    actions: tuple[Action, ...] = ()


@frozen
class ChatLine:
    player: Player
    text: str
    spectator: bool
    mine: bool

    @property
    def nickname(self) -> str:
        return self.player.nickname


def seated(state: State) -> tuple[str, ...]:
    """The nicknames at the player's table, by seat. A lobby has no seats yet."""
    match = None if state.model.lobby else state.model.match
    return match.position.nicknames if match else ()


def speaker(state: State, nickname: str, spectator: bool) -> Player:
    """With their seat, and so their colour, if they have one."""
    seats = () if spectator else seated(state)
    return Player(nickname, seats.index(nickname) if nickname in seats else None)


def chat_lines(state: State) -> tuple[ChatLine, ...]:
    return tuple(
        ChatLine(
            speaker(state, line.nickname, line.spectator),
            line.text,
            line.spectator,
            line.nickname == state.model.nickname,
        )
        for line in state.model.chat
        if state.hears(line.nickname)
    )
