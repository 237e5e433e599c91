"""Who has a seat in a lobby. Each change gives a new `StoredLobby`, or raises `Refusal`."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from mesos.protocol.reasons import Reason
from mesos.protocol.text import BOT_SUFFIX, nickname_key
from mesos.protocol.values import Level
from mesos.server.session import Session
from mesos.server.stored import StoredLobby, StoredMember, StoredSeat

_BOT_NAMES = ("Flint", "Ochre", "Ember", "Moss")


def spare_bot_names(taken: Collection[str]) -> Iterator[str]:
    return (name + BOT_SUFFIX for name in _BOT_NAMES if name + BOT_SUFFIX not in taken)


def free_seats(lobby: StoredLobby) -> int:
    return lobby.settings.players - len(lobby.members)


def players(lobby: StoredLobby) -> dict[str, StoredMember]:
    """The members who are not the server's bots, by key."""
    return {member.seat.key: member for member in lobby.members if member.seat.key}


def bots(lobby: StoredLobby) -> dict[str, Level]:
    return {member.nickname: member.seat.level for member in lobby.members if member.seat.level}


def host(lobby: StoredLobby) -> StoredMember | None:
    """The first person. Programs count only at a table that a program opened."""
    candidates = players(lobby).values()
    return next((m for m in candidates if lobby.for_programs or not m.seat.program), None)


def find(lobby: StoredLobby, nickname: str) -> StoredMember:
    """A bot may be named without its suffix."""
    key = nickname_key(nickname)
    for wanted in key, key + BOT_SUFFIX:
        for member in lobby.members:
            if nickname_key(member.nickname) == wanted:
                return member
    raise Reason.NO_SUCH_MEMBER.refusal()


def with_player(lobby: StoredLobby, session: Session) -> StoredLobby:
    if session.key in lobby.removed:
        raise Reason.REMOVED.refusal()
    if not free_seats(lobby):
        raise Reason.TABLE_FULL.refusal()
    declined = tuple(other for other in lobby.declined if other.seat.key != session.key)
    return evolve(lobby, members=(*lobby.members, _member(session)), declined=declined)


def declined_by(lobby: StoredLobby, session: Session) -> StoredLobby:
    return evolve(lobby, declined=(*lobby.declined, _member(session)))


def _member(session: Session) -> StoredMember:
    seat = StoredSeat(key=session.key, program=session.program)
    return StoredMember(nickname=session.nickname, seat=seat)


def with_bots(lobby: StoredLobby, levels: Sequence[Level]) -> StoredLobby:
    if len(levels) > free_seats(lobby):
        raise Reason.TABLE_FULL.refusal()
    added = (
        StoredMember(nickname=name, seat=StoredSeat(key=None, level=level))
        for name, level in zip(spare_bot_names(bots(lobby)), levels, strict=False)
    )
    return evolve(lobby, members=(*lobby.members, *added))


def without(lobby: StoredLobby, member: StoredMember) -> StoredLobby:
    return evolve(lobby, members=tuple(other for other in lobby.members if other != member))


def with_programs(lobby: StoredLobby, keys: Collection[str]) -> StoredLobby:
    """Mark the members who took their seats as people, but have come back as programs."""
    members = (
        evolve(member, seat=evolve(member.seat, program=True))
        if member.seat.key in keys
        else member
        for member in lobby.members
    )
    return evolve(lobby, members=tuple(members))
