"""Why a move is good, as facts that come from running the rules. `presentation` words them."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, PASS, TILES, Position
from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, ROUNDS, EventCard, EventType
from mesos.rules.foresight import Forecast, forecasts, preview_card
from mesos.rules.legality import takeable
from mesos.rules.moves import reward_slot, take_card
from mesos.rules.position import Draft

FOOD_WORTH = 0.7
"""In prestige. Like the other weights here, it only decides which reason is given first."""
RIVAL_SHARE = 0.5
"""What a rival's loss counts for, beside a gain of the same size."""
BUILDING_PROMISE = 6.0
SHAMAN_PROMISE = 3.0


@frozen(kw_only=True)
class Reason:
    card: str
    """The card that it speaks for."""
    weight: float
    """Roughly how much it matters, in prestige."""


@frozen(kw_only=True)
class BetterEvent(Reason):
    """A coming event goes better for the player."""

    before: Forecast
    after: Forecast


@frozen(kw_only=True)
class RivalSetback(Reason):
    """A coming event goes worse for a rival."""

    rival: int
    forecast: Forecast
    prestige: int


@frozen(kw_only=True)
class FinalPoints(Reason):
    """The card adds to the final scoring."""

    prestige: int


@frozen(kw_only=True)
class FoodNow(Reason):
    food: int


@frozen(kw_only=True)
class Denial(Reason):
    """A rival who is still to pick could have the card, and would gain this much prestige."""

    rival: int
    prestige: int


@frozen(kw_only=True)
class Promise(Reason):
    """What the card does later, beyond the events in sight."""

    count: int = 0
    """For a hunter the Hunts to come, for a gatherer the Sustenances, for a shaman the stars."""


@frozen(kw_only=True)
class Hunger:
    """A Sustenance at the end of the planned turn, without what the move takes and with it."""

    before: Forecast
    after: Forecast


@frozen(kw_only=True)
class Advice:
    position: Position
    seat: int
    move: str
    then: tuple[str, ...]
    """The cards that the seat can expect to take after the move, in this round."""
    slot: int
    """The place that it can expect in the next turn order, from 1."""
    reasons: tuple[Reason, ...]
    """The weightiest first. For a tile, they speak for the cards in `then`."""
    hunger: Hunger | None = None


def advise(position: Position, move: str, end: Position) -> Advice:
    """`end` is where the search expects the move to lead, once the seat's turn is over."""
    seat = position.turn
    assert seat is not None
    expected = end.tribes[seat].cards[len(position.tribes[seat].cards) :]
    if move in TILES:
        reasons = list(_tile_reasons(position, seat, expected))
    else:
        reasons = [] if move == PASS else list(_card_reasons(position, seat, move))
    then, slot = tuple(card for card in expected if card != move), end.order.index(seat) + 1
    return Advice(
        position=position,
        seat=seat,
        move=move,
        then=then,
        slot=slot,
        reasons=tuple(sorted(reasons, key=lambda reason: -reason.weight)),
        hunger=None if move == PASS else _hunger(position, seat, slot, move, then),
    )


def _hunger(
    position: Position, seat: int, slot: int, move: str, then: Sequence[str]
) -> Hunger | None:
    """One more mouth at a later Sustenance is worth no warning, but the price of a building is."""

    def after_taking(*cards: str) -> list[Forecast]:
        draft = Draft(position)
        for card in cards:
            take_card(draft, seat, card)
        if move in TILES:  # Forecasts count a totem's return only once all are placed.
            reward_slot(draft, seat, slot)
        return forecasts(draft.position)

    taken, anyway = (then, ()) if move in TILES else ((move,), then)
    builds = any(card in BUILDINGS for card in taken)
    for before, after in zip(after_taking(*anyway), after_taking(*taken, *anyway), strict=True):
        matters = builds or after.round == position.round
        if matters and after.outcomes[seat].short > before.outcomes[seat].short:
            return Hunger(before=before, after=after)
    return None


def _tile_reasons(position: Position, seat: int, cards: tuple[str, ...]) -> Iterator[Reason]:
    """Each card counts on those before it, so that two Artists are seen to make a pair."""
    for card in cards:
        yield from (r for r in _card_reasons(position, seat, card) if not isinstance(r, Denial))
        draft = Draft(position)
        take_card(draft, seat, card)
        position = draft.position


def _card_reasons(position: Position, seat: int, card: str) -> Iterator[Reason]:
    preview = preview_card(position, seat, card)
    for before, after in preview.forecasts:
        old, new = before.outcomes[seat], after.outcomes[seat]
        # Paying more food is no loss where it takes the place of going hungry.
        gain = new.prestige - old.prestige or FOOD_WORTH * (new.food - old.food)
        if gain > 0:
            yield BetterEvent(card=card, weight=gain, before=before, after=after)
    if preview.score_gain > 0:
        yield FinalPoints(card=card, weight=preview.score_gain, prestige=preview.score_gain)
    if (food := preview.food - position.food[seat]) > 0:
        yield FoodNow(card=card, weight=FOOD_WORTH * food, food=food)
    yield from _setbacks(position, seat, card)
    yield from _denial(position, seat, card)
    yield from _promise(position, seat, card)


def _setbacks(position: Position, seat: int, card: str) -> Iterator[RivalSetback]:
    draft = Draft(position)
    take_card(draft, seat, card)
    for before, after in zip(forecasts(position), forecasts(draft.position), strict=True):
        for rival in position.seats:
            loss = before.outcomes[rival].prestige - after.outcomes[rival].prestige
            if rival != seat and loss > 0:
                weight = RIVAL_SHARE * loss
                yield RivalSetback(
                    card=card, weight=weight, rival=rival, forecast=after, prestige=loss
                )


def _denial(position: Position, seat: int, card: str) -> Iterator[Denial]:
    """Only what the rival could not have as well from another card of the same kind and row."""

    def gain(rival: int, card: str) -> int:
        preview = preview_card(position, rival, card)
        return preview.score_gain + preview.event_gain

    gains, row = {}, position.upper if card in position.upper else position.lower
    kind = CHARACTERS[card].type if card in CHARACTERS else None
    kin = [c for c in row if c != card and c in CHARACTERS and CHARACTERS[c].type == kind]
    for tile, rival in position.track.items():
        picks = TILES[tile].upper_picks if card in position.upper else TILES[tile].lower_picks
        if rival != seat and picks and takeable(position, rival, (card,)):
            own = gain(rival, card)
            if all(gain(rival, other) < own for other in kin):
                gains[rival] = own
    if gains and (best := max(gains.values())) > 0:
        rival = max(gains, key=gains.__getitem__)
        yield Denial(card=card, weight=RIVAL_SHARE * best, rival=rival, prestige=best)


def _promise(position: Position, seat: int, card: str) -> Iterator[Promise]:
    tribe, character = position.tribes[seat], CHARACTERS.get(card)
    if character is None:
        yield Promise(card=card, weight=BUILDING_PROMISE)
        return
    rounds_left = ROUNDS - position.round
    match character.type:
        case "hunter" if hunts := _to_come(position, "hunt"):
            weight = sum(hunt.prestige_per_hunter + FOOD_WORTH for hunt in hunts)
            yield Promise(card=card, weight=weight, count=len(hunts))
        case "gatherer" if meals := _to_come(position, "sustenance"):
            weight = FOOD_WORTH * character.sustenance_discount * len(meals)
            yield Promise(card=card, weight=weight, count=len(meals))
        case "shaman" if _to_come(position, "ritual"):
            yield Promise(card=card, weight=SHAMAN_PROMISE, count=tribe.stars + character.stars)
        case "builder" if rounds_left:
            weight = FOOD_WORTH * character.building_discount * rounds_left / 3
            yield Promise(card=card, weight=weight)
        case "artist" if rounds_left and tribe.counts["artist"] % 2 == 0:
            yield Promise(card=card, weight=PRESTIGE_PER_ARTIST_PAIR / 2)
        case "inventor" if rounds_left and character.invention not in tribe.inventions:
            yield Promise(card=card, weight=rounds_left / 3)


def stars_within_reach(position: Position, seat: int) -> list[str]:
    """The cards on offer that would give a seat the most stars, in the turn that it has to come."""
    tribe = position.tribes[seat]

    def best_of(cards: tuple[str, ...], picks: int) -> list[str]:
        with_stars = [
            c for c in takeable(position, seat, cards) if tribe.plus(c).stars > tribe.stars
        ]
        return sorted(with_stars, key=lambda card: -tribe.plus(card).stars)[:picks]

    tile = next((TILES[letter] for letter, other in position.track.items() if other == seat), None)
    if tile is None:
        return best_of(position.upper + position.lower, 1)
    return best_of(position.upper, tile.upper_picks) + best_of(position.lower, tile.lower_picks)


def _to_come(position: Position, kind: EventType) -> list[EventCard]:
    return [e for e in EVENTS.values() if e.type == kind and e.id not in position.discarded]
