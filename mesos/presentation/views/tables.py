"""The player's seats and the public tables, and a table before its match."""

import re
from typing import Literal

from attrs import frozen

from mesos.presentation.actions.lobby import is_host
from mesos.presentation.actions.model import Action
from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Listed, Message, Player, msg, paragraph, plural
from mesos.presentation.state import State
from mesos.presentation.views.screen import Offers, Screen
from mesos.presentation.words import lobbies
from mesos.presentation.words.results import result_headline
from mesos.protocol.updates import Lobby
from mesos.transports.dialing.address import invitation_url

_LOOPBACK = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])(?![\w.-])")
_MAX_KEY = 100


@frozen(kw_only=True)
class SeatRow:
    code: str
    title: Message
    detail: Message
    your_turn: bool
    action: Action | None


@frozen(kw_only=True)
class TableRow:
    code: str
    members: tuple[str, ...]
    players: int
    playing: bool
    status: Message
    action: Action | None


@frozen(kw_only=True)
class TablesView(Screen):
    name = "tables"
    nickname: str
    seats: tuple[SeatRow, ...]
    tables: tuple[TableRow, ...]
    summary: Message
    empty: Message
    """What to say in place of the tables, if there are none."""
    last: Message | None
    """How the last match ended, and who offers a rematch."""
    invitation: Invitation | None
    """For a player who hosts the server."""
    status: Message | None

    @property
    def seats_listing(self) -> Listing:
        rows: list[tuple[Argument, ...]] = [(s.code, s.title, s.detail) for s in self.seats]
        return Listing(msg("Your seats"), (msg("Code"), msg("Players"), msg("Status")), rows)

    @property
    def tables_listing(self) -> Listing:
        return Listing(
            msg("Tables"),
            (msg("Code"), msg("Seats"), msg("Status"), msg("Players")),
            [
                (
                    t.code,
                    f"{len(t.members)}/{t.players}",
                    t.status,
                    Listed(map(Player, t.members), "comma"),
                )
                for t in self.tables
            ],
        )


def tables_view(state: State, offers: Offers) -> TablesView:
    model = state.model

    def action(code: str, *ids: str) -> Action | None:
        return next((each for each in offers.for_row(code) if each.id in ids), None)

    seats = tuple(
        SeatRow(
            code=seat.lobby,
            title=lobbies.seat_title(seat, model.nickname),
            detail=lobbies.seat_detail(seat, model.age(seat.since)),
            your_turn=seat.your_turn,
            action=action(seat.lobby, "open"),
        )
        for seat in model.seats
    )
    own = {seat.code for seat in seats}
    tables = tuple(
        TableRow(
            code=table.lobby,
            members=table.members,
            players=table.players,
            playing=table.playing,
            status=lobbies.table_status(table),
            action=action(table.lobby, "join", "watch"),
        )
        for table in model.tables
        if table.lobby not in own
    )
    return TablesView(
        title=msg("Tables"),
        actions=offers.own,
        nickname=model.nickname,
        seats=seats,
        tables=tables,
        summary=_summary(tables, model.table_count - len(model.tables)),
        empty=msg("No other public table is open.")
        if seats
        else msg("No public table is open yet."),
        last=_last(state),
        invitation=_invitation(state, None) if state.hosting_notes else None,
        status=state.busy,
    )


def _summary(tables: tuple[TableRow, ...], unlisted: int) -> Message:
    playing = sum(table.playing for table in tables)
    waiting = len(tables) - playing
    if unlisted > 0:
        return plural(
            "{count} table waiting, {playing} playing, and {more} more",
            "{count} tables waiting, {playing} playing, and {more} more",
            waiting,
            playing=playing,
            more=unlisted,
        )
    return plural(
        "{count} table waiting, {playing} playing",
        "{count} tables waiting, {playing} playing",
        waiting,
        playing=playing,
    )


def _last(state: State) -> Message | None:
    over, offer = state.model.result, state.model.rematch
    ended = msg("Last match: {result}", result=result_headline(over)) if over else None
    offered = msg("{player} offers a rematch.", player=Player(offer.nickname)) if offer else None
    return paragraph(ended, offered) if over or offer else None


@frozen(kw_only=True)
class LobbySeat:
    nickname: str | None
    """None for a free seat."""
    name: Argument
    role: Message
    kind: Literal["host", "person", "bot", "free"]
    mine: bool = False
    away: bool = False
    actions: tuple[Action, ...] = ()


@frozen(kw_only=True)
class LobbyView(Screen):
    name = "lobby"
    code: str
    seats: tuple[LobbySeat, ...]
    terms: tuple[Message, ...]
    """The settings in brief, what the pace means, and whether it will be rated or have hints."""
    status: Message
    invitation: Invitation | None


def lobby_view(state: State, offers: Offers) -> LobbyView:
    lobby, me = state.model.lobby, state.model.nickname
    assert lobby is not None
    free = LobbySeat(
        nickname=None, name=msg("Free seat"), role=msg("Waiting for a player"), kind="free"
    )
    seats = [_seat(lobby, member, me, offers) for member in lobby.members]
    seats += [free] * (lobby.settings.players - len(seats))
    return LobbyView(
        title=lobbies.lobby_title(lobby),
        actions=offers.own,
        code=lobby.lobby,
        seats=tuple(seats),
        terms=(
            lobbies.settings_text(lobby.settings, lobby.rematch),
            lobbies.pace_text(lobby.settings),
            lobbies.rating_text(lobby),
        ),
        status=lobbies.lobby_status(lobby, is_host(lobby, me)),
        invitation=None if lobby.quick else _invitation(state, lobby.lobby),
    )


def _seat(lobby: Lobby, member: str, me: str, offers: Offers) -> LobbySeat:
    kind: Literal["host", "person", "bot"]
    if member in lobby.bots:
        kind, role = "bot", lobbies.bot_text(lobby.bots[member])
    elif is_host(lobby, member):
        kind, role = "host", msg("you, the host") if member == me else msg("host")
    else:
        kind, role = "person", msg("you") if member == me else msg("player")
    away = member in lobby.away and member != me
    return LobbySeat(
        nickname=member,
        name=Player(member),
        role=msg("{role}, away", role=role) if away else role,
        kind=kind,
        mine=member == me,
        away=away,
        actions=offers.for_row(member),
    )


def _invitation(state: State, code: str | None) -> Invitation | None:
    site, told = state.site_url, state.model.invitation
    if state.solo or not (site or code):
        return None
    if site is None:
        advice = msg("Friends on this server can join with the code {code}.", code=code or "")
    elif _LOOPBACK.match(site):
        advice = msg("This link works only on the server's own machine.")
    else:
        advice = msg("Send friends this link, or let them scan it. It opens in any browser.")
    key = told.key[:_MAX_KEY] if told and told.key else None
    return Invitation(
        site and invitation_url(site, code, key), code, (advice, *state.hosting_notes)
    )
