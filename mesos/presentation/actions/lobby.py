"""Getting a table ready, and leaving one."""

from collections.abc import Iterator

from mesos.presentation.actions.model import Action, ActionType, Field, Group, Option, Request
from mesos.presentation.actions.table_form import (
    level_field,
    level_of,
    table_fields,
    table_settings,
    typed_table_fields,
)
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.refusals import because
from mesos.protocol import commands
from mesos.protocol.errors import Code
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Lobby
from mesos.rules.cards import MIN_PLAYERS


def is_host(lobby: Lobby, nickname: str) -> bool:
    return lobby.host == nickname and not lobby.quick


def _lobby(state: State) -> Lobby:
    assert state.model.lobby is not None
    return state.model.lobby


def _not_host(state: State) -> Message | None:
    lobby = _lobby(state)
    if is_host(lobby, state.model.nickname):
        return None
    if lobby.quick:
        return because(Reason.QUICK_TABLE_FIXED)
    return because(Reason.NOT_HOST, player=lobby.host)


def _full(lobby: Lobby) -> Message | None:
    return msg("Every seat is taken.") if len(lobby.members) >= lobby.settings.players else None


def _not_waited(state: State) -> Message | None:
    """A quick match has no host, but anyone may hurry it once it has waited."""
    lobby = _lobby(state)
    if lobby.quick:
        return None if lobby.bots_offered else msg("Others may still come: wait a little longer.")
    return _not_host(state)


def _offer_start(state: State, screen: ScreenName) -> Iterator[Action]:
    lobby = _lobby(state)
    closed = None if _full(lobby) else _not_waited(state)
    if not closed and len(lobby.members) < MIN_PLAYERS:
        closed = because(Reason.TOO_FEW_PLAYERS)
    shown = not (lobby.quick and closed)
    yield Action("start", msg("Start"), closed=closed, style="primary", shown=shown, icon="play")


def _offer_bot(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "bot",
        msg("Add a bot"),
        closed=_full(_lobby(state)),
        fields=(level_field("normal"),),
        icon="bot",
    ).unless(_not_host(state))


def _offer_fill(state: State, screen: ScreenName) -> Iterator[Action]:
    lobby = _lobby(state)
    yield Action(
        "fill",
        msg("Fill with bots"),
        closed=_full(lobby),
        fields=(level_field("normal"),),
        style="primary" if lobby.quick else "normal",
        icon="people",
    ).unless(_not_waited(state))


def _offer_kick(state: State, screen: ScreenName) -> Iterator[Action]:
    lobby, closed = _lobby(state), _not_host(state)
    others = [member for member in lobby.members if member != state.model.nickname]
    for member in () if closed else others:
        warning = msg("Remove {player}? They cannot sit down here again.", player=Player(member))
        question = None if member in lobby.bots else warning
        yield Action("kick", msg("Remove"), member, question=question, style="danger", group="row")
    who = Field("player", msg("Player"), options=tuple(Option(m, Player(m)) for m in others))
    closed = closed or (None if others else msg("Nobody else is seated."))
    yield Action("kick", msg("Remove"), closed=closed, fields=(who,), shown=False)


def _offer_set(state: State, screen: ScreenName) -> Iterator[Action]:
    settings = _lobby(state).settings
    yield Action(
        "set",
        msg("Change the table"),
        fields=table_fields(settings),
        typed_fields=typed_table_fields(settings),
        icon="settings",
    ).unless(_not_host(state))


async def _set(state: State, request: Request) -> None:
    if not request.given:
        raise Problem(msg("Say what to change."), Code.MALFORMED)
    await state.client.configure(table_settings(request, _lobby(state).settings))


def _offer_leave(state: State, screen: ScreenName) -> Iterator[Action]:
    lobby, match = state.model.lobby, state.model.live_match
    if lobby:
        label = msg("Give up my seat") if lobby.settings.patience else msg("Leave")
        group: Group = "menu" if lobby.settings.patience else "main"
        yield Action("leave", label, group=group, icon="leave")
    elif match and match.seat is None:
        yield Action("leave", msg("Stop watching"), group="menu", icon="leave")
    elif match:
        warning = msg("This is a live table: it will not wait for you. Leave anyway?")
        yield Action(
            "leave",
            msg("Leave, and keep my seat"),
            question=None if match.settings.patience else warning,
            group="menu",
            shown=not state.tables_hidden,
            icon="leave",
        )


def _offer_tables(state: State, screen: ScreenName) -> Iterator[Action]:
    lobby, match = state.model.lobby, state.model.live_match
    label = msg("Home") if state.solo else msg("Tables")
    shown = screen != "tables" and not state.tables_hidden
    action = Action("tables", label, shown=shown, icon="back")
    table = lobby or (match if match and match.seat is not None else None)
    if table and not table.settings.patience:
        yield action.unless(msg("Leave this table to see the others."))
    elif lobby:
        yield Action(
            "tables",
            msg("Come back later"),
            icon="back",
            help=msg("See your other tables. Your seat here is kept."),
        )
    else:
        yield Action("tables", msg("Tables"), shown=False) if match else action


async def _tables(state: State, request: Request) -> None:
    if state.model.place == "watching":
        await state.client.leave()
    elif state.model.place != "tables":
        await state.client.step_out()
    state.after_match, state.pages = None, []
    state.changed("place")
    await state.client.request(commands.ListLobbies())


ACTIONS = (
    ActionType(
        "start",
        msg("deal the cards"),
        "tables",
        ("lobby",),
        _offer_start,
        lambda state, _: state.client.request(commands.StartLobby()),
    ),
    ActionType(
        "bot",
        msg("seat a bot"),
        "tables",
        ("lobby",),
        _offer_bot,
        lambda state, request: state.client.request(
            commands.AddBot(level=level_of(request["level"]))
        ),
    ),
    ActionType(
        "fill",
        msg("give every free seat to a bot"),
        "tables",
        ("lobby",),
        _offer_fill,
        lambda state, request: state.client.request(
            commands.FillWithBots(level=level_of(request["level"]))
        ),
    ),
    ActionType(
        "kick",
        msg("remove a player or a bot"),
        "tables",
        ("lobby",),
        _offer_kick,
        lambda state, request: state.client.request(
            commands.RemoveMember(nickname=request.argument)
        ),
    ),
    ActionType("set", msg("change the table, as its host"), "tables", ("lobby",), _offer_set, _set),
    ActionType(
        "tables",
        msg("your seats and the public tables"),
        "tables",
        ("tables", "lobby", "match", "result"),
        _offer_tables,
        _tables,
    ),
    ActionType(
        "leave",
        msg("leave a table, or stop watching; a seat in a match is kept"),
        "tables",
        ("lobby", "match"),
        _offer_leave,
        lambda state, _: state.client.leave(),
    ),
)
