"""A page of the best scores, the ratings, a player's past matches or the players online."""

from collections.abc import Callable
from datetime import date, datetime, time

from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Date, Listed, Message, Ordinal, Player, msg
from mesos.protocol.updates import Daily, Matches, PlayerList, Ranking, Ratings, Standings
from mesos.protocol.values import OnlinePlayer, PastMatch

Page = Ranking | Daily | Ratings | Standings | Matches | PlayerList


def day(iso_date: str) -> Argument:
    """A date written as YYYY-MM-DD, as the reader writes dates."""
    try:
        return Date(datetime.combine(date.fromisoformat(iso_date), time(12)).timestamp())
    except (ValueError, OverflowError, OSError):
        return iso_date


def _standings_title(page: Standings, day: Callable[[str], Argument]) -> Message:
    if page.since and page.until:
        return msg("Wins from {first} to {last}", first=day(page.since), last=day(page.until))
    if page.since:
        return msg("Wins since {date}", date=day(page.since))
    return msg("Wins of all time")


def page_listing(page: Page, day: Callable[[str], Argument] = day) -> Listing:
    position, player = msg("Position"), msg("Player")
    match page:
        case Ranking():
            return Listing(
                msg("Best {players}-player practice scores", players=page.players)
                if page.practice
                else msg("Best {players}-player scores", players=page.players),
                (position, player, msg("Score"), msg("Date")),
                [(r.position, Player(r.nickname), r.score, day(r.date)) for r in page.results],
            )
        case Daily():
            return Listing(
                msg("First tries at the deal of {date}", date=day(page.date)),
                (position, player, msg("Score")),
                [(r.position, Player(r.nickname), r.score) for r in page.results],
            )
        case Ratings():
            return Listing(
                msg("Skill ratings"),
                (position, player, msg("Rating"), msg("Matches")),
                [
                    (r.position, Player(r.nickname), f"{r.rating:.0f}", r.matches)
                    for r in page.results
                ],
            )
        case Standings():
            return Listing(
                _standings_title(page, day),
                (position, player, msg("Wins"), msg("Matches"), msg("Best score")),
                [
                    (
                        r.position,
                        Player(r.nickname),
                        r.wins,
                        r.matches,
                        "" if r.best_score is None else r.best_score,
                    )
                    for r in page.results
                ],
            )
        case Matches():
            return Listing(
                msg("Your matches"),
                (msg("Match"), msg("Date"), msg("Result"), msg("Players")),
                [
                    (str(m.match), day(m.date), _result(m), Listed(map(Player, m.players), "comma"))
                    for m in page.results
                ],
            )
        case PlayerList():
            return Listing(
                msg("Online"),
                (player, msg("Kind"), msg("Doing"), msg("Table")),
                [
                    (
                        Player(p.nickname),
                        msg("program") if p.bot else msg("person"),
                        _doing(p),
                        p.lobby or "",
                    )
                    for p in page.results
                ],
            )


def span_text(page: Page) -> Message | None:
    if not page.results:
        return None
    first, last = page.offset + 1, page.offset + len(page.results)
    return msg("{first} to {last} of {total}", first=first, last=last, total=page.total)


def empty_text(page: Page) -> Message:
    match page:
        case Ranking(practice=True):
            return msg(
                "No practice scores yet. A retry, or a game with a turn taken back, sets none."
            )
        case Ranking():
            return msg("No scores of this kind yet. Finish a match to set the first.")
        case Daily():
            return msg("Nobody has finished this deal yet.")
        case Ratings():
            return msg("Nobody is rated yet. Ratings come from matches without bots or hints.")
        case Standings():
            return msg("No match between people has been played in this time.")
        case Matches():
            return msg("You have not finished a match here yet.")
        case PlayerList():
            return msg("Nobody is online.")


def _result(match: PastMatch) -> Listed:
    parts = [msg("{place} with {score}", place=Ordinal(match.place), score=match.score)]
    if match.ending == "forfeit":
        parts.append(msg("forfeit"))
    if match.practice:
        parts.append(msg("practice"))
    return Listed(parts, "comma")


def _doing(player: OnlinePlayer) -> Message:
    return {
        "idle": msg("idle"),
        "waiting": msg("waiting"),
        "playing": msg("playing"),
        "watching": msg("watching"),
    }[player.doing]
