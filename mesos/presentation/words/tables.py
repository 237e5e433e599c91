"""The link, the tables and who is at them, in words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mesos.client.state.match_state import MatchState
from mesos.presentation.words.basics import Listing, countdown, figure, listed, ordinal
from mesos.protocol.updates import Lobby, Matches, PlayerList, Ranking, Ratings
from mesos.protocol.values import Absence, PastMatch, Table, TableSettings
from mesos.rules import PASS, Position, legal_moves
from mesos.rules.cards import ROUNDS
from mesos.rules.wording import ERA_NUMERALS, counted

if TYPE_CHECKING:
    from mesos.client.link.session import ConnectionState

Page = Ranking | Ratings | Matches | PlayerList


def link_text(link: "ConnectionState", now: float) -> str:
    """A banner for a link that is not up. Empty for one that is."""
    match link.status:
        case "connecting":
            return "Connecting…"
        case "rejoining" if link.retry_at is not None:
            return f"{link.reason} Trying again in {countdown(link.retry_at - now)}."
        case "rejoining":
            return f"{link.reason} Reconnecting, attempt {link.attempt}…"
    return link.reason


def settings_text(settings: TableSettings) -> str:
    parts = [
        f"{settings.players} players",
        "private" if settings.private else "public",
        f"{settings.clock} s a move" if settings.clock else "no clock",
    ]
    if settings.stand_in:
        parts.append(f"{settings.stand_in} bot stands in")
    if settings.hints:
        parts.append("hints")
    return ", ".join(parts)


def table_status(table: Table) -> str:
    parts = ["playing" if table.playing else "quick match" if table.quick else "waiting"]
    if table.clock:
        parts.append(f"{table.clock} s clock")
    return ", ".join(parts)


def tables_listing(tables: Iterable[Table]) -> Listing:
    rows = [
        (t.lobby, f"{len(t.members)}/{t.players}", table_status(t), ", ".join(t.members))
        for t in tables
    ]
    return Listing("Tables", ("Code", "Seats", "Status", "Players"), list(rows))


def member_text(lobby: Lobby, nickname: str) -> str:
    """A member of a lobby, with their role."""
    role = "host" if nickname == lobby.host and not lobby.quick else lobby.bots.get(nickname)
    return f"{nickname}, {role}" if role else nickname


def may_start(lobby: Lobby, nickname: str) -> bool:
    seated = len(lobby.members)
    full = seated >= lobby.settings.players
    return not lobby.quick and (full or (nickname == lobby.host and seated >= 2))


def lobby_status(lobby: Lobby, nickname: str) -> str:
    """What a member is waiting for."""
    free = lobby.settings.players - len(lobby.members)
    waiting = f"Waiting for {counted(free, 'more player')}"
    if lobby.quick:
        return f"{waiting}. " + (
            "Bots can fill the table." if lobby.bots_offered else "It starts when full."
        )
    if free <= 0:
        return "The table is full: anyone may start."
    if may_start(lobby, nickname):
        return f"{waiting}, or start now."
    return f"{waiting}." if nickname == lobby.host else f"{waiting}, or for {lobby.host} to start."


def round_text(position: Position) -> str:
    return f"Round {position.round}/{ROUNDS}, era {ERA_NUMERALS[position.era]}"


def task_text(position: Position) -> str:
    """What the seat to move must do, such as "take 1 upper and 1 lower card"."""
    if position.phase == "place":
        return "choose a tile"
    if position.phase == "extra":
        return "take an extra upper card, or pass"
    picks = {"upper": position.upper_picks, "lower": position.lower_picks}
    rows = listed([f"{n} {row}" for row, n in picks.items() if n])
    cards = "cards" if max(picks.values()) > 1 else "card"
    return f"take {rows} {cards}" + (", or pass" if PASS in legal_moves(position) else "")


def turn_text(position: Position, seat: int | None) -> str:
    """Whose turn it is and what they must do, as said to `seat`."""
    if position.turn is None:
        return "The game is over." if position.phase == "over" else "The round is over."
    if position.turn == seat:
        return f"Your turn: {task_text(position)}."
    return f"{position.nicknames[position.turn]} is to {task_text(position)}."


def absence_text(match: MatchState, absence: Absence, now: float) -> str:
    """What becomes of an absent seat, without its name."""
    stand_in, grace = match.settings.stand_in, match.grace_left(absence, now)
    if absence.resigned:
        return "resigned"
    if match.paused:
        return "away"
    if grace:
        return f"away, {'a bot takes over' if stand_in else 'skipped'} in {countdown(grace)}"
    return f"away, {'a bot stands in' if stand_in else 'turns are skipped'}"


def pause_text(match: MatchState, now: float) -> str:
    """Why play has stopped. Empty if it has not."""
    if not match.paused:
        return ""
    forfeit = match.forfeit_left(now)
    if forfeit is not None:
        return f"Play is suspended: a win by forfeit in {countdown(forfeit)} if nobody returns."
    return "The match is paused until another player returns."


def presence_lines(match: MatchState, now: float) -> list[str]:
    """Any pause, then who is away."""
    names = match.position.nicknames
    away = [f"{names[a.seat]}: {absence_text(match, a, now)}." for a in match.away.values()]
    return list(filter(None, [pause_text(match, now), *away]))


def page_listing(page: Page) -> Listing:
    """One page of a ranking, the ratings, past matches or the players online."""
    rows: list[tuple[str, ...]]
    match page:
        case Ranking():
            title = f"Best {page.players}-player {'practice ' if page.practice else ''}scores"
            headings = ("Position", "Player", "Score", "Date")
            rows = [(str(r.position), r.nickname, figure(r.score), r.date) for r in page.results]
        case Ratings():
            title, headings = "Skill ratings", ("Position", "Player", "Rating", "Matches")
            rows = [
                (str(r.position), r.nickname, f"{r.rating:.0f}", str(r.matches))
                for r in page.results
            ]
        case Matches():
            title, headings = "Your matches", ("Match", "Date", "Result", "Players")
            rows = [
                (str(m.match), m.date, _past_result(m), ", ".join(m.players)) for m in page.results
            ]
        case PlayerList():
            title, headings = "Online", ("Player", "Kind", "Doing", "Table")
            rows = [
                (p.nickname, "program" if p.bot else "person", p.doing, p.lobby or "")
                for p in page.results
            ]
    span = f"{page.offset + 1:,} to {page.offset + len(rows):,} of {page.total:,}"
    return Listing(f"{title}: {span if rows else 'none'}", headings, rows)


def _past_result(match: PastMatch) -> str:
    notes = ["forfeit"] * (match.ending == "forfeit") + ["practice"] * match.practice
    return ", ".join([f"{ordinal(match.place)} with {figure(match.score)}", *notes])
