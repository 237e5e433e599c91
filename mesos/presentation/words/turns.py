"""Whose turn it is and who is away, in words."""

from mesos.client.state.match_state import MatchState
from mesos.presentation.message import Countdown, Message, Player, msg, paragraph, plural
from mesos.presentation.words.lobbies import names
from mesos.protocol.updates import Watchers
from mesos.rules import EVENTS, PASS, Position, legal_moves
from mesos.rules.cards import ROUNDS
from mesos.rules.names import ERA_NUMERALS


def player(position: Position, seat: int) -> Player:
    return Player(position.nicknames[seat], seat)


def round_text(position: Position) -> Message:
    era = ERA_NUMERALS[position.era]
    return msg("Round {number}/{last}, era {era}", number=position.round, last=ROUNDS, era=era)


def turn_text(position: Position, seat: int | None) -> Message:
    """Whose turn it is and what they must do, as said to `seat`."""
    if position.turn is None:
        return msg("The game is over.") if position.phase == "over" else msg("The round is over.")
    if position.turn == seat:
        return _own_turn_text(position)
    mover = player(position, position.turn)
    if position.phase == "place":
        return msg("{player} is choosing a tile.", player=mover)
    if position.phase == "extra":
        return msg("{player} may take an extra card.", player=mover)
    return plural(
        "{player} has {count} card to take.",
        "{player} has {count} cards to take.",
        position.upper_picks + position.lower_picks,
        player=mover,
    )


def _usable(picks: int, row: tuple[str, ...]) -> int:
    """A pick is lost if its row has too few cards that can be taken."""
    return min(picks, sum(card not in EVENTS for card in row))


def _own_turn_text(position: Position) -> Message:
    if position.phase == "place":
        return msg("Your turn: choose a tile.")
    if position.phase == "extra":
        return msg("Your turn: take an extra upper card, or pass.")
    upper = _usable(position.upper_picks, position.upper)
    lower = _usable(position.lower_picks, position.lower)
    if upper and lower:
        task = plural(
            "Your turn: take {upper} upper and {lower} lower card.",
            "Your turn: take {upper} upper and {lower} lower cards.",
            max(upper, lower),
            upper=upper,
            lower=lower,
        )
    elif upper:
        task = plural(
            "Your turn: take {count} upper card.", "Your turn: take {count} upper cards.", upper
        )
    else:
        task = plural(
            "Your turn: take {count} lower card.", "Your turn: take {count} lower cards.", lower
        )
    return paragraph(task, msg("You may pass.")) if PASS in legal_moves(position) else task


def absence_text(match: MatchState, seat: int, now: float) -> Message | None:
    """What becomes of a seat whose player is not there, without their name."""
    absence = match.away.get(seat)
    if absence and absence.resigned:
        return msg("resigned")
    if seat in match.stand_ins:
        return msg("away, a bot stands in")
    if absence is None:
        return None
    if match.paused or match.settings.patience:
        return msg("away")
    grace = match.grace_left(absence, now)
    if grace and match.settings.stand_in:
        return msg("away, a bot takes over in {time}", time=Countdown(grace))
    if grace:
        return msg("away, skipped in {time}", time=Countdown(grace))
    return (
        msg("away, a bot stands in") if match.settings.stand_in else msg("away, turns are skipped")
    )


def absence_line(match: MatchState, seat: int, now: float) -> Message | None:
    state = absence_text(match, seat, now)
    return state and msg("{player}: {state}.", player=player(match.position, seat), state=state)


def pause_text(match: MatchState, now: float) -> Message | None:
    """Why play has stopped, if it has."""
    if not match.paused:
        return None
    forfeit = match.forfeit_left(now)
    if match.seat in match.away and forfeit is not None:
        return msg(
            "You count as away, and lose by forfeit in {time} unless you say that you are back.",
            time=Countdown(forfeit),
        )
    if match.seat in match.away:
        return msg("You count as away, so the match is paused.")
    if forfeit is None:
        return msg("The match is paused until another player returns.")
    return msg(
        "Play is suspended: a win by forfeit in {time} if nobody returns.", time=Countdown(forfeit)
    )


def late_text(match: MatchState) -> Message | None:
    if match.late is None:
        return None
    if match.late == match.seat:
        return msg("The table has waited a while for you: the others may let a bot play on.")
    late = player(match.position, match.late)
    if match.seat is None:
        return msg("{player} is late.", player=late)
    return msg("{player} is late. You can wait, or let a bot play on for them.", player=late)


def played_for_you_text(match: MatchState) -> Message | None:
    if not match.made_for_me:
        return None
    return plural(
        "While you were away a bot made {count} move for you. The seat is yours again.",
        "While you were away a bot made {count} moves for you. The seat is yours again.",
        match.made_for_me,
    )


def abandoning_text(match: MatchState) -> Message | None:
    if not match.abandoning:
        return None
    return plural(
        "{players} would end the match with no result, if everyone agrees.",
        "{players} would end the match with no result, if everyone agrees.",
        len(match.abandoning),
        players=names(match.position.nicknames[seat] for seat in match.abandoning),
    )


def watchers_text(watchers: Watchers) -> Message | None:
    if not watchers.nicknames:
        return None
    unnamed = watchers.total - len(watchers.nicknames)
    if unnamed > 0:
        return plural("{count} person is watching.", "{count} people are watching.", watchers.total)
    return msg("Watching: {players}.", players=names(watchers.nicknames))
