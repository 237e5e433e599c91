"""Games against bots, for which the title screen first starts a server."""

from collections.abc import Iterator

from attrs import evolve

from mesos.desktop.actions.nickname import nickname_field
from mesos.desktop.servers import Servers
from mesos.presentation.actions import practice
from mesos.presentation.actions.model import (
    HOMES,
    Action,
    ActionType,
    Request,
)
from mesos.presentation.actions.practice import play_solo, solo_fields
from mesos.presentation.actions.table_form import deal_field
from mesos.presentation.message import msg
from mesos.presentation.state import ScreenName, State
from mesos.presentation.views.welcome import WELCOME

_PRACTICE = {kind.id: kind for kind in practice.ACTIONS}


class SoloActions:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    def types(self) -> tuple[ActionType, ...]:
        title: tuple[ScreenName, ...] = ("title",)
        return (
            ActionType(
                "resume",
                msg("go on with your game against bots"),
                "other",
                title,
                self._offer_resume,
                self._resume,
            ),
            self._from_title(
                ActionType(
                    "play", msg("play against bots"), "other", (), self._offer_play, play_solo
                )
            ),
            *(self._from_title(_PRACTICE[id]) for id in ("guided", "no-guide", "daily", "deal")),
            self._with_own_server(_PRACTICE["from-here"]),
            evolve(_PRACTICE["record"], screens=HOMES, run=self._record),
        )

    def _offer_resume(self, state: State, screen: ScreenName) -> Iterator[Action]:
        action = Action(
            "resume", msg("Resume"), closed=state.busy, style="primary", group="play", icon="play"
        )
        yield action.unless(
            None if self._servers.unfinished() else msg("There is no unfinished game to resume.")
        )

    async def _resume(self, state: State, request: Request) -> None:
        await self._servers.resume(state.preferences.current.transport)

    def _from_title(self, kind: ActionType) -> ActionType:
        return evolve(self._with_own_server(kind), screens=("title", *kind.screens))

    def _with_own_server(self, kind: ActionType) -> ActionType:
        """A way to deal a game against bots. With no server, it first starts one."""

        def offer(state: State, screen: ScreenName) -> Iterator[Action]:
            for action in kind.offer(state, screen):
                yield self._on_title(state, action) if state.home_name == "title" else action

        async def run(state: State, request: Request) -> None:
            if state.home_name != "title":
                await kind.perform(state, request)
                return
            transport = state.preferences.current.transport
            async with self._servers.new_practice(request["nickname"], transport):
                await kind.perform(state, request)
            state.change_settings(nickname=state.model.nickname)

        return evolve(kind, offer=offer, run=run)

    def _on_title(self, state: State, action: Action) -> Action:
        name, kept = nickname_field(self._servers), state.preferences.current
        if action.id == "guided" and state.is_newcomer and not kept.nickname:
            name = evolve(name, label=msg("Your name"), note=None)
            action = evolve(action, fields=(name,), question=WELCOME)
        else:
            action = evolve(action, typed_fields=(*action.typed_fields, name))
        if self._servers.unfinished():
            question = msg("Start a new game? Your unfinished one will be given up.")
            return evolve(action, question=question, style="normal")
        return action

    def _offer_play(self, state: State, screen: ScreenName) -> Iterator[Action]:
        again = self._servers.unfinished() is not None
        yield Action(
            "play",
            msg("New game") if again else msg("Play"),
            closed=state.busy,
            fields=solo_fields(state),
            typed_fields=(deal_field(),),
            style="primary",
            group="play",
            icon="plus" if again else "play",
        )

    async def _record(self, state: State, request: Request) -> None:
        if state.home_name == "title":
            state.open(await self._servers.practice_record())
        else:
            await _PRACTICE["record"].perform(state, request)
