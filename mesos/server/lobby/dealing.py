"""Making a match of a lobby, from a random deal or a named one."""

import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256
from random import Random

from attrs import evolve

from mesos.protocol.reasons import Reason
from mesos.rules import Deal, Record, shuffle
from mesos.rules.cards import ERAS, MIN_PLAYERS, SETUPS, era_buildings, piles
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
        daily=today if name and _tidy(name) == today and _is_daily_table(seats) else None,
        chat=lobby.chat,
        turn_began=served,
        turn_date=date,
    )


def named_deal(name: str, players: int) -> Deal:
    """The same for a name and a table size everywhere and for ever, which `Random` is not."""
    deck = [card for pile in piles(players) for card in _named_order(name, players, pile)]
    buildings = (
        tuple(_named_order(name, players, era_buildings(era))[:count])
        for era, count in zip(ERAS, SETUPS[players].buildings_by_era, strict=True)
    )
    return Deal(tuple(deck), tuple(buildings))


def named_seating(name: str, players: int) -> list[int]:
    """Which member, by order of arrival, takes each seat."""
    return list(map(int, _named_order(name, players, map(str, range(players)))))


def _named_order(name: str, players: int, items: Iterable[str]) -> list[str]:
    seed = f"{players}\n{_tidy(name)}\n"
    return sorted(items, key=lambda item: sha256((seed + item).encode()).digest())


def _tidy(name: str) -> str:
    """Case, spacing and Unicode form make no difference to a deal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_daily_table(seats: tuple[StoredSeat, ...]) -> bool:
    others = [seat.level for seat in seats if not is_person(seat)]
    return others == DAILY_BOTS and len(seats) == len(DAILY_BOTS) + 1
