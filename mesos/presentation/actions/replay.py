"""Replays: of a finished match, and of the moves that a returning player missed."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Request
from mesos.presentation.message import Message, msg, plural
from mesos.presentation.pages import RankingsPage, ReplayPage
from mesos.presentation.problem import Problem
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.state import ScreenName, State
from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import nickname_key
from mesos.rules import Record, Step

_MAX_MATCH_DIGITS = 12


def match_number(typed: str) -> int | None:
    text = typed.strip()
    return int(text) if text.isdecimal() and len(text) <= _MAX_MATCH_DIGITS else None


def named_match(state: State, typed: str) -> int:
    """The finished match that a request names: by default the last."""
    if not typed.strip() and state.model.result:
        return state.model.result.match
    number = match_number(typed)
    if number is None:
        raise Problem(msg("Give the number of a finished match of yours."), Code.NOT_FOUND)
    return number


def listed_matches(state: State, screen: ScreenName) -> list[str]:
    """The numbers of the past matches that a screen lists."""
    page = state.page
    if (
        screen == "rankings"
        and isinstance(page, RankingsPage)
        and isinstance(page.fetched, updates.Matches)
    ):
        return [str(past.match) for past in page.fetched.results]
    return []


def own_seat(record: Record, nickname: str) -> int | None:
    keys = [nickname_key(player) for player in record.players]
    return keys.index(nickname_key(nickname)) if nickname_key(nickname) in keys else None


def _offer_replay(state: State, screen: ScreenName) -> Iterator[Action]:
    for number in listed_matches(state, screen):
        yield Action("replay", msg("Replay"), number, group="row", icon="play")
    result = state.model.result
    yield Action(
        "replay",
        msg("Replay"),
        typed_fields=(Field("match", msg("Match")),),
        shown=screen == "result" and bool(result and result.standings),
        icon="play",
    )


async def _replay(state: State, request: Request) -> None:
    await open_replay(state, named_match(state, request.argument))


async def open_replay(state: State, number: int, at: int = 0) -> ReplayPage | None:
    """None if the player has gone elsewhere while the record was fetched."""
    asked_on = state.screen_name
    record = await state.client.record(number)
    if state.screen_name != asked_on:
        return None
    page = ReplayPage.of(record, own_seat(record, state.model.nickname), number)
    page.cursor.go_to(at)
    state.open(page)
    return page


# What a returning player missed


def _offer_catch_up(state: State, screen: ScreenName) -> Iterator[Action]:
    match = state.model.live_match
    missed = len(match.missed) if match else 0
    yield Action(
        "catch-up",
        plural("See the move that you missed", "See the {count} moves that you missed", missed),
        group="menu",
        shown=state.pictures,
        icon="again",
    ).unless(None if missed else msg("You have missed nothing."))


async def _catch_up(state: State, request: Request | None = None) -> None:
    match = state.model.live_match
    recap = await state.client.ask(commands.GetRecap(), updates.Recap)
    if match is None or match is not state.model.live_match or len(recap.steps) < 2:
        return
    versions = [step.version for step in recap.steps]
    first = versions[0]
    known = first >= 0 and versions[-1] < len(match.history)
    in_order = versions == list(range(first, first + len(versions)))
    if (
        known
        and in_order
        and all(s.state.nicknames == match.position.nicknames for s in recap.steps)
    ):
        steps = [Step(None, s.state, match.history[s.version], s.made_by) for s in recap.steps]
        state.open(ReplayPage(ReplayCursor(steps, match.history[:first]), match.seat, recap=True))


async def show_what_was_missed(state: State) -> None:
    """On coming back to a patient table, play the missed moves if there are pictures to show."""
    match = state.model.live_match
    animated = state.pictures and state.preferences.current.display.pace
    if animated and match and match.missed and match.settings.patience:
        with suppress(Refusal):  # The board is right without it.
            await _catch_up(state)


# Moving through a replay


def _cursor(state: State) -> ReplayCursor:
    assert isinstance(state.page, ReplayPage)
    return state.page.cursor


def _mover(
    id: str, label: Message, icon: str, direction: int, move: Callable[[ReplayCursor, int], None]
) -> ActionType:
    def offer(state: State, screen: ScreenName) -> Iterator[Action]:
        cursor, closed = _cursor(state), None
        if cursor.number == (cursor.last if direction > 0 else 0):
            closed = msg("This is the end.") if direction > 0 else msg("This is the start.")
        yield Action(id, label, closed=closed, group="paging", icon=icon)

    def run(state: State, request: Request) -> None:
        move(_cursor(state), direction)
        state.changed("page")

    return ActionType(id, label, "replay", ("replay",), offer, run)


def _offer_go_to(state: State, screen: ScreenName) -> Iterator[Action]:
    cursor = _cursor(state)
    where = Field("move", msg("Move"), str(cursor.number), numbers=range(cursor.last + 1))
    yield Action("go-to", msg("Go to a move"), fields=(where,))


def _go_to(state: State, request: Request) -> None:
    _cursor(state).go_to(int(request["move"]))
    state.changed("page")


ACTIONS = (
    ActionType(
        "replay",
        msg("step through a finished match"),
        "match",
        (*SIGNED_IN, "rankings"),
        _offer_replay,
        _replay,
        drawn_on=("result", "rankings"),
    ),
    ActionType(
        "catch-up",
        msg("what happened since your last move"),
        "match",
        ("match",),
        _offer_catch_up,
        _catch_up,
    ),
    _mover("round-back", msg("Back a round"), "previous", -1, ReplayCursor.leap),
    _mover("step-back", msg("Back a move"), "back", -1, ReplayCursor.step),
    _mover("step", msg("On a move"), "arrow", 1, ReplayCursor.step),
    _mover("round", msg("On a round"), "next", 1, ReplayCursor.leap),
    ActionType(
        "go-to",
        msg("go to a move of the replay"),
        "replay",
        ("replay",),
        _offer_go_to,
        _go_to,
        drawn_on=(),
    ),
)
