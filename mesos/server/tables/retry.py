"""Making a practice match against bots of the first moves of another match."""

from attrs import evolve

from mesos.protocol.reasons import Reason
from mesos.protocol.values import OVER_DAYS, TableSettings
from mesos.rules import BadRecord, Record, replay
from mesos.server.lobby.roster import spare_bot_names
from mesos.server.session import Session
from mesos.server.stored import StoredMatch, StoredSeat

NO_MATCH = 0
"""What a retry of a saved record is a retry of. Matches are numbered from 1."""


def uploaded(record: Record, seat: int, session: Session) -> StoredMatch:
    """A saved record as a match to retry. Of its nicknames, only those of our own bots count."""
    try:
        replay(record)
    except BadRecord:
        raise Reason.RETRY_BAD_RECORD.refusal() from None
    if seat >= len(record.players):
        raise Reason.RETRY_BAD_RECORD.refusal()
    names = list(record.players)
    names[seat] = session.nickname
    seats = [StoredSeat(key=None)] * len(names)
    seats[seat] = StoredSeat(key=session.key)
    for bot in set(spare_bot_names(())).intersection(names):
        seats[names.index(bot)] = StoredSeat(key=None, level="normal")
    return StoredMatch(
        id=NO_MATCH,
        code="",
        record=evolve(record, players=tuple(names)),
        seats=tuple(seats),
        settings=TableSettings(players=len(names), hints=True, patience=OVER_DAYS),
        practice=True,
    )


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
