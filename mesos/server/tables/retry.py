"""Making a practice match against bots of the first moves of another match."""

from attrs import evolve

from mesos.protocol.reasons import Reason
from mesos.rules import replay
from mesos.server.lobby.roster import spare_bot_names
from mesos.server.session import Session
from mesos.server.stored import StoredMatch, StoredSeat


def retry_from(source: StoredMatch, session: Session, moves: int) -> StoredMatch:
    """The player keeps their seat, and so do the server's bots. New bots take the other seats."""
    record = source.record
    spare_names = spare_bot_names(record.players)
    names, seats = [], []
    for name, seat in zip(record.players, source.seats, strict=True):
        if seat.key == session.key:
            names.append(session.nickname)
            seats.append(StoredSeat(key=session.key, program=session.program))
        else:
            names.append(name if seat.level else next(spare_names))
            seats.append(StoredSeat(key=None, level=seat.level or "normal"))
    record = evolve(
        record,
        players=tuple(names),
        moves=record.moves[:moves],
        resigned=(),
        forfeit_winner=None,
        clock_moves=tuple(number for number in record.clock_moves if number < moves),
        stand_in_moves=tuple(number for number in record.stand_in_moves if number < moves),
    )
    turn = replay(record)[-1].position.turn
    if len(record.moves) < moves or turn is None:
        raise Reason.RETRY_TOO_FAR.refusal(moves=moves)
    return StoredMatch(
        id=0,
        code="",
        record=record,
        seats=tuple(seats),
        settings=evolve(source.settings, private=True),
        practice=True,
        retry_of=source.id,
    )
