"""What a move reports. The log, the ledger, animations and forecasts are all made of these."""

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import define

Kind = Literal[
    "round",  # Round `number` begins.
    "era",  # Era `number` begins.
    "place",  # `seat` puts a totem on `tile`.
    "take",  # `seat` takes `card`.
    "pass",  # `seat` declines to take a card.
    "skip",  # `seat` is absent and loses the turn.
    "forgo",  # `seat` loses `number` picks, with nothing left that they could take.
    "return",  # The totem of `seat` returns to slot `number`, counted from 1.
    "strike",  # The event `card` is resolved. Its changes follow.
    "scoring",  # Final scoring. Its changes follow.
    "change",  # The totals of `seat` change by `food` and `prestige`, for `cause`.
]

Cause = Literal[
    "start",  # Starting food.
    "tile",  # The food of the offer `tile`.
    "purchase",  # The price of the building `card`.
    "hunter",  # The food icon of `card`, with `number` hunters.
    "building",  # The effect of the building `card` during play.
    "slot",  # The food of turn-order slot `number`.
    "last-slot",  # The penalty for returning last.
    "hunt",  # The event `card`, with `number` hunters.
    "paintings",  # The event `card`, with `number` artists.
    "ritual",  # The event `card`, with `number` stars.
    "sustenance",  # The event `card`, with `number` food unpaid.
    "builders",  # Final scoring: the prestige printed on `number` builders.
    "inventors",  # Final scoring: `number` inventors, times their different inventions.
    "artists",  # Final scoring: `number` pairs of artists.
    "buildings",  # Final scoring: the prestige printed on `number` buildings.
    "bonus",  # Final scoring: the effect of the building `card`.
]


@define(unsafe_hash=True)
class Event:
    """Never changed once made. Not frozen only because that is slower."""

    kind: Kind
    seat: int | None = None
    cause: Cause | None = None
    food: int = 0
    prestige: int = 0
    card: str | None = None
    tile: str | None = None
    number: int = 0


def grouped(events: Sequence[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Each event with the changes that it brought. Some changes stand by themselves."""
    lead: Event | None = None
    changes: list[Event] = []
    for event in events:
        if lead and event.kind == "change" and event.cause not in ("start", "tile"):
            changes.append(event)
            continue
        if lead:
            yield lead, changes
        lead, changes = event, []
    if lead:
        yield lead, changes
