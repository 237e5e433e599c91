"""Forecasts and previews: the real rules, run on a copy of the public position."""

from attrs import frozen

from mesos.rules.cards import ERAS, FINAL_EVENTS, TILES, era_buildings, tribe_cards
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


def outcome(events: list[Event], seat: int) -> Outcome:
    changes = [event for event in events if event.seat == seat]
    return Outcome(
        food=sum(event.food for event in changes),
        prestige=sum(event.prestige for event in changes),
        short=sum(event.number for event in changes if event.cause == "sustenance"),
    )


@frozen
class Forecast:
    card: str
    round: int
    """The round at whose end the event strikes."""
    outcomes: tuple[Outcome, ...]
    """By seat."""


def forecasts(position: Position) -> list[Forecast]:
    """Each event that is still to strike, in order, on the tribes as they stand.

    Each counts on those before it, so a Hunt's food helps with the Sustenance that follows.
    """
    if position.phase == "over":
        return []
    now = due_now(position)
    later = tuple(card for card in position.upper if card not in now)
    coming = [(position.round, now), (position.round + 1, later)]
    draft, found = Draft(position), []
    # In the refill this round's events have struck, though their cards still lie there.
    for round_, cards in coming[1:] if position.phase == "refill" else coming:
        for event in in_striking_order(cards):
            draft.events = []
            strike(draft, event)
            outcomes = tuple(outcome(draft.events, seat) for seat in position.seats)
            found.append(Forecast(event.id, round_, outcomes))
    return found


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


def preview_card(position: Position, seat: int, card: str) -> CardPreview:
    """What a character or building on offer would do for a seat, whoever's turn it is."""
    price = position.tribes[seat].price(card)
    missing = max(0, price - position.food[seat])
    draft = Draft(position)
    draft.position.food[seat] += missing
    take_card(draft, seat, card)
    after = draft.position
    return CardPreview(
        card=card,
        price=price,
        missing=missing,
        changes=[event for event in draft.events if event.kind == "change"],
        food=after.food[seat],
        score_gain=score(after, seat) - score(position, seat),
        forecasts=[
            (old, new)
            for old, new in zip(forecasts(position), forecasts(after), strict=True)
            if old.outcomes[seat] != new.outcomes[seat]
        ],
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
