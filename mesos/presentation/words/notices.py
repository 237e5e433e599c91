"""News of the link and the table, in words."""

from mesos.client.link.session import ConnectionState
from mesos.client.news import Notice
from mesos.client.state.match_state import MatchState
from mesos.client.state.model import Model
from mesos.presentation.message import Countdown, Listed, Message, Player, msg, paragraph
from mesos.presentation.words.lobbies import bot_text, names, settings_text
from mesos.presentation.words.refusals import explain
from mesos.presentation.words.results import result_headline
from mesos.presentation.words.turns import (
    abandoning_text,
    absence_line,
    pause_text,
    played_for_you_text,
    player,
)
from mesos.protocol.updates import Chat, GameOver

WHILE_AWAY = msg("Since your last move:")
"""It heads the lines of a log, and means nothing without them."""


def link_text(link: ConnectionState, now: float) -> Message | None:
    """What is wrong with a link. None for one that is up, or that the player closed."""
    if link.status == "connecting":
        return msg("Connecting…")
    if link.cause is None:
        return None
    cause = explain(link.cause)
    if link.status != "rejoining":
        return cause
    if link.retry_at is None:
        return msg("{cause} Reconnecting, attempt {number}…", cause=cause, number=link.attempt)
    return msg("{cause} Trying again in {time}.", cause=cause, time=Countdown(link.retry_at - now))


def notice_text(notice: Notice, model: Model) -> Message | None:
    who, cause = Player(notice.subject), model.link.cause
    match notice.kind:
        case "link-lost" if cause and model.place == "playing":
            return msg("{cause} Reconnecting… Your seat is kept.", cause=explain(cause))
        case "link-lost" if cause:
            return msg("{cause} Reconnecting…", cause=explain(cause))
        case "link-back":
            return msg("Connected again.")
        case "link-ended" if cause:
            return explain(cause)
        case "joined":
            return msg("{player} joins.", player=who)
        case "left":
            return msg("{player} leaves.", player=who)
        case "new-host":
            return msg("{player} is now the host.", player=who)
        case "new-settings" if model.lobby:
            terms = settings_text(model.lobby.settings, model.lobby.rematch)
            return msg("The table is now for {terms}.", terms=terms)
        case "removed":
            return msg("The host has removed you.")
        case "table-closed":
            return msg("The table has closed.")
        case "seat-lost":
            return msg(
                "You lost your seat at table {code} with the connection.", code=notice.subject
            )
        case "watched-match-ended":
            return msg("The match that you were watching has ended.")
        case "turn-elsewhere":
            return _turn_elsewhere(notice.subject, model)
        case "rematch-offered":
            return msg("{player} offers a rematch.", player=who)
        case "rematch-withdrawn":
            return msg("{player} no longer offers a rematch.", player=who)
        case "rematch-declined":
            return msg("{player} does not want a rematch.", player=who)
    return _match_notice(notice, model.match, model.now) if model.match else None


def _turn_elsewhere(code: str, model: Model) -> Message:
    members = next((seat.members for seat in model.seats if seat.lobby == code), ())
    others = [member for member in members if member != model.nickname]
    if others:
        return msg(
            "It is your turn at another table: {code}, with {players}.",
            code=code,
            players=names(others),
        )
    return msg("It is your turn at another table.")


def levels_text(match: MatchState) -> Message | None:
    """Which bot is which, where their levels differ."""
    if len(set(match.bots.values())) < 2:
        return None
    position = match.position
    each = (
        msg("{label}: {text}", label=player(position, seat), text=bot_text(level))
        for seat in position.seats
        if (level := match.bots.get(position.nicknames[seat]))
    )
    return msg("{words}.", words=Listed(each, "comma"))


def _match_notice(notice: Notice, match: MatchState, now: float) -> Message | None:
    position = match.position
    seat = (
        position.nicknames.index(notice.subject) if notice.subject in position.nicknames else None
    )
    who, left = Player(notice.subject, seat), Countdown(match.clock_left(now) or 0)
    match notice.kind:
        case "match-begins":
            players = Listed(player(position, each) for each in position.seats)
            return paragraph(
                msg("The match begins, with {players}.", players=players), levels_text(match)
            )
        case "while-away":
            return WHILE_AWAY
        case "clock-moved":
            return msg("The clock moves for {player}.", player=who)
        case "bot-moved":
            return msg("A bot moves for {player}.", player=who)
        case "plan-dropped":
            return msg("The game has moved on, so your plan is dropped.")
        case "clock-warning":
            return msg("In {seconds} s a move will be made for you.", seconds=round(left.seconds))
        case "clock-started" if seat == match.seat:
            return msg("You are put on the clock, with {time} to move.", time=left)
        case "clock-started":
            return msg("{player} is put on the clock, with {time} to move.", player=who, time=left)
        case "away" if seat is not None:
            return absence_line(match, seat, now)
        case "back":
            return msg("{player} is back.", player=who)
        case "paused":
            return pause_text(match, now)
        case "resumed":
            return msg("Play goes on.")
        case "late" if seat == match.seat:
            return msg("The table is waiting for you.")
        case "late":
            return msg("{player} is late.", player=who)
        case "played-for-you":
            return played_for_you_text(match)
        case "standing-in":
            return msg("A bot plays on for {player}, until they are back.", player=who)
        case "wants-to-abandon":
            return abandoning_text(match)
    return None


def over_text(over: GameOver, seen: bool, nickname: str) -> Message:
    """`seen`: whether it is the match on the player's screen."""
    headline = result_headline(over)
    if seen:
        return headline
    if others := [result.nickname for result in over.standings if result.nickname != nickname]:
        return msg(
            "Your match with {players} has ended. {result}", players=names(others), result=headline
        )
    return msg("Another match of yours has ended, with no result.")


def chat_text(chat: Chat, speaker: Player) -> Message:
    if chat.spectator:
        return msg("<{player} (watching)> {text}", player=speaker, text=chat.text)
    return msg("<{player}> {text}", player=speaker, text=chat.text)
