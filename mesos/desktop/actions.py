"""The actions that only a client on the player's own machine has."""

from collections.abc import Iterator
from os.path import expanduser
from pathlib import Path

from attrs import evolve

from mesos.desktop.records import save_record
from mesos.desktop.servers import Servers
from mesos.presentation.actions import practice
from mesos.presentation.actions.devices import link_page
from mesos.presentation.actions.model import (
    HOMES,
    SIGNED_IN,
    Action,
    ActionType,
    Field,
    Option,
    Request,
)
from mesos.presentation.actions.practice import play_solo, solo_fields
from mesos.presentation.actions.replay import listed_matches, named_match
from mesos.presentation.actions.table_form import deal_field
from mesos.presentation.message import Player, msg
from mesos.presentation.player_record import record_page
from mesos.presentation.preferences import TRANSPORTS
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol.text import MAX_NICKNAME, clean_nickname, nickname_key, printable

_MAX_PATH = 1000
_PRACTICE = {kind.id: kind for kind in practice.ACTIONS}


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
            self._from_title(
                ActionType(
                    "play", msg("play against bots"), "other", (), self._offer_play, play_solo
                )
            ),
            *(self._from_title(_PRACTICE[id]) for id in ("guided", "daily", "deal")),
            evolve(_PRACTICE["record"], screens=HOMES, run=self._record),
            ActionType(
                "new-link",
                msg("give a friend who is locked out a new link, while you host"),
                "other",
                (*SIGNED_IN, "settings"),
                self._offer_new_link,
                self._new_link,
                drawn_on=("settings",),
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
                drawn_on=("result", "rankings"),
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

    def _from_title(self, kind: ActionType) -> ActionType:
        """A way to deal a game against bots, which from the title first starts a server for it."""

        def offer(state: State, screen: ScreenName) -> Iterator[Action]:
            for action in kind.offer(state, screen):
                yield self._on_title(state, action) if screen == "title" else action

        async def run(state: State, request: Request) -> None:
            if state.home_name != "title":
                await kind.perform(state, request)
                return
            transport = state.preferences.current.transport
            async with self._servers.new_practice(request["nickname"], transport):
                await kind.perform(state, request)
            state.change_settings(nickname=state.model.nickname)

        return evolve(kind, screens=("title", *kind.screens), offer=offer, run=run)

    def _on_title(self, state: State, action: Action) -> Action:
        if action.id == "guided" and state.preferences.current.is_new:
            name = evolve(self._nickname(), label=msg("Your name"), note=None)
            question = msg(
                "New to Mesos? Learn it by playing: three guided rounds, about five minutes."
            )
            action = evolve(action, fields=(name,), question=question)
        else:
            action = evolve(action, typed_fields=(*action.typed_fields, self._nickname()))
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
            icon="plus" if again else "play",
        )

    async def _record(self, state: State, request: Request) -> None:
        if state.home_name == "title":
            state.open(record_page(await self._servers.practice_matches()))
        else:
            await _PRACTICE["record"].perform(state, request)

    def _offer_new_link(self, state: State, screen: ScreenName) -> Iterator[Action]:
        if self._servers.at == "hosted":
            note = msg("Their old devices are signed out. Their seats and results stay.")
            yield Action(
                "new-link",
                msg("Let a friend back in"),
                fields=(Field("nickname", msg("Nickname"), note=note, limit=MAX_NICKNAME),),
                icon="link",
                help=msg("For a friend who has lost their phone or their browser's cookies."),
            )

    async def _new_link(self, state: State, request: Request) -> None:
        friend = Player(clean_nickname(request["nickname"]))
        if nickname_key(friend.nickname) == nickname_key(state.model.nickname):
            raise Problem(msg("That is you. Add a device instead."), field="nickname")
        url = await self._servers.new_link(friend.nickname)
        if url is None:
            raise Problem(msg("Nobody here is called {player}.", player=friend), field="nickname")
        advice = msg("Send this link to {player} alone. It works once, for a week.", player=friend)
        state.open(link_page(msg("Let a friend back in"), url, advice))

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
