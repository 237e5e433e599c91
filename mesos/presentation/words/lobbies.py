"""Tables before their match, and a player's seats, in words."""

from collections.abc import Iterable

from mesos.presentation.message import (
    Ago,
    Duration,
    Listed,
    Message,
    Player,
    msg,
    paragraph,
    plural,
    verbatim,
)
from mesos.protocol.updates import Lobby
from mesos.protocol.values import OVER_DAYS, TONIGHT, Level, Seat, Table, TableSettings


def names(nicknames: Iterable[str]) -> Listed:
    return Listed(map(Player, nicknames))


def level_name(level: Level) -> Message:
    return {"easy": msg("Easy"), "normal": msg("Normal"), "hard": msg("Hard")}[level]


def bot_text(level: Level) -> Message:
    return {"easy": msg("easy bot"), "normal": msg("normal bot"), "hard": msg("hard bot")}[level]


def player_count(players: int) -> Message:
    return plural("{count} player", "{count} players", players)


def pace_name(patience: int | None, clock: int | None) -> Message:
    if patience in (TONIGHT, OVER_DAYS):
        return msg("tonight") if patience == TONIGHT else msg("over days")
    if patience:
        return msg("waits {time}", time=Duration(patience))
    return msg("live, {seconds} s a move", seconds=clock) if clock else msg("live, no clock")


def settings_text(settings: TableSettings, rematch: bool = False) -> Message:
    """Such as "4 players, public, tonight"."""
    access = msg("private") if settings.private else msg("public")
    parts = [
        player_count(settings.players),
        msg("a rematch") if rematch else access,  # Which is never listed.
        pace_name(settings.patience, settings.clock),
    ]
    if settings.stand_in:
        parts.append(msg("{bot} stands in", bot=bot_text(settings.stand_in)))
    if settings.hints:
        parts.append(msg("hints"))
    if settings.deal:
        parts.append(msg("deal “{name}”", name=settings.deal))
    return verbatim(Listed(parts, "comma"))


def pace_text(settings: TableSettings) -> Message:
    """What becomes of a player who is away or slow."""
    if settings.patience:
        return msg(
            "The table waits. After {time}, the others may let a bot play for whoever is late.",
            time=Duration(settings.patience),
        )
    if settings.stand_in:
        return msg("Live: a bot plays for anyone who is away.")
    return msg("Live: anyone who is away loses their turns.")


def rating_text(lobby: Lobby) -> Message:
    if lobby.rated:
        return msg("Rated, with no hints.")
    return msg("Not rated, and hints are on.") if lobby.hints else msg("Not rated, with no hints.")


def table_status(table: Table) -> Message:
    if table.playing:
        state = msg("Playing")
    else:
        state = msg("Quick match") if table.quick else msg("Waiting")
    return msg("{state}, {pace}", state=state, pace=pace_name(table.patience, table.clock))


def lobby_title(lobby: Lobby) -> Message:
    if lobby.quick:
        return msg("Quick match")
    if lobby.rematch:
        return msg("{host}'s rematch", host=Player(lobby.host))
    return msg("{host}'s table", host=Player(lobby.host))


def lobby_status(lobby: Lobby, hosting: bool) -> Message:
    """What a member is waiting for, and who will not come."""
    if not lobby.declined:
        return _waiting_text(lobby, hosting)
    count, players = len(lobby.declined), names(lobby.declined)
    declined = plural("{players} has declined.", "{players} have declined.", count, players=players)
    return paragraph(declined, _waiting_text(lobby, hosting))


def _waiting_text(lobby: Lobby, hosting: bool) -> Message:
    free = lobby.settings.players - len(lobby.members)
    if lobby.quick and lobby.bots_offered:
        return plural(
            "Waiting for {count} more player. Bots can fill the table.",
            "Waiting for {count} more players. Bots can fill the table.",
            free,
        )
    if lobby.quick:
        return plural(
            "Waiting for {count} more player. It starts when full.",
            "Waiting for {count} more players. It starts when full.",
            free,
        )
    if free <= 0:
        return msg("The table is full: anyone may start.")
    if not hosting:
        return plural(
            "Waiting for {count} more player, or for {host} to start.",
            "Waiting for {count} more players, or for {host} to start.",
            free,
            host=Player(lobby.host),
        )
    if lobby.rematch and not lobby.declined:
        return msg("The others have been offered the rematch. Waiting for their answer.")
    if len(lobby.members) < 2:
        return msg("Invite a friend, or add a bot.")
    return plural(
        "Waiting for {count} more player, or start now.",
        "Waiting for {count} more players, or start now.",
        free,
    )


def seat_title(seat: Seat, nickname: str) -> Message:
    others = [member for member in seat.members if member != nickname]
    if others:
        return msg("With {players}", players=names(others))
    return msg("Only you so far")


def seat_detail(seat: Seat, age: float) -> Message:
    if seat.offered_by:
        return msg("{player} offers a rematch.", player=Player(seat.offered_by))
    if seat.match is None:
        return msg(
            "Not started: {taken} of {seats} seats taken",
            taken=len(seat.members),
            seats=seat.settings.players,
        )
    if seat.your_turn:
        return msg("Your turn. Last move {when}", when=Ago(age))
    if seat.turn:
        return msg(
            "Waiting for {player}. Last move {when}", player=Player(seat.turn), when=Ago(age)
        )
    return msg("Last move {when}", when=Ago(age))
