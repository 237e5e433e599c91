"""Having the coach go over a finished game, and going to what it found."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from mesos.bots.coach import CoachBusy
from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Request
from mesos.presentation.actions.replay import listed_matches, named_match, open_replay, own_seat
from mesos.presentation.message import msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.problem import Problem
from mesos.presentation.review import GameReview
from mesos.presentation.state import ScreenName, State

_REDRAW_EVERY = 0.5
"""Seconds between two reports of progress, since each has a browser's page made again."""
_ASKED_AT_ONCE = 3
"""Moves. That keeps two workers busy, with the next move waiting while a screen is drawn."""


def review_is_due(state: State) -> bool:
    """Whether the match that has just ended is reviewed without the player asking."""
    over = state.model.result
    return state.reviews_unasked and over is not None and over.practice and bool(over.standings)


def _offer_review(state: State, screen: ScreenName) -> Iterator[Action]:
    page, match = state.page, state.model.match
    for number in listed_matches(state, screen):
        yield Action("review", msg("Review"), number, group="row", icon="hint")
    if screen == "replay":
        assert isinstance(page, ReplayPage)
        review, possible = state.review_of(page.record), page.record is not None
    else:
        review = state.review
        possible = screen == "result" and bool(match and match.result and match.result.standings)
    if review is None:
        begun = screen == "result" and review_is_due(state)
    else:
        begun = review.running or review.next_turn is None
    yield Action(
        "review",
        msg("Review the game"),
        typed_fields=(Field("match", msg("Match")),),
        shown=possible and not begun,
        icon="hint",
        help=msg("The coach grades each move, and charts everyone's chances."),
    )


async def run_review(state: State, number: str = "") -> None:
    """Of the match with this number: by default, of the open replay or else the last match."""
    page, match = state.page, state.model.match
    if isinstance(page, ReplayPage) and page.record and not number:
        review = state.begin_review(page.record, page.seat, page.match)
    elif match and match.result and not number.strip():
        if not match.result.standings:
            raise Problem(msg("An abandoned match cannot be reviewed."))
        record = await state.client.record(match.id)
        review = state.begin_review(record, own_seat(record, state.model.nickname), match.id)
    elif opened := await open_replay(state, named_match(state, number)):
        assert opened.record is not None
        review = state.begin_review(opened.record, opened.seat, opened.match)
    else:
        return
    if review.running:
        return
    work = _go_through(state, review)
    if state.pictures:
        state.attempt(work)  # The screen fills in, and the player may look around meanwhile.
    else:
        await work


async def _go_through(state: State, review: GameReview) -> None:
    review.running, tell_at = True, state.model.now
    state.changed("advice")
    asked = (state.advisor.review_move(turn) for turn in review.turns_left)
    waiting = deque(islice(asked, _ASKED_AT_ONCE))
    try:
        while waiting and review is state.current_review:
            move = await waiting.popleft()
            waiting.extend(islice(asked, 1))
            if (turn := review.next_turn) and review.faults_own(move):
                # The better move is then explained by the very plan that a hint gives.
                hint = await state.advisor.hint(turn.position, turn.guided)
                move = evolve(move, best_end=hint.end)
            review.add(move)
            if state.model.now >= tell_at:
                tell_at = state.model.now + _REDRAW_EVERY
                state.changed("advice")
    except CoachBusy:
        raise Problem(msg("The coach is busy. Try again in a moment.")) from None
    finally:
        for unwanted in waiting:
            unwanted.addErrback(lambda failure: None)
        review.running = False
        state.changed("advice")


def _offer_mistake(state: State, screen: ScreenName) -> Iterator[Action]:
    for rank, _ in enumerate(state.review.moments if state.review else (), 1):
        yield Action("mistake", msg("Show me"), str(rank), group="row", icon="eye")


async def _show_mistake(state: State, request: Request) -> None:
    assert state.review is not None
    moment = state.review.moments[int(request.argument) - 1]
    await open_replay(state, named_match(state, ""), moment.number - 1)


def _offer_next_mistake(state: State, screen: ScreenName) -> Iterator[Action]:
    page = state.page
    assert isinstance(page, ReplayPage)
    review = state.review_of(page.record)
    yield Action("next-mistake", msg("Next mistake"), icon="warning").unless(
        None if review and review.faulted else msg("A review has found no mistake here.")
    )


def _next_mistake(state: State, request: Request) -> None:
    """After the last comes the first again."""
    page = state.page
    assert isinstance(page, ReplayPage)
    review = state.review_of(page.record)
    assert review is not None
    later = (number for number in review.faulted if number - 1 > page.cursor.number)
    page.cursor.go_to(next(later, review.faulted[0]) - 1)
    state.changed("page")


ACTIONS = (
    ActionType(
        "review",
        msg("have the coach go over a finished match"),
        "match",
        (*SIGNED_IN, "rankings", "replay"),
        _offer_review,
        lambda state, request: run_review(state, request.argument),
        drawn_on=("result", "rankings", "replay"),
    ),
    ActionType(
        "mistake",
        msg("see one of the review's key moments on the board"),
        "replay",
        ("result",),
        _offer_mistake,
        _show_mistake,
    ),
    ActionType(
        "next-mistake",
        msg("go to the next mistake in a reviewed replay"),
        "replay",
        ("replay",),
        _offer_next_mistake,
        _next_mistake,
    ),
)
