"""A player's turn: choosing, staging and confirming moves, and asking for a hint."""

from collections.abc import Callable, Iterator

from mesos.bots.coach import CoachBusy
from mesos.client.state.match_state import MatchState
from mesos.presentation.actions.model import Action, ActionType, Field, Request
from mesos.presentation.actions.practice import no_taking_back, take_back, take_back_question
from mesos.presentation.message import Message, msg
from mesos.presentation.problem import Problem
from mesos.presentation.selection import after_tap
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Code, Refusal
from mesos.rules import PASS
from mesos.rules.guided import GUIDED_DEAL


def objection(check: Callable[[], object]) -> Message | None:
    """What a check is refused with, if it is."""
    try:
        check()
    except Refusal as refusal:
        return explain(refusal)
    return None


def _not_at_turn(state: State) -> Message | None:
    return objection(state.client.turn.at_turn)


def _nothing_staged(state: State) -> Message | None:
    match = state.model.live_match
    staged = match and match.plan and not match.sending
    return None if staged else msg("No pick is waiting to be confirmed.")


# Choosing


def _offer_select(state: State, screen: ScreenName) -> Iterator[Action]:
    fields = (Field("move", msg("Move")),)
    yield Action("select", msg("Choose"), closed=_not_at_turn(state), fields=fields)


async def _tap(state: State, move: str) -> None:
    turn = state.client.turn
    putting_back, moves = move in turn.at_turn().staged, after_tap(turn, move)
    if turn.at_turn().plan is None:
        state.finish_lesson()
    turn.restage(moves)
    if not (putting_back or state.preferences.current.confirm_picks):
        await turn.confirm(keep=False)


def _offer_take(state: State, screen: ScreenName) -> Iterator[Action]:
    fields = (Field("moves", msg("Move")),)
    yield Action("take", msg("Choose"), closed=_not_at_turn(state), fields=fields)


async def _take(state: State, request: Request) -> None:
    """A typed move was confirmed by its Enter. Only a turn of several picks waits for more."""
    turn, moves = state.client.turn, request.argument.split()
    if not moves:
        raise Problem(msg("Name a tile or a card."), Code.MALFORMED)
    match = turn.at_turn()
    several = match.position.upper_picks + match.position.lower_picks > 1
    wait = state.preferences.current.confirm_picks and (several or match.plan is not None)
    state.finish_lesson()
    turn.stage(*moves)
    if not wait:
        await turn.confirm(keep=False)


def _offer_pass(state: State, screen: ScreenName) -> Iterator[Action]:
    turn, match = state.client.turn, state.model.live_match
    action = Action("pass", msg("Pass"), help=msg("Take nothing more."))
    yield action.unless(objection(lambda: turn.planned([*(match.staged if match else ()), PASS])))


def _offer_confirm(state: State, screen: ScreenName) -> Iterator[Action]:
    match, closed = state.model.live_match, _not_at_turn(state)
    if match and match.plan and not match.plan.complete:
        note = msg("It cannot be undone, and you still have a pick to make.")
        action = Action("confirm", msg("Confirm so far"), closed=closed, help=note)
    else:
        action = Action("confirm", msg("Confirm"), closed=closed, style="primary", icon="check")
    yield action.unless(_nothing_staged(state))


def _offer_undo(state: State, screen: ScreenName) -> Iterator[Action]:
    if not state.pictures and _nothing_staged(state) and not no_taking_back(state):
        # Typed, the word cannot be a slip, as a key or a click could be.
        yield Action("undo", msg("Undo"), question=take_back_question(state), shown=False)
        return
    action = Action("undo", msg("Undo"), icon="undo", help=msg("Put back your last choice."))
    yield action.unless(_nothing_staged(state))


async def _undo(state: State, request: Request) -> None:
    if _nothing_staged(state):
        await take_back(state, request)
    else:
        state.client.turn.undo()


async def _confirm(state: State, request: Request) -> None:
    state.finish_lesson()
    await state.client.turn.confirm()


def _offer_cancel(state: State, screen: ScreenName) -> Iterator[Action]:
    match = state.model.live_match
    several = match is not None and len(match.staged) > 1
    action = Action("cancel", msg("Clear"), shown=several, help=msg("Put them all back."))
    yield action.unless(_nothing_staged(state))


# Hints


def _no_hint(state: State, match: MatchState | None) -> Message | None:
    if match and not match.hints:
        return msg("Hints are off in this match.")
    if reason := _not_at_turn(state):
        return reason
    complete = match and not match.legal
    return msg("Your plan is complete. Undo a pick to get a hint.") if complete else None


def _offer_hint(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "hint",
        msg("Thinking…") if state.thinking else msg("Hint"),
        closed=msg("The coach is still thinking.") if state.thinking else None,
        shown=state.hint is None,
        icon="hint",
        help=msg("Ask for a good move, and why."),
    ).unless(_no_hint(state, state.model.live_match))


async def _hint(state: State, request: Request) -> None:
    match = state.client.turn.at_turn()
    position = match.planned
    if state.hint:
        return
    state.thinking = True
    state.changed("advice")
    hint = None
    try:
        hint = await state.advisor.hint(position, match.settings.deal == GUIDED_DEAL)
    except CoachBusy:
        raise Problem(msg("The coach is busy. Try again in a moment.")) from None
    finally:
        state.thinking = False
        state.show_hint(hint)
    if state.hint is None:
        raise Problem(msg("The game has moved on since you asked for a hint."), Code.STALE_VERSION)


def _offer_follow(state: State, screen: ScreenName) -> Iterator[Action]:
    action = Action("follow", msg("Do it"), style="primary", help=msg("Follow the hint."))
    yield action.unless(None if state.hint else msg("Ask for a hint first."))


async def _follow(state: State, request: Request) -> None:
    """The hinted move is sent if it ends the turn. Otherwise it is staged as any other."""
    turn, hint = state.client.turn, state.hint
    assert hint is not None
    turn.stage(hint.move)
    if not turn.at_turn().legal or not state.preferences.current.confirm_picks:
        await turn.confirm()


def _offer_dismiss(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action("dismiss", msg("Close the hint"))


def _dismiss(state: State, request: Request) -> None:
    lesson = state.lesson
    state.finish_lesson()
    if lesson and lesson.last:
        state.guide_closed = True
    state.show_hint(None)


def _offer_no_lessons(state: State, screen: ScreenName) -> Iterator[Action]:
    action = Action("no-lessons", msg("No more tips"))
    yield action.unless(None if state.lesson else msg("No tip is on show."))


def _stop_lessons(state: State, request: Request) -> None:
    state.guide_closed = True
    state.change_display(prompts=False)


_AT_TABLE: tuple[ScreenName, ...] = ("match",)

ACTIONS = (
    ActionType(
        "select",
        msg("choose a tile or a card, or put it back"),
        "moves",
        _AT_TABLE,
        _offer_select,
        lambda state, request: _tap(state, request.argument.strip()),
        versioned=True,
        drawn_on=(),
    ),
    ActionType(
        "take",
        msg("play a tile or some cards"),
        "moves",
        _AT_TABLE,
        _offer_take,
        _take,
        versioned=True,
        drawn_on=(),
    ),
    ActionType(
        "hint",
        msg("a good move and why, where hints are on"),
        "moves",
        _AT_TABLE,
        _offer_hint,
        _hint,
    ),
    ActionType(
        "dismiss",
        msg("close the hint or the tip"),
        "moves",
        _AT_TABLE,
        _offer_dismiss,
        _dismiss,
        drawn_on=(),
    ),
    ActionType(
        "no-lessons",
        msg("stop the lessons and tips of a first game"),
        "other",
        _AT_TABLE,
        _offer_no_lessons,
        _stop_lessons,
        drawn_on=(),
    ),
    ActionType(
        "pass",
        msg("take nothing more, where the rules allow it"),
        "moves",
        _AT_TABLE,
        _offer_pass,
        lambda state, _: _tap(state, PASS),
        versioned=True,
    ),
    ActionType(
        "undo",
        msg("take back the last planned pick"),
        "moves",
        _AT_TABLE,
        _offer_undo,
        _undo,
        versioned=True,
    ),
    ActionType(
        "cancel",
        msg("drop the whole plan"),
        "moves",
        _AT_TABLE,
        _offer_cancel,
        lambda state, _: state.client.turn.cancel(),
        versioned=True,
    ),
    ActionType(
        "confirm",
        msg("send the picks that you have planned"),
        "moves",
        _AT_TABLE,
        _offer_confirm,
        _confirm,
        versioned=True,
    ),
    ActionType(
        "follow",
        msg("play the hinted move"),
        "moves",
        _AT_TABLE,
        _offer_follow,
        _follow,
        versioned=True,
    ),
)
