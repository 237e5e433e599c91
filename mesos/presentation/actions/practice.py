"""Getting better: games against bots, named deals, trying again, and the player's record."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import cycle, islice

from attrs import evolve

from mesos.client.state.match_state import MatchState
from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Option, Request
from mesos.presentation.actions.table_form import deal_field, deal_of, level_field, players_field
from mesos.presentation.actions.tables import get_up, tied_down
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.player_record import load_record_page
from mesos.presentation.preferences import Rivals
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol import commands
from mesos.protocol.errors import Code
from mesos.protocol.text import nickname_key
from mesos.protocol.values import LEVELS, OVER_DAYS, Level, TableSettings
from mesos.rules.guided import GUIDED_DEAL

DAILY_RIVALS: tuple[Level, ...] = ("normal", "normal")
_STARTS: tuple[ScreenName, ...] = ("title", "tables")
_MIXED: tuple[Level, ...] = ("hard", "easy", "normal")


def rival_levels(rivals: Rivals | Sequence[Level], players: int) -> list[Level]:
    """A level for each seat but the player's. Too few are used again in turn."""
    if rivals == "mixed":
        return list(islice(cycle(_MIXED), players - 1))
    wanted = [level for level in LEVELS if level == rivals] if isinstance(rivals, str) else rivals
    return list(islice(cycle(wanted), players - 1))


def utc_day(date: float) -> str:
    """The name of the deal of the day."""
    return datetime.fromtimestamp(date, UTC).date().isoformat()


def is_daily(match: MatchState) -> bool:
    """Whether it is some day's deal, at the table that everyone has for it."""
    alone = len(match.position.seats) == len(DAILY_RIVALS) + 1
    dated = re.fullmatch(r"\d{4}-\d\d-\d\d", match.settings.deal or "") is not None
    return dated and alone and tuple(match.bots.values()) == DAILY_RIVALS


async def deal_against_bots(state: State, levels: Sequence[Level], deal: str | None = None) -> None:
    client = state.client
    settings = TableSettings(
        players=len(levels) + 1, private=True, hints=True, patience=OVER_DAYS, deal=deal
    )
    with state.holding(msg("Dealing…")):
        await get_up(state)
        await client.create(settings)
        for level in levels:
            await client.request(commands.AddBot(level=level))
        await client.request(commands.StartLobby())
    if not state.preferences.current.welcomed:
        state.change_settings(welcomed=True)


# New games


def solo_fields(state: State) -> tuple[Field, Field]:
    chosen, levels = state.preferences.current, level_field("normal")
    options = (*levels.options, Option("mixed", msg("Mixed")))
    return players_field(chosen.practice_players), evolve(
        levels, value=chosen.practice_level, options=options
    )


def just_learned(state: State) -> bool:
    """Whether the last match was the guided game."""
    return bool(state.model.match and state.model.match.settings.deal == GUIDED_DEAL)


def _offer_solo(state: State, screen: ScreenName) -> Iterator[Action]:
    next_step = screen == "result" and just_learned(state)
    yield Action(
        "solo",
        msg("Play a real game") if next_step else msg("Play against bots"),
        shown=next_step or screen != "result",
        style="primary" if next_step or (state.solo and screen == "tables") else "normal",
        closed=tied_down(state),
        fields=solo_fields(state),
        typed_fields=(deal_field(),),
        icon="bot",
        help=msg("A practice game, with hints. It starts at once."),
    )


async def play_solo(state: State, request: Request) -> None:
    players = int(request["players"])
    rivals: Rivals = next((level for level in LEVELS if level == request["level"]), "mixed")
    await deal_against_bots(state, rival_levels(rivals, players), deal_of(request))
    state.change_settings(practice_players=players, practice_level=rivals)


def _offer_deal(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "deal",
        msg("Play a named deal"),
        closed=tied_down(state),
        fields=(deal_field(), *solo_fields(state)),
        group="menu",
        icon="deck",
    )


async def _deal(state: State, request: Request) -> None:
    if deal_of(request) is None:
        raise Problem(msg("Give the deal a name: any text will do."), Code.MALFORMED, "deal")
    await play_solo(state, request)


def _offer_daily(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "daily",
        msg("Deal of the day"),
        closed=tied_down(state),
        icon="star",
        help=msg("The same cards for everyone today, against two normal bots."),
    )


async def _daily(state: State, request: Request) -> None:
    await state.client.request(commands.ListSeats())  # Its reply has the server's date.
    await deal_against_bots(state, DAILY_RIVALS, utc_day(state.model.server_date))


def _offer_guided(state: State, screen: ScreenName) -> Iterator[Action]:
    new = state.is_newcomer
    yield Action(
        "guided",
        msg("Learn by playing"),
        closed=tied_down(state),
        style="primary" if new else "normal",
        group="main" if new else "menu",
        icon="hand",
        help=msg("Three guided rounds, about five minutes. Then the same game plays on."),
    )


async def _guided(state: State, request: Request) -> None:
    state.guide_closed = False
    await deal_against_bots(state, ["easy"], GUIDED_DEAL)


def _offer_no_guide(state: State, screen: ScreenName) -> Iterator[Action]:
    action = Action("no-guide", msg("I know the rules"), closed=tied_down(state))
    yield action.unless(None if state.is_newcomer else msg("You have already answered that."))


async def _no_guide(state: State, request: Request) -> None:
    """On the player's own server there is nothing else to do, so an ordinary game is dealt."""
    kept = state.preferences.current
    if state.solo:
        await deal_against_bots(state, rival_levels(kept.practice_level, kept.practice_players))
    else:
        state.change_settings(welcomed=True)
        state.note(msg("The guided game stays in the menu."))


# Trying again


def _last_turn(match: MatchState) -> int | None:
    """How many moves had been made when the player's latest turn began."""

    def kind(version: int) -> str | None:
        lead = next(iter(match.history[version]), None)
        if lead and lead.seat == match.seat and lead.kind in ("place", "take", "pass"):
            return "place" if lead.kind == "place" else "pick"
        return None

    version = next((n for n in reversed(range(1, len(match.history))) if kind(n)), None)
    if version is None:
        return None
    while kind(version) == kind(version - 1) == "pick":
        version -= 1
    return version - 1


def no_taking_back(state: State) -> Message | None:
    match = state.model.live_match
    if match is None or match.seat is None:
        return msg("You are not playing a match.")
    if len(match.position.seats) > len(match.bots) + 1:
        return msg("Only in a game against bots can a move be taken back.")
    return msg("You have not moved yet.") if _last_turn(match) is None else None


def take_back_question(state: State) -> Message | None:
    """Only the first time in a game, since it has nothing to lose after that."""
    match = state.model.live_match
    if match and (match.id == state.retried or match.settings.deal == GUIDED_DEAL):
        return None
    return msg("Take back your last turn? This game will then not count for the rankings.")


def _offer_take_back(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "take-back",
        msg("Take back my turn"),
        question=take_back_question(state),
        group="menu",
        icon="undo",
    ).unless(no_taking_back(state))


async def take_back(state: State, request: Request) -> None:
    match = state.model.live_match
    moves = _last_turn(match) if match else None
    assert match is not None and moves is not None
    counted = take_back_question(state) is not None
    await _retry(state, commands.Retry(match=match.id, moves=moves))
    state.note(
        msg("Your turn is taken back. This game no longer counts for the rankings.")
        if counted
        else msg("Your turn is taken back.")
    )


async def _retry(state: State, command: commands.Retry) -> None:
    state.retrying = command
    if command.match is not None:
        state.model.forget_seat(command.match)
    try:
        with state.holding(msg("Dealing…")):
            await state.client.request(command)
    finally:
        state.retrying = None
    if command.match is not None:
        state.model.forget_seat(command.match)  # A list that was on its way may have had it.
    if match := state.model.live_match:
        state.retried, match.missed, match.made_for_me = match.id, range(0), 0
        state.changed("match")


async def _start_again(state: State, command: commands.Retry) -> None:
    state.guide_closed = False  # The guided deal's hints keep to its lessons, so these are shown.
    state.current_review = None  # One that is still running would hold up the bots and hints.
    await _retry(state, command)
    if match := state.model.live_match:
        round_ = match.position.round
        state.note(
            msg("You play on from round {number}, against bots. It is not ranked.", number=round_)
        )


def _offer_retry(state: State, screen: ScreenName) -> Iterator[Action]:
    match = state.model.match
    if match and match.result and match.result.standings and match.seat is not None:
        yield Action(
            "retry",
            msg("Retry this deal"),
            closed=tied_down(state),
            icon="deck",
            help=msg("The same cards and seats, against bots. It is not ranked."),
        )


async def _retry_deal(state: State, request: Request) -> None:
    assert state.model.match is not None
    await _start_again(state, commands.Retry(match=state.model.match.id, moves=0))


def _own_match(page: ReplayPage) -> int | None:
    """Its number, if the server knows both the match and the player's seat in it."""
    return None if page.seat is None else page.match


def _seat_field(state: State, page: ReplayPage) -> Field:
    """By default the seat that has the player's nickname, or else the one to move."""
    position, known = page.cursor.position, state.preferences.current.nickname
    names = position.nicknames
    own = (name for name in names if nickname_key(name) == nickname_key(known))
    options = (Option(name, Player(name, seat)) for seat, name in enumerate(names))
    return Field("seat", msg("In whose seat"), next(own, names[position.turn or 0]), tuple(options))


def _offer_from_here(state: State, screen: ScreenName) -> Iterator[Action]:
    page = state.page
    assert isinstance(page, ReplayPage)
    over = page.cursor.position.turn is None
    yield Action(
        "from-here",
        msg("Play on from here"),
        closed=msg("The game is over.") if over else tied_down(state),
        fields=() if _own_match(page) else (_seat_field(state, page),),
        icon="play",
        help=msg("Against bots. It is not ranked."),
    ).unless(None if page.record else msg("This match is still being played."))


async def _from_here(state: State, request: Request) -> None:
    page = state.page
    assert isinstance(page, ReplayPage)
    moves = page.cursor.number
    if match := _own_match(page):
        await _start_again(state, commands.Retry(match=match, moves=moves))
    else:
        seat = page.cursor.position.nicknames.index(request["seat"])
        await _start_again(state, commands.Retry(record=page.record, seat=seat, moves=moves))


# The record


def _offer_record(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action("record", msg("Your record"), closed=state.busy, group="menu", icon="star")


async def _record(state: State, request: Request) -> None:
    state.open(await load_record_page(state.client))


ACTIONS = (
    ActionType(
        "guided",
        msg("learn the game by playing three guided rounds"),
        "tables",
        SIGNED_IN,
        _offer_guided,
        _guided,
        drawn_on=_STARTS,
    ),
    ActionType(
        "no-guide",
        msg("decline the guided game"),
        "tables",
        ("tables",),
        _offer_no_guide,
        _no_guide,
        drawn_on=(),
    ),
    ActionType(
        "solo",
        msg("play against bots"),
        "tables",
        SIGNED_IN,
        _offer_solo,
        play_solo,
        drawn_on=("tables", "result"),
    ),
    ActionType(
        "daily",
        msg("play the deal of the day"),
        "tables",
        SIGNED_IN,
        _offer_daily,
        _daily,
        drawn_on=_STARTS,
    ),
    ActionType(
        "deal",
        msg("play the cards that a name always gives"),
        "tables",
        SIGNED_IN,
        _offer_deal,
        _deal,
        drawn_on=_STARTS,
    ),
    ActionType(
        "take-back",
        msg("against bots, take back your last turn"),
        "moves",
        ("match",),
        _offer_take_back,
        take_back,
        versioned=True,
    ),
    ActionType(
        "retry",
        msg("play the last match's cards again, against bots"),
        "match",
        ("tables", "match", "result"),
        _offer_retry,
        _retry_deal,
        drawn_on=("result",),
    ),
    ActionType(
        "from-here",
        msg("play on against bots from this move of the replay"),
        "replay",
        ("replay",),
        _offer_from_here,
        _from_here,
    ),
    ActionType(
        "record",
        msg("your wins, your scores and where your points come from"),
        "rankings",
        SIGNED_IN,
        _offer_record,
        _record,
        drawn_on=_STARTS,
    ),
)
