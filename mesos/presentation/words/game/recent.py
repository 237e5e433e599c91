"""The end of the log, shortened for the few lines under the board."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen

from mesos.presentation.message import Card, Message, msg
from mesos.presentation.words.game.cards import card_name
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.presentation.words.game.log import Entry
from mesos.rules import EVENTS, Event
from mesos.rules.foresight import outcome


@frozen
class Strikes:
    """The events that ended a round."""

    lines: tuple[tuple[str, Message], ...]
    """Each event's icon, and what it did to the viewer."""


def recent(log: Sequence[Entry], moves: int, seat: int | None) -> Iterator[Entry | Strikes]:
    """The last `moves` moves and all that came after them, oldest first."""
    starts = [index for index, entry in enumerate(log) if entry.kind == "move"][-moves:]
    for struck, entries in groupby(log[starts[0] if starts else 0 :], _is_of_a_strike):
        if struck:
            yield _strikes(list(entries), seat)
        else:
            yield from (entry for entry in entries if entry.kind != "change")


def _is_of_a_strike(entry: Entry) -> bool:
    return entry.event is not None and entry.event.kind == "strike"


def _strikes(entries: Sequence[Entry], seat: int | None) -> Strikes:
    changes: dict[str, list[Event]] = {}
    for entry in entries:
        if entry.event and entry.event.card:
            changes.setdefault(entry.event.card, []).extend(entry.changes)
    return Strikes(
        tuple((EVENTS[card].type, _line(card, own, seat)) for card, own in changes.items())
    )


def _line(card: str, changes: Sequence[Event], seat: int | None) -> Message:
    if seat is None:
        return card_name(card)
    return msg("{event}: {outcome}", event=Card(card), outcome=outcome_text(outcome(changes, seat)))
