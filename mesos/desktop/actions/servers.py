"""Joining a server, hosting one for friends, and leaving either."""

from collections.abc import Iterator

from attrs import evolve

from mesos.desktop.actions.nickname import nickname_field
from mesos.desktop.servers import Servers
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
from mesos.presentation.message import Player, msg
from mesos.presentation.preferences import TRANSPORTS
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol.text import MAX_NICKNAME, clean_nickname, nickname_key, printable


class ServerActions:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    def types(self) -> tuple[ActionType, ...]:
        title: tuple[ScreenName, ...] = ("title",)
        return (
            ActionType(
                "rejoin",
                msg("go back to the server where you have a seat"),
                "other",
                title,
                self._offer_rejoin,
                lambda state, _: self._servers.rejoin(),
            ),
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
                "disconnect",
                msg("leave the server; your seats are kept"),
                "other",
                HOMES,
                self._offer_disconnect,
                lambda state, _: self._servers.disconnect(),
            ),
        )

    def _offer_rejoin(self, state: State, screen: ScreenName) -> Iterator[Action]:
        kept = state.preferences.current
        if kept.seated_at and kept.nickname:
            hosted = kept.seated_at == "hosted"
            yield Action(
                "rejoin",
                msg("Host again") if hosted else msg("Rejoin"),
                closed=state.busy,
                style="primary",
                group="friends",
                icon="again",
                help=msg("You have a seat on the server that you host.")
                if hosted
                else msg("You have a seat at {server}.", server=printable(kept.server)),
            )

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
        fields = address, nickname_field(self._servers), transport
        yield Action(
            "connect",
            msg("Join a server"),
            closed=state.busy,
            fields=fields,
            group="friends",
            icon="link",
        )

    async def _connect(self, state: State, request: Request) -> None:
        transport = next(each for each in TRANSPORTS if each == request["transport"])
        await self._servers.connect(request["address"], transport, request["nickname"])

    def _offer_host(self, state: State, screen: ScreenName) -> Iterator[Action]:
        yield Action(
            "host",
            msg("Host for friends"),
            closed=state.busy,
            fields=(nickname_field(self._servers),),
            group="friends",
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
            yield evolve(action, label=msg("Cancel"), group="friends", shown=connecting)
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
