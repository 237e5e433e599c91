"""Getting to a table: a player's own seats, a game against bots, and other people's tables."""

from collections.abc import Iterator
from contextlib import suppress

from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Request, Style
from mesos.presentation.actions.replay import match_number, show_what_was_missed
from mesos.presentation.actions.table_form import (
    NEW_TABLE,
    players_field,
    table_fields,
    table_settings,
    typed_table_fields,
)
from mesos.presentation.message import Message, msg, plural
from mesos.presentation.pages import RankingsPage
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.answers import tidied
from mesos.protocol import commands
from mesos.protocol.errors import Code
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import BOT_SUFFIX
from mesos.protocol.updates import PlayerList
from mesos.protocol.values import Seat
from mesos.transports.dialing.address import parse_invitation


def _code_field() -> Field:
    return Field("code", msg("Table code"), note=msg("The table's host has it."), limit=300)


def tied_down(state: State) -> Message | None:
    """Why the player cannot go to another table without paying for it."""
    lobby, match = state.model.lobby, state.model.live_match
    if match and match.seat is not None and not match.settings.patience:
        return msg("You are in a live match. Finish it, or leave it first.")
    if lobby and not lobby.settings.patience and len(lobby.members) > len(lobby.bots) + 1:
        return msg("Others are waiting with you at a live table. Leave it first.")
    return state.busy


async def get_up(state: State) -> None:
    """Leave any table, keeping the seat if it can be kept."""
    lobby = state.model.lobby
    if lobby and lobby.settings.patience:
        await state.client.step_out()
    elif state.model.place != "tables":
        await state.client.leave()


# The player's own seats


def _offer_open(state: State, screen: ScreenName) -> Iterator[Action]:
    closed = tied_down(state)
    for seat in state.model.other_seats if screen == "tables" else ():
        label = msg("Play") if seat.your_turn else msg("Open")
        if seat.offered_by:
            label = msg("Join the rematch")
        style: Style = "primary" if seat.your_turn or seat.offered_by else "normal"
        yield Action(
            "open", label, seat.lobby, closed=closed, style=style, group="row", icon="play"
        )
    yield Action("open", msg("Open"), closed=closed, fields=(_code_field(),), shown=False)


async def _open(state: State, request: Request) -> None:
    await state.client.request(commands.ListSeats())
    wanted, seats = request.argument.strip().upper(), state.model.seats
    found = [s for s in seats if wanted in (s.lobby, str(s.match))] if wanted else list(seats)
    if len(found) != 1:
        text = msg("Name one of your seats by its table's code.")
        raise Problem(text if seats else msg("You have no seat at any table."), Code.NOT_FOUND)
    if found[0] in state.model.other_seats:
        await open_seat(state, found[0])


async def open_seat(state: State, seat: Seat) -> None:
    if seat.match is None or (state.model.lobby and not state.model.lobby.settings.patience):
        await get_up(state)
    if seat.match is None:
        await state.client.join(seat.lobby)
    else:
        await state.client.request(commands.OpenMatch(match=seat.match))
    await show_what_was_missed(state)


def _waiting_seats(state: State) -> list[Seat]:
    return [seat for seat in state.model.other_seats if seat.your_turn]


def _offer_next(state: State, screen: ScreenName) -> Iterator[Action]:
    waiting, match = len(_waiting_seats(state)), state.model.live_match
    closed = tied_down(state)
    rivals = [member for seat in _waiting_seats(state) for member in seat.members]
    people = {member for member in rivals if not member.endswith(BOT_SUFFIX)}
    someone_waits = bool(people - {state.model.nickname})  # A bot can wait.
    yield Action(
        "next",
        plural("Next match", "Next match ({count})", max(1, waiting)),
        closed=closed,
        style="normal" if match and match.my_turn else "primary",
        shown=someone_waits and not closed,
        icon="next",
        help=msg("Go to a table where it is your turn."),
    )


async def _next(state: State, request: Request) -> None:
    await state.client.request(commands.ListSeats())
    if not (waiting := _waiting_seats(state)):
        raise Problem(msg("No other table is waiting for you."), Code.NOT_FOUND)
    await open_seat(state, min(waiting, key=lambda seat: seat.since))


def _offer_seats(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action("seats", msg("Your seats"))


# New tables


def _offer_create(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "create",
        msg("Create a table"),
        closed=tied_down(state),
        fields=table_fields(NEW_TABLE),
        typed_fields=typed_table_fields(NEW_TABLE),
        shown=not state.solo,
        style="primary",
        icon="plus",
        help=msg("Invite friends with a link, and add bots if you like."),
    )


async def _create(state: State, request: Request) -> None:
    settings = table_settings(request, NEW_TABLE)
    _refuse_in_a_live_lobby(state)
    await get_up(state)
    await state.client.create(settings)


def _refuse_in_a_live_lobby(state: State) -> None:
    """Getting up would give that table up, which a command typed twice must not do."""
    if state.model.lobby and not state.model.lobby.settings.patience:
        raise Problem(msg("You are at a table already. Leave it first."), Code.WRONG_PHASE)


def _offer_quick(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "quick",
        msg("Quick match"),
        closed=tied_down(state),
        fields=(players_field(2),),
        shown=not state.solo,
        icon="fast",
        help=msg("Sit down with whoever else asks. It starts when full, and has a clock."),
    )


async def _quick(state: State, request: Request) -> None:
    _refuse_in_a_live_lobby(state)
    await get_up(state)
    await state.client.request(commands.QuickMatch(players=int(request["players"])))


# Other people's tables


def _listed_tables(state: State, screen: ScreenName) -> dict[str, bool]:
    """The code of each table that the screen lists, and whether it is playing."""
    if screen == "tables":
        return {table.lobby: table.playing for table in state.model.tables}
    page = state.page
    if (
        screen == "rankings"
        and isinstance(page, RankingsPage)
        and isinstance(page.fetched, PlayerList)
    ):
        return {p.lobby: p.match is not None for p in page.fetched.results if p.lobby}
    return {}


def _offer_join(state: State, screen: ScreenName) -> Iterator[Action]:
    full = {t.lobby for t in state.model.tables if len(t.members) >= t.players}
    own = {seat.lobby for seat in state.model.seats}
    for code, playing in _listed_tables(state, screen).items():
        if code in own:
            yield Action("join", msg("Open"), code, group="row", icon="play")
        elif not playing:
            closed = msg("That table is full.") if code in full else None
            yield Action("join", msg("Join"), code, closed=closed, group="row", icon="arrow")
    yield Action(
        "join",
        msg("Join by code"),
        fields=(_code_field(),),
        shown=screen == "tables" and not state.solo,
        icon="lock",
        help=msg("A private table is reached by its link or its code."),
    )


async def join_table(state: State, typed: str) -> None:
    """From wherever the player is, if leaving costs them nothing."""
    model, code = state.model, _code_in(typed)
    here = model.lobby or (model.live_match if model.place == "playing" else None)
    if code and here and here.lobby == code:
        return
    if reason := tied_down(state):
        raise Problem(reason, Code.WRONG_PHASE)
    if not code:
        code = await _only_table(state, playing=False)
    await get_up(state)
    await state.client.join(code)
    await show_what_was_missed(state)


def _code_in(typed: str) -> str:
    """A table's code, typed or in an invitation, and often pasted with the marks around it."""
    typed = tidied(typed).strip("\"'“”«»<>().,!")
    with suppress(DialError):
        if "/" in typed and (code := parse_invitation(typed).table):
            return code
    return typed.strip().upper()


async def _only_table(state: State, playing: bool) -> str:
    """With one table to choose from, its code need not be typed."""
    if state.model.place == "tables":
        await state.client.request(commands.ListLobbies())
        codes = [table.lobby for table in state.model.tables if table.playing == playing]
        if len(codes) == 1:
            return codes[0]
    raise Problem(msg("Give the table's code."), Code.MALFORMED, "code")


def _offer_watch(state: State, screen: ScreenName) -> Iterator[Action]:
    own, closed = {seat.lobby for seat in state.model.seats}, tied_down(state)
    for code, playing in _listed_tables(state, screen).items():
        if playing and code not in own:
            yield Action("watch", msg("Watch"), code, closed=closed, group="row", icon="eye")
    yield Action("watch", msg("Watch"), closed=closed, fields=(_code_field(),), shown=False)


async def _watch(state: State, request: Request) -> None:
    code = request.argument.strip().upper() or await _only_table(state, playing=True)
    await get_up(state)
    await state.client.request(commands.ListLobbies())
    matches = {table.lobby: table.match for table in state.model.tables}
    if code in matches and matches[code] is None:
        raise Problem(msg("That table has not started yet."), Code.NOT_FOUND)
    match = matches.get(code) or match_number(code)
    if match is None:
        raise Problem(msg("No public table with that code is playing."), Code.NOT_FOUND)
    await state.client.request(commands.Watch(match=match))


ACTIONS = (
    ActionType(
        "next",
        msg("go to the next table that waits for you"),
        "tables",
        SIGNED_IN,
        _offer_next,
        _next,
        drawn_on=("lobby", "match", "result"),
    ),
    ActionType(
        "seats",
        msg("your seats, with those that wait for you first"),
        "tables",
        SIGNED_IN,
        _offer_seats,
        lambda state, _: state.client.request(commands.ListSeats()),
        drawn_on=(),
    ),
    ActionType(
        "open",
        msg("go back to one of your seats"),
        "tables",
        SIGNED_IN,
        _offer_open,
        _open,
        drawn_on=("tables",),
    ),
    ActionType(
        "create",
        msg("open a table"),
        "tables",
        SIGNED_IN,
        _offer_create,
        _create,
        drawn_on=("tables",),
    ),
    ActionType(
        "quick",
        msg("be seated with whoever else asks"),
        "tables",
        SIGNED_IN,
        _offer_quick,
        _quick,
        drawn_on=("tables",),
    ),
    ActionType(
        "join",
        msg("sit down at a table"),
        "tables",
        (*SIGNED_IN, "rankings"),
        _offer_join,
        lambda state, request: join_table(state, request.argument),
        drawn_on=("tables", "rankings"),
    ),
    ActionType(
        "watch",
        msg("follow a match"),
        "tables",
        (*SIGNED_IN, "rankings"),
        _offer_watch,
        _watch,
        drawn_on=("tables", "rankings"),
    ),
)
