"""The explicit list of actions, and the one way to perform any of them."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from mesos.presentation.actions import (
    chat,
    devices,
    lobby,
    match,
    moves,
    practice,
    rankings,
    replay,
    review,
    settings,
    tables,
)
from mesos.presentation.actions.model import Action, ActionType, Request
from mesos.presentation.message import Message, msg
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol.errors import Code
from mesos.protocol.text import printable

STANDARD: tuple[ActionType, ...] = (
    *match.ACTIONS,
    *review.ACTIONS,
    *moves.ACTIONS,
    *tables.ACTIONS,
    *practice.ACTIONS,
    *lobby.ACTIONS,
    *replay.ACTIONS,
    *chat.ACTIONS,
    *rankings.ACTIONS,
    *settings.ACTIONS,
    *devices.ACTIONS,
)
"""In the order in which a screen shows them."""


class Registry:
    def __init__(self, state: State, types: Iterable[ActionType]) -> None:
        self._state = state
        self.types = {each.id: each for each in types}
        self._drawn_on: dict[ScreenName, list[ActionType]] = {}

    def offered_on(self, screen: ScreenName) -> list[Action]:
        return [
            action if kind.is_drawn_on(screen) else evolve(action, shown=False)
            for kind in self.types.values()
            if screen in kind.screens
            for action in kind.offer(self._state, screen)
        ]

    def drawn_on(self, screen: ScreenName) -> list[Action]:
        if screen not in self._drawn_on:
            self._drawn_on[screen] = [k for k in self.types.values() if k.is_drawn_on(screen)]
        return [
            action
            for kind in self._drawn_on[screen]
            for action in kind.offer(self._state, screen)
            if action.shown
        ]

    def find(self, id: str, argument: str = "") -> Action:
        """The action of the open page or of the screen beneath it. Raises `Problem`."""
        state, kind = self._state, self.types.get(id)
        if kind is None:
            raise Problem(
                msg("There is no action “{id}”.", id=printable(id[:30])), Code.UNKNOWN_TYPE
            )
        screens = [
            s for s in dict.fromkeys([state.screen_name, state.home_name]) if s in kind.screens
        ]
        offered = [action for screen in screens for action in kind.offer(state, screen)]
        bound = [action for action in offered if action.argument == argument]
        unbound = [a for a in offered if not a.argument and (a.fields or a.typed_fields)]
        if not (bound or unbound):
            reason = msg("That is not on offer.") if offered else self._elsewhere(kind)
            raise Problem(reason, Code.WRONG_PHASE)
        return (bound or unbound)[0]

    async def perform(
        self, id: str, argument: str, values: Mapping[str, str], version: int | None
    ) -> None:
        state = self._state
        action, match = self.find(id, argument), state.model.live_match
        kind = self.types[id]
        if kind.versioned and version is not None and match and version != match.version:
            raise Problem(msg("The game has moved on. Look again."), Code.STALE_VERSION)
        if action.closed:
            raise Problem(action.closed)
        await kind.perform(state, _request(action, argument, values))

    def _elsewhere(self, kind: ActionType) -> Message:
        state = self._state
        if state.busy:
            return state.busy
        if state.model.place == "outside":
            return msg("Not connected to a server.")
        if kind.screens == ("lobby",):
            return msg("You are not waiting at a table.")
        if kind.screens == ("match",) and state.model.lobby:
            return msg("The match has not started yet.")
        if kind.screens == ("match",) and state.screen_name == "replay":
            return msg("This is a replay. To play from this move: from-here.")
        if kind.screens == ("match",):
            return msg("You are not playing a match.")
        if kind.screens == ("rankings",):
            return msg("No list is open.")
        if "lobby" in kind.screens and "tables" not in kind.screens:
            return msg("You are not at a table.")
        if "result" in kind.screens and "match" not in kind.screens and state.model.live_match:
            return msg("That cannot be done during a match.")
        return msg("That cannot be done now.")


def _request(action: Action, argument: str, values: Mapping[str, str]) -> Request:
    """An argument that the action does not name is the value of its first field."""
    fields = (*action.fields, *action.typed_fields)
    given = {field.name: values[field.name] for field in fields if field.name in values}
    if argument and not action.argument:
        given[fields[0].name] = argument
    checked = {field.name: field.accept(given.get(field.name, field.value)) for field in fields}
    first = checked[fields[0].name] if fields else ""
    return Request(action.argument or first, checked, frozenset(given))
