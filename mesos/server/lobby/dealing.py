"""Making a match of a lobby, from a random deal or a named one."""

from datetime import UTC, datetime
from random import Random

from attrs import evolve

from mesos.protocol.reasons import Reason
from mesos.rules import Record, shuffle
from mesos.rules.cards import MIN_PLAYERS
from mesos.rules.named_deals import named_deal, named_seating, tidy_name
from mesos.server.practice import is_person, is_practice
from mesos.server.stored import SeatState, StoredLobby, StoredMatch, StoredSeat

DAILY_BOTS = ["normal", "normal"]


def utc_day(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).date().isoformat()


def deal_match(lobby: StoredLobby, random: Random, served: float, date: float) -> StoredMatch:
    """The match that a lobby would start now. It has no id yet."""
    count, name = len(lobby.members), lobby.settings.deal
    if count < MIN_PLAYERS:
        raise Reason.TOO_FEW_PLAYERS.refusal()
    if name is None:
        seated = random.sample(lobby.members, count)
        deal = shuffle(count, random)
    else:
        # Players come before bots, so that the order of adding bots changes nobody's seat.
        members = sorted(lobby.members, key=lambda member: member.seat.key is None)
        seated = [members[number] for number in named_seating(name, count)]
        deal = named_deal(name, count)
    seats = tuple(evolve(member.seat, state=SeatState(seen=served)) for member in seated)
    today = utc_day(date)
    return StoredMatch(
        id=0,
        code=lobby.code,
        record=Record.of(tuple(member.nickname for member in seated), deal),
        seats=seats,
        settings=evolve(lobby.settings, players=count),
        practice=is_practice(lobby.settings, seats),
        daily=today if name and tidy_name(name) == today and _is_daily_table(seats) else None,
        chat=lobby.chat,
        turn_began=served,
        turn_date=date,
    )


def _is_daily_table(seats: tuple[StoredSeat, ...]) -> bool:
    others = [seat.level for seat in seats if not is_person(seat)]
    return others == DAILY_BOTS and len(seats) == len(DAILY_BOTS) + 1
