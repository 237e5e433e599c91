"""Which matches are practice, and which allow hints."""

from collections.abc import Sequence

from mesos.protocol.values import TableSettings
from mesos.server.stored import StoredSeat


def is_person(seat: StoredSeat) -> bool:
    return seat.key is not None and not seat.program


def is_practice(settings: TableSettings, seats: Sequence[StoredSeat]) -> bool:
    return settings.hints or settings.deal is not None or not all(map(is_person, seats))


def allows_hints(settings: TableSettings, seats: Sequence[StoredSeat]) -> bool:
    """Two or more people get what the table is set to. One who practises alone always has them."""
    alone = sum(map(is_person, seats)) < 2
    return settings.hints or (alone and is_practice(settings, seats))
