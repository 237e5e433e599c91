"""Forecasts and previews: the real rules, run on a copy of the public position."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import frozen

from mesos.rules.cards import (
    ERAS,
    EVENTS,
    FINAL_EVENTS,
    ROUNDS,
    TILES,
    EventCard,
    era_buildings,
    tribe_cards,
)
from mesos.rules.deal import seen_cards
from mesos.rules.event_cards import in_striking_order, strike
from mesos.rules.events import Event
from mesos.rules.legality import takeable
from mesos.rules.moves import due_now, reward_slot, take_card
from mesos.rules.position import Draft, Position
from mesos.rules.scoring import score


@frozen
class Outcome:
    """What something does to one tribe."""

    food: int
    prestige: int
    short: int = 0
    """The food that the tribe cannot pay at a Sustenance."""


def outcome(events: Sequence[Event], seat: int) -> Outcome:
    changes = [event for event in events if event.seat == seat]
    return Outcome(
        food=sum(event.food for event in changes),
        prestige=sum(event.prestige for event in changes),
        short=sum(event.number for event in changes if event.cause == "sustenance"),
    )


@frozen
class Forecast:
    """What an event would do to every tribe."""

    card: str
    round: int | None
    """The round at whose end the event strikes. None if that depends on the order of the deck."""
    outcomes: tuple[Outcome, ...]
    """By seat."""
    drawn: bool = True
    """False while the card is still in the deck."""


def forecasts(position: Position) -> list[Forecast]:
    """The events whose round is known, in order, on the tribes as they stand.

    These are the events in the rows and, through the last era, those that are sure to end the
    game. Each counts on those before it, so a Hunt's food helps with the Sustenance that follows.
    """
    if position.phase == "over":
        return []
    now = due_now(position)
    by_round: dict[int, list[str]] = defaultdict(list)
    # In the refill this round's events have struck, though their cards still lie there.
    if position.phase != "refill":
        by_round[position.round] += now
    by_round[position.round + 1] += [card for card in position.upper if card not in now]
    undrawn = _undrawn_for_last_round(position)
    by_round[ROUNDS] += undrawn
    draft, found = _with_totems_returned(position), []
    for round_, cards in by_round.items():
        for event in in_striking_order(cards):
            found.append(Forecast(event.id, round_, _strike(draft, event), event.id not in undrawn))
    return found


def _with_totems_returned(position: Position) -> Draft:
    """Once all totems are placed, the food that each gives or costs on returning is certain."""
    draft = Draft(position)
    if position.phase == "pick":
        returned = sum(seat is not None for seat in position.order)
        for slot, tile in enumerate(sorted(position.track), returned + 1):
            reward_slot(draft, position.track[tile], slot)
    return draft


def _undrawn_for_last_round(position: Position) -> list[str]:
    """The final events lie at the bottom of the deck, and the last refill empties it."""
    if position.era < ERAS[-1]:
        return []
    seen = seen_cards(position)
    sure = EVENTS if position.round == ROUNDS - 1 else FINAL_EVENTS
    return [card for card in sure if card not in seen and EVENTS[card].era == ERAS[-1]]


def _strike(draft: Draft, event: EventCard) -> tuple[Outcome, ...]:
    draft.events = []
    strike(draft, event)
    return tuple(outcome(draft.events, seat) for seat in draft.position.seats)


def forecast_of(position: Position, card: str) -> Forecast | None:
    """Of any event that has yet to strike. One whose round is unknown is taken on its own."""
    for forecast in forecasts(position):
        if forecast.card == card:
            return forecast
    if position.phase == "over" or card in seen_cards(position):
        return None
    event = EVENTS[card]
    round_ = ROUNDS if event.final else None
    return Forecast(card, round_, _strike(_with_totems_returned(position), event), drawn=False)


def forecasts_after(position: Position, events: Sequence[Event]) -> list[Forecast]:
    """The forecasts after some staged moves, which gave this position and these events.

    Moves that end the round set off its events: those come first, with what they would do.
    """
    struck: dict[str, list[Event]] = {}
    changes: list[Event] = []
    for event in events:
        if event.kind == "change":
            changes.append(event)
            continue
        changes = []
        if event.kind == "strike" and event.card:
            struck[event.card] = changes
    return [
        Forecast(card, position.round, tuple(outcome(changes, seat) for seat in position.seats))
        for card, changes in struck.items()
    ] + forecasts(position)


@frozen(kw_only=True)
class CardPreview:
    card: str
    price: int
    missing: int
    """The food that the seat lacks. The rest is worked out as if it had just enough."""
    changes: list[Event]
    """What taking the card does at once, its price included."""
    food: int
    """The seat's food afterwards."""
    score_gain: int
    """The change in the "if it ended now" score."""
    forecasts: list[tuple[Forecast, Forecast]]
    """Before and after, for each event whose outcome for the seat changes."""
    event_gain: int
    """The change in the prestige that the seat gets from those events."""


def preview_card(position: Position, seat: int, card: str) -> CardPreview:
    """What a character or building on offer would do for a seat, whoever's turn it is."""
    price = position.tribes[seat].price(card)
    missing = max(0, price - position.food[seat])
    draft = Draft(position)
    draft.position.food[seat] += missing
    take_card(draft, seat, card)
    after = draft.position
    changed = [
        (old, new)
        for old, new in zip(forecasts(position), forecasts(after), strict=True)
        if old.outcomes[seat] != new.outcomes[seat]
    ]
    return CardPreview(
        card=card,
        price=price,
        missing=missing,
        changes=[event for event in draft.events if event.kind == "change"],
        food=after.food[seat],
        score_gain=score(after, seat) - score(position, seat),
        forecasts=changed,
        event_gain=sum(
            new.outcomes[seat].prestige - old.outcomes[seat].prestige for old, new in changed
        ),
    )


@frozen(kw_only=True)
class TilePreview:
    tile: str
    upper: list[str]
    lower: list[str]
    """What the seat could take from each row as things stand."""
    slots: dict[int, Outcome]
    """Each place in the order, from 1, that the seat may get, with its gain or penalty."""


def preview_tile(position: Position, seat: int, tile: str) -> TilePreview:
    """What an offer tile would give a seat. Those still to place make its slot uncertain."""
    rivals = {letter for letter, other in position.track.items() if other != seat}
    on_order_tile = sum(other not in (None, seat) for other in position.order)
    ahead = sum(letter < tile for letter in rivals)
    if position.phase == "place":
        free = [letter for letter in position.setup.tiles if letter not in rivals]
        free_before = sum(letter < tile for letter in free)
        free_after = sum(letter > tile for letter in free)
        fewest, most = max(0, on_order_tile - free_after), min(on_order_tile, free_before)
    else:
        fewest = most = on_order_tile
    slots = {}
    for slot in range(ahead + fewest + 1, ahead + most + 2):
        draft = Draft(position)
        reward_slot(draft, seat, slot)
        slots[slot] = outcome(draft.events, seat)
    return TilePreview(
        tile=tile,
        upper=takeable(position, seat, position.upper) if TILES[tile].upper_picks else [],
        lower=takeable(position, seat, position.lower) if TILES[tile].lower_picks else [],
        slots=slots,
    )


@frozen(kw_only=True)
class ToCome:
    era: int
    cards: list[str]
    """The era's characters and events that have not been drawn, in no telling order."""
    buildings: list[str]
    building_count: int
    """For an era that has not begun: how many of `buildings` will appear."""


def still_to_come(position: Position, era: int) -> ToCome:
    players, seen = len(position.seats), seen_cards(position)
    cards = tribe_cards(players, era) + (list(FINAL_EVENTS) if era == ERAS[-1] else [])
    begun = era <= position.era
    return ToCome(
        era=era,
        cards=[card for card in cards if card not in seen],
        buildings=[] if begun else era_buildings(era),
        building_count=0 if begun else position.setup.buildings_by_era[era - 1],
    )
