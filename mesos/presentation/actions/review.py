"""Having the coach go over a finished game, and going to what it found."""

from collections import deque
from collections.abc import Iterator
from itertools import count, islice

from attrs import evolve

from mesos.bots.coach import CoachBusy
from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Request
from mesos.presentation.actions.replay import listed_matches, named_match, open_replay, own_seat
from mesos.presentation.message import Message, msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.problem import Problem
from mesos.presentation.review import GameReview, Moment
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


def moments_with_actions(state: State) -> list[tuple[Moment, Action]]:
    """The review's key moments, each with the action that shows it on the board."""
    ranks, found = count(1), []
    for moment in state.review.moments if state.review else ():
        id, argument = ("mistake", str(next(ranks))) if moment.faulted else ("turning-point", "")
        found.append((moment, Action(id, msg("Show me"), argument, group="row", icon="eye")))
    return found


def _moment_action(id: str, summary: Message) -> ActionType:
    def offer(state: State, screen: ScreenName) -> Iterator[Action]:
        return (action for _, action in moments_with_actions(state) if action.id == id)

    async def show(state: State, request: Request) -> None:
        for moment, action in moments_with_actions(state):
            if (action.id, action.argument) == (id, request.argument):
                await open_replay(state, named_match(state, ""), moment.number - 1)

    return ActionType(id, summary, "replay", ("result",), offer, show)


def _offer_next_mistake(state: State, screen: ScreenName) -> Iterator[Action]:
    page = state.page
    assert isinstance(page, ReplayPage)
    review = state.review_of(page.record)
    faulted = review.faulted if review else []
    at_the_only_one = faulted == [page.cursor.number + 1]
    yield Action(
        "next-mistake",
        msg("Next mistake"),
        closed=msg("This is the only mistake.") if at_the_only_one else None,
        icon="warning",
    ).unless(None if faulted else msg("A review has found no mistake here."))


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
    _moment_action("mistake", msg("see one of the review's mistakes on the board")),
    _moment_action("turning-point", msg("see the move on which the game turned")),
    ActionType(
        "next-mistake",
        msg("go to the next mistake in a reviewed replay"),
        "replay",
        ("replay",),
        _offer_next_mistake,
        _next_mistake,
    ),
)
