"""The actions that only a client on the player's own machine has."""

from collections.abc import Iterator
from os.path import expanduser
from pathlib import Path

from attrs import evolve

from mesos.desktop.records import save_record
from mesos.desktop.servers import Servers
from mesos.presentation.actions.model import (
    HOMES,
    SIGNED_IN,
    Action,
    ActionType,
    Field,
    Option,
    Request,
)
from mesos.presentation.actions.replay import listed_matches, named_match
from mesos.presentation.actions.table_form import level_field, level_of, players_field
from mesos.presentation.message import msg
from mesos.presentation.preferences import TRANSPORTS
from mesos.presentation.state import ScreenName, State
from mesos.protocol.text import MAX_NICKNAME, printable

_MAX_PATH = 1000


class DesktopActions:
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
            ActionType(
                "rejoin",
                msg("go back to the server where you have a seat"),
                "other",
                title,
                self._offer_rejoin,
                lambda state, _: self._servers.rejoin(),
            ),
            ActionType(
                "play", msg("play against bots"), "other", title, self._offer_play, self._play
            ),
            ActionType(
                "connect", msg("join a server"), "other", title, self._offer_connect, self._connect
            ),
            ActionType(
                "host",
                msg("host a server for friends"),
                "other",
                title,
                self._offer_host,
                self._host,
            ),
            ActionType(
                "tunnel",
                msg("let in friends from other networks, while you host"),
                "tables",
                ("tables", "lobby"),
                self._offer_tunnel,
                lambda state, _: self._servers.open_tunnel(),
            ),
            ActionType(
                "save",
                msg("save a finished match as a record"),
                "match",
                (*SIGNED_IN, "rankings"),
                _offer_save,
                _save,
            ),
            ActionType(
                "disconnect",
                msg("leave the server; your seats are kept"),
                "other",
                HOMES,
                self._offer_disconnect,
                lambda state, _: self._servers.disconnect(),
            ),
        )

    def _nickname(self) -> Field:
        note = msg("Use the same one again to get back to your matches.")
        return Field(
            "nickname",
            msg("Nickname"),
            self._servers.default_nickname(),
            note=note,
            limit=MAX_NICKNAME,
        )

    def _offer_resume(self, state: State, screen: ScreenName) -> Iterator[Action]:
        action = Action("resume", msg("Resume"), closed=state.busy, style="primary", icon="play")
        yield action.unless(
            None if self._servers.unfinished() else msg("There is no unfinished game to resume.")
        )

    async def _resume(self, state: State, request: Request) -> None:
        await self._servers.resume(state.preferences.current.transport)

    def _offer_rejoin(self, state: State, screen: ScreenName) -> Iterator[Action]:
        kept = state.preferences.current
        if kept.seated_at and kept.nickname:
            hosted = kept.seated_at == "hosted"
            yield Action(
                "rejoin",
                msg("Host again") if hosted else msg("Rejoin"),
                closed=state.busy,
                style="primary",
                icon="again",
                help=msg("You have a seat on the server that you host.")
                if hosted
                else msg("You have a seat at {server}.", server=printable(kept.server)),
            )

    def _offer_play(self, state: State, screen: ScreenName) -> Iterator[Action]:
        kept = state.preferences.current
        action = Action(
            "play",
            msg("Play"),
            closed=state.busy,
            fields=(players_field(kept.practice_players), level_field(kept.practice_level)),
            typed_fields=(self._nickname(),),
            style="primary",
            icon="play",
        )
        if self._servers.unfinished():
            question = msg("Start a new game? Your unfinished one will be given up.")
            action = evolve(
                action, label=msg("New game"), question=question, style="normal", icon="plus"
            )
        yield action

    async def _play(self, state: State, request: Request) -> None:
        players, level = int(request["players"]), level_of(request["level"])
        transport = state.preferences.current.transport
        await self._servers.play(request["nickname"], [level] * (players - 1), transport)
        state.change_settings(
            practice_players=players, practice_level=level, nickname=state.model.nickname
        )

    def _offer_connect(self, state: State, screen: ScreenName) -> Iterator[Action]:
        kept = state.preferences.current
        address = Field(
            "address",
            msg("Invitation or server"),
            kept.server,
            note=msg("Paste the link that your host sent, or type their address."),
            limit=500,
        )
        transport = Field(
            "transport",
            msg("Transport"),
            kept.transport,
            (Option("tcp", "JSON lines"), Option("pb", "Perspective Broker")),
            msg("Either will do: both meet at the same tables."),
            advanced=True,
        )
        fields = address, self._nickname(), transport
        yield Action("connect", msg("Join a server"), closed=state.busy, fields=fields, icon="link")

    async def _connect(self, state: State, request: Request) -> None:
        transport = next(each for each in TRANSPORTS if each == request["transport"])
        await self._servers.connect(request["address"], transport, request["nickname"])

    def _offer_host(self, state: State, screen: ScreenName) -> Iterator[Action]:
        yield Action(
            "host",
            msg("Host for friends"),
            closed=state.busy,
            fields=(self._nickname(),),
            icon="crown",
        )

    async def _host(self, state: State, request: Request) -> None:
        await self._servers.host(state.preferences.current.transport, request["nickname"])

    def _offer_tunnel(self, state: State, screen: ScreenName) -> Iterator[Action]:
        reach = self._servers.reach
        if reach and reach.tunnel != "open":
            yield Action(
                "tunnel",
                msg("Invite over the internet"),
                closed=msg("Opening a way in from the internet…")
                if reach.tunnel == "starting"
                else None,
                question=msg(
                    "Let friends on other networks join, through Cloudflare? "
                    "New players will then need your link."
                ),
                icon="link",
            )

    def _offer_disconnect(self, state: State, screen: ScreenName) -> Iterator[Action]:
        action = Action("disconnect", msg("Leave the server"), group="menu", icon="leave")
        match = state.model.live_match
        if screen == "title":
            connecting = state.model.link.status == "connecting"
            yield evolve(action, label=msg("Cancel"), group="main", shown=connecting)
        elif self._servers.at == "hosted":
            question = msg(
                "Stop hosting? Your friends will be disconnected. "
                "Matches are kept until you host again."
            )
            yield evolve(action, label=msg("Stop hosting"), question=question, style="danger")
        elif state.solo and match:
            yield evolve(action, label=msg("Save and leave"))
        elif state.solo:
            yield evolve(action, label=msg("Leave"), group="main")
        elif match and match.seat is not None and not match.settings.patience:
            question = msg("This is a live table: it will not wait for you. Leave anyway?")
            yield evolve(action, question=question)
        else:
            yield action


def _offer_save(state: State, screen: ScreenName) -> Iterator[Action]:
    path, label = Field("path", msg("File"), limit=_MAX_PATH), msg("Save the record")
    for number in listed_matches(state, screen):
        yield Action("save", label, number, typed_fields=(path,), group="row", icon="log")
    played = bool(state.model.result and state.model.result.standings)
    fields = Field("match", msg("Match")), path
    yield Action(
        "save", label, typed_fields=fields, shown=screen == "result" and played, icon="log"
    )


async def _save(state: State, request: Request) -> None:
    match, typed = named_match(state, request.argument), request["path"].strip().strip("\"'")
    place = Path(expanduser(typed)) if typed else None  # noqa: PTH111 (never raises)
    path = save_record(await state.client.record(match), match, place)
    state.note(msg("Saved as {path}", path=printable(str(path))))
