"""What a player can do about a match, besides moving: hurry it, end it, and play again."""

from collections.abc import Iterator

from mesos.client.state.match_state import MatchState
from mesos.presentation.actions.model import Action, ActionType, Request, Style
from mesos.presentation.actions.practice import just_learned
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.refusals import because
from mesos.presentation.words.turns import player
from mesos.protocol import commands
from mesos.protocol.reasons import Reason


def _own_match(state: State) -> MatchState | None:
    return state.model.live_match if state.model.place == "playing" else None


def _has_other_people(match: MatchState) -> bool:
    return len(match.position.seats) > len(match.bots) + 1


def _offer_play_on(state: State, screen: ScreenName) -> Iterator[Action]:
    match = _own_match(state)
    if match is None or match.position.turn is None:
        return
    late, reason = player(match.position, match.position.turn), None
    if not match.settings.patience:
        reason = because(Reason.TABLE_NOT_PATIENT)
    elif match.my_turn:
        reason = because(Reason.YOUR_OWN_TURN)
    elif match.late is None:
        reason = because(Reason.NOT_LATE, player=late.nickname)
    yield Action(
        "play-on",
        msg("Play on with a bot"),
        question=msg("Let a bot play for {player} until they are back?", player=late),
        icon="bot",
    ).unless(reason)


def _no_hurry(match: MatchState, now: float) -> Reason | None:
    if match.settings.patience:
        return Reason.NO_CLOCK_HERE
    if match.my_turn:
        return Reason.YOUR_OWN_TURN
    if match.paused:
        return Reason.PAUSED
    return Reason.CLOCK_RUNNING if match.clock_left(now) is not None else None


def _offer_hurry(state: State, screen: ScreenName) -> Iterator[Action]:
    if match := _own_match(state):
        reason = _no_hurry(match, state.model.now)
        yield Action(
            "hurry",
            msg("Put a clock on a slow player"),
            group="menu",
            shown=_has_other_people(match),
            icon="clock",
        ).unless(reason and because(reason))


def _offer_idle_return(state: State, screen: ScreenName) -> Iterator[Action]:
    if (match := _own_match(state)) and match.seat is not None:
        absence = match.away.get(match.seat)
        action = Action("here", msg("I am back"), style="primary")
        replaced = match.seat in match.stand_ins or (absence and absence.idle)
        yield action.unless(None if replaced else msg("You count as present."))


def _no_abandoning(match: MatchState, now: float) -> Message | None:
    if match.seat in match.awaited:
        return because(Reason.FORFEIT_AWAITED)
    if match.seat in match.abandoning:
        return msg("You have agreed to end the match. A move of yours takes that back.")
    if match.practice and not match.settings.patience and not match.paused:
        return because(Reason.NOT_PAUSED)
    return None


def _offer_abandon(state: State, screen: ScreenName) -> Iterator[Action]:
    if (match := _own_match(state)) is None:
        return
    now = state.model.now
    at_once = not _has_other_people(match) or (match.practice and not match.settings.patience)
    if at_once:
        label = msg("End the match with no result")
        question = msg("End the match? It ends for everyone, with no result.")
    else:
        label = msg("Agree to end the match") if match.abandoning else msg("Offer to end the match")
        question = msg("The match ends with no result once everyone has agreed. Do you?")
    pressing = bool(match.abandoning) or (match.paused and match.forfeit_left(now) is None)
    yield Action(
        "abandon",
        label,
        question=question,
        style="danger",
        group="main" if pressing else "menu",
        icon="close",
        shown=not state.solo,
    ).unless(_no_abandoning(match, now))


def _offer_resign(state: State, screen: ScreenName) -> Iterator[Action]:
    if _own_match(state):
        question = msg("Resign? You will finish last, and cannot come back.")
        yield Action(
            "resign", msg("Resign"), question=question, style="danger", group="menu", icon="warning"
        )


async def _resign(state: State, request: Request) -> None:
    await state.client.resign()
    state.note(msg("You have resigned."))


# After the match


def _offer_rematch(state: State, screen: ScreenName) -> Iterator[Action]:
    model = state.model
    if model.place == "tables":
        likely = model.rematch or (screen != "tables" and not just_learned(state))
        yield Action(
            "rematch",
            msg("Join the rematch") if model.rematch else msg("Rematch"),
            closed=state.busy,
            style="primary" if likely else "normal",
            icon="again",
        ).unless(None if model.after or model.rematch else because(Reason.NO_REMATCH))


def _offer_decline(state: State, screen: ScreenName) -> Iterator[Action]:
    model, label = state.model, msg("Decline the rematch")
    if model.place != "tables":
        return
    for seat in model.seats if screen == "tables" else ():
        if seat.offered_by and not (model.rematch and model.rematch.lobby == seat.lobby):
            yield Action(
                "decline",
                msg("Decline {player}'s rematch", player=Player(seat.offered_by)),
                seat.lobby,
            )
    yield Action("decline", label).unless(
        None if model.rematch else msg("Nobody offers you a rematch.")
    )


async def _decline(state: State, request: Request) -> None:
    offer = state.model.rematch
    await state.client.decline_rematch(request.argument or (offer.lobby if offer else ""))
    state.note(msg("You have declined the rematch."))


async def _rematch(state: State, request: Request) -> None:
    with state.holding(msg("Setting the table…")):
        await state.client.rematch()


def _offer_results(state: State, screen: ScreenName) -> Iterator[Action]:
    if state.model.result and state.model.place == "tables":
        style: Style = "primary" if screen == "match" else "normal"
        yield Action("results", msg("Results"), style=style, shown=screen != "result", icon="crown")


def _offer_board(state: State, screen: ScreenName) -> Iterator[Action]:
    if state.model.match:
        yield Action("board", msg("Board"), icon="back", help=msg("The final board and the log."))


def _show_results(state: State, request: Request) -> None:
    state.after_match = "result"
    state.changed("place")


def _show_board(state: State, request: Request) -> None:
    state.after_match = "match"
    state.changed("place")


_AFTER: tuple[ScreenName, ...] = ("tables", "match", "result")

ACTIONS = (
    ActionType(
        "here",
        msg("say that you are back, after the clock or a bot has moved for you"),
        "match",
        ("match",),
        _offer_idle_return,
        lambda state, _: state.client.request(commands.Looking(looking=True)),
    ),
    ActionType(
        "play-on",
        msg("let a bot play for someone who is late"),
        "match",
        ("match",),
        _offer_play_on,
        lambda state, _: state.client.request(commands.PlayOn()),
        versioned=True,
    ),
    ActionType(
        "hurry",
        msg("at a live table, put a clock on a player who has been idle for long"),
        "match",
        ("match",),
        _offer_hurry,
        lambda state, _: state.client.request(commands.StartClock()),
    ),
    ActionType(
        "abandon",
        msg("end the match with no result, or agree to"),
        "match",
        ("match",),
        _offer_abandon,
        lambda state, _: state.client.request(commands.Abandon()),
    ),
    ActionType(
        "resign",
        msg("give up your seat and place last"),
        "match",
        ("match",),
        _offer_resign,
        _resign,
    ),
    ActionType(
        "rematch", msg("play the same people again"), "match", _AFTER, _offer_rematch, _rematch
    ),
    ActionType("decline", msg("turn down a rematch"), "match", _AFTER, _offer_decline, _decline),
    ActionType(
        "results",
        msg("the result of the last match"),
        "match",
        _AFTER,
        _offer_results,
        _show_results,
    ),
    ActionType("board", msg("the final board"), "match", ("result",), _offer_board, _show_board),
)
