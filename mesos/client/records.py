"""What a match record says of how the match ended."""

from attrs import asdict

from mesos.protocol.text import BOT_SUFFIX
from mesos.protocol.updates import GameOver
from mesos.protocol.values import Ending, Result
from mesos.rules import Position, Record, standings
from mesos.rules.scoring import score_sheet


def ending_of(record: Record, last: Position) -> Ending | None:
    """None for a record that stops early for no reason that it gives."""
    if last.phase == "over":
        return "played"
    staying = [name for seat, name in enumerate(record.players) if seat not in record.resigned]
    deserted = len(staying) == 1 or all(name.endswith(BOT_SUFFIX) for name in staying)
    forfeited = record.forfeit_winner is not None or (record.resigned and deserted)
    return "forfeit" if forfeited else None


def result_of(record: Record, last: Position) -> GameOver:
    """As far as a record tells it. An unfinished one's counts as abandoned, yet has standings."""
    places = standings(last, record.resigned, record.forfeit_winner)
    return GameOver(
        match=0,
        ending=ending_of(record, last) or "abandoned",
        practice=False,
        standings=tuple(
            Result(**asdict(place), sheet=tuple(score_sheet(last, seat)))
            for seat, place in enumerate(places)
        ),
    )
