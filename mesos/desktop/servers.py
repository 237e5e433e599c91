"""Which server a desktop client is at: someone else's, one for friends, or one for bots."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from getpass import getuser
from pathlib import Path
from typing import Literal

from mesos.client.client import Client
from mesos.client.faults import ClientError
from mesos.client.tokens import ITokenStore
from mesos.desktop.interfaces import IHosting
from mesos.desktop.words import hosting_notes, tunnel_news
from mesos.hosting.reach import Reach, TunnelState
from mesos.presentation.actions.practice import deal_against_bots
from mesos.presentation.actions.replay import show_what_was_missed
from mesos.presentation.actions.tables import join_table, open_seat
from mesos.presentation.message import Message, msg
from mesos.presentation.pages import ReportPage
from mesos.presentation.player_record import load_record_page
from mesos.presentation.preferences import Transport
from mesos.presentation.problem import Problem
from mesos.presentation.state import State
from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.interfaces import IDialer
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import clean_nickname
from mesos.protocol.values import Level
from mesos.transports.dialing.address import parse_invitation

MakeDialer = Callable[[str, Transport], IDialer]


class Servers:
    """Its coroutines raise `Refusal`."""

    def __init__(
        self, state: State, make_dialer: MakeDialer, tokens: ITokenStore, hosting: IHosting
    ) -> None:
        self.at: Literal["", "server", "hosted", "solo"] = ""
        self.practice_site: str | None = None
        """Where a browser finds the server for games against bots, if it serves one."""
        self._state = state
        self._make_dialer = make_dialer
        self._tokens = tokens
        self._hosting = hosting
        self._tunnel: TunnelState = "off"
        hosting.on_reach = self._reach_changed
        hosting.on_lost = lambda log: state.attempt(self._hosted_server_lost(log))

    def default_nickname(self) -> str:
        try:
            return clean_nickname(self._state.preferences.current.nickname or getuser().title())
        except (Refusal, OSError, KeyError):
            return self._state.translator.text(msg("Player"))

    async def connect(self, address: str, transport: Transport, nickname: str) -> None:
        """Sign in at a host or by a pasted link, remember the choice, and join the link's table."""
        state = self._state
        async with self._changing_server(msg("Connecting…")):
            link = parse_invitation(address)
            dialer = self._make_dialer(link.address, transport)
            try:
                await state.client.sign_in(
                    dialer,
                    link.nickname or nickname,
                    self._tokens,
                    invitation=link.key,
                    link_code=link.link_code,
                )
            except Refusal as refusal:
                if link.link_code and refusal.code == Code.NICKNAME_TAKEN:
                    raise Problem(
                        msg("That link has been used or has run out. Ask for a new one.")
                    ) from None
                raise
            self.at = "server"
        state.change_settings(
            server=link.address, transport=transport, nickname=state.model.nickname
        )
        if link.table:
            # The player is in, even if that table has gone.
            await state.attempt(join_table(state, link.table))
        else:
            await show_what_was_missed(state)

    async def host(self, transport: Transport, nickname: str) -> None:
        """Start a server for friends, and sign in to it."""
        state, nickname = self._state, clean_nickname(nickname)
        async with self._changing_server(msg("Starting the server…")):
            server = await self._hosting.host(transport)
            self._show_reach()
            key = self._hosting.reach.key if self._hosting.reach else None
            await state.client.sign_in(server.dialer, nickname, self._tokens, invitation=key)
            self.at = "hosted"
        state.change_settings(nickname=state.model.nickname)
        await show_what_was_missed(state)

    @property
    def reach(self) -> Reach | None:
        return self._hosting.reach if self.at == "hosted" else None

    def open_tunnel(self) -> None:
        self._tunnel = "starting"
        self._hosting.open_tunnel()

    async def new_link(self, nickname: str) -> str | None:
        return await self._hosting.new_link(nickname)

    def _show_reach(self) -> None:
        if reach := self._hosting.reach:
            self._state.site, self._state.hosting_notes = reach.url, hosting_notes(reach)
            self._tunnel = reach.tunnel

    def _reach_changed(self, reach: Reach) -> None:
        if news := tunnel_news(self._tunnel, reach.tunnel):
            self._state.add_to_log(news)
        self._show_reach()
        self._state.changed("lobby")
        if self._state.model.link.status == "online":
            self._state.attempt(self._state.client.request(commands.GetInvitation()))

    async def _hosted_server_lost(self, log: Path) -> None:
        await self.disconnect()
        text = msg(
            "Your server has stopped. Unfinished matches are kept: host again to go on. "
            "Its log is {path}.",
            path=str(log),
        )
        raise Problem(text)

    async def rejoin(self) -> None:
        """Go back to the server where the player left a seat, and to the seat if that is plain."""
        state, kept = self._state, self._state.preferences.current
        if kept.seated_at == "hosted":
            await self.host(kept.transport, kept.nickname)
        else:
            await self.connect(kept.server, kept.transport, kept.nickname)
        if state.model.place == "tables":
            await state.client.request(commands.ListSeats())
            seats = state.model.seats
            if len(seats) == 1 or (seats and seats[0].your_turn):
                await open_seat(state, seats[0])

    async def disconnect(self) -> None:
        """Leave the server, and stop it if it is ours. Seats are kept."""
        self.at = ""
        await self._state.client.disconnect()
        self._state.solo, self._state.site, self._state.hosting_notes = False, None, ()
        await self._hosting.stop()

    # Games against bots

    def unfinished(self) -> str | None:
        """The nickname under which a game waits to be resumed, if one does."""
        return self._hosting.unfinished_practice()

    async def play(
        self,
        nickname: str,
        levels: Sequence[Level],
        transport: Transport = "tcp",
        deal: str | None = None,
    ) -> None:
        """Deal a new game, with a bot of each level, in place of any unfinished one."""
        async with self.new_practice(nickname, transport):
            await deal_against_bots(self._state, levels, deal)

    @asynccontextmanager
    async def new_practice(self, nickname: str, transport: Transport) -> AsyncIterator[None]:
        """Sign in at the player's own server, to deal a game in place of any unfinished one."""
        nickname = clean_nickname(nickname)
        async with self._changing_server(msg("Dealing…")):
            await self._open_practice(nickname, transport, resume=False)
            yield

    async def serve_practice(self, transport: Transport) -> None:
        """Start the player's own server with no game, and sign in if their name is known."""
        kept = self._state.preferences.current.nickname
        async with self._changing_server(msg("Starting the server…")):
            await self._open_practice(kept and clean_nickname(kept), transport, resume=True)

    async def practice_record(self) -> ReportPage:
        """The record against bots, read by a client of its own so that nothing else is shown."""
        nickname = self.unfinished() or self.default_nickname()
        reader = Client(self._state.client.clock)
        async with self._changing_server(msg("Loading…")):
            server = await self._hosting.practice("tcp", nickname, resume=True)
            try:
                await reader.sign_in(server.dialer, nickname, server.tokens or self._tokens)
                return await load_record_page(reader)
            finally:
                await reader.disconnect()
                await self._hosting.stop()

    async def resume(self, transport: Transport = "tcp") -> None:
        nickname = self.unfinished()
        async with self._changing_server(msg("Opening your game…")):
            if nickname:
                await self._open_practice(nickname, transport, resume=True)
                if self._state.model.place == "tables":
                    await self._open_latest_seat()
            if self._state.model.place != "playing":
                self._hosting.mark_practice(None)
                raise Problem(msg("There is no unfinished game to resume."), Code.NOT_FOUND)

    async def _open_latest_seat(self) -> None:
        """A browser can step out of a game against bots, and leave it waiting."""
        await self._state.client.request(commands.ListSeats())
        if seats := [seat for seat in self._state.model.seats if seat.match is not None]:
            await open_seat(self._state, max(seats, key=lambda seat: seat.since))

    def remember_seat(self) -> None:
        """Keep up the notes that let a later run offer to go on."""
        model, preferences = self._state.model, self._state.preferences
        if self._state.solo and (self.at or model.place == "playing"):
            self._remember_practice(self._state)
        elif self.at in ("server", "hosted") and model.place != "outside":
            seated = model.seats or model.place == "playing" or model.lobby
            if seated and preferences.current.seated_at != self.at:
                preferences.change(seated_at=self.at)
            elif not seated and preferences.current.seated_at == self.at:
                preferences.change(seated_at="")

    def remember_browser(self, browser: State) -> None:
        """The same for a browser, whose own settings are in its cookies."""
        self._remember_practice(browser)
        kept = self._state.preferences.current
        if browser.model.place == "playing" and not kept.welcomed:
            self._state.change_settings(welcomed=True, nickname=browser.model.nickname)

    def _remember_practice(self, player: State) -> None:
        model = player.model
        if model.place == "playing" and model.match:
            self._hosting.mark_practice((model.nickname, model.match.id))
        elif model.place == "tables":
            left = next((seat.match for seat in model.seats if seat.match is not None), None)
            self._hosting.mark_practice(None if left is None else (model.nickname, left))

    async def _open_practice(self, nickname: str, transport: Transport, resume: bool) -> None:
        server = await self._hosting.practice(transport, nickname, resume)
        self._state.solo, self.practice_site = True, server.site
        if nickname := nickname or server.nickname:
            await self._state.client.sign_in(server.dialer, nickname, server.tokens or self._tokens)
            self.at = "solo"

    @asynccontextmanager
    async def _changing_server(self, busy: Message) -> AsyncIterator[None]:
        """Leave the present server first, and leave no server running if the new one fails."""
        await self.disconnect()
        with self._state.holding(busy):
            try:
                yield
            except (Refusal, DialError) as error:
                await self.disconnect()
                raise ClientError.of(error) if isinstance(error, DialError) else error from None
