"""Why a move is good, in a player's words. The figures come from running the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, PASS, TILES, Position
from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, ROUNDS, Character, EventType
from mesos.rules.foresight import CardPreview, preview_card
from mesos.rules.legality import takeable
from mesos.rules.wording import card_name, card_text, counted

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def reason(position: Position, move: str, end: Position) -> str:
    """`end` is the end of the round, as the search expects it after the move."""
    seat = position.turn
    assert seat is not None
    if move == PASS:
        kept = f" Keep your {position.food[seat]} food." if position.food[seat] else ""
        return f"Pass: nothing that you could take would put you further ahead.{kept}"
    if move in TILES:
        return " ".join(_tile_sentences(position, seat, move, end))
    return " ".join(_card_sentences(position, seat, move, end))


def _expected_cards(position: Position, seat: int, end: Position) -> list[str]:
    return list(end.tribes[seat].cards[len(position.tribes[seat].cards) :])


def _named(cards: list[str]) -> list[str]:
    names: list[str] = []
    for name in map(card_name, cards):
        names.append(f"another {name}" if f"the {name}" in names else f"the {name}")
    return names


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _tile_sentences(position: Position, seat: int, tile: str, end: Position) -> Iterator[str]:
    yield f"Go to tile {tile}."
    if TILES[tile].food:
        yield f"It gives {TILES[tile].food} food, and you have {position.food[seat]}."
    elif cards := _expected_cards(position, seat, end):
        yield f"It should get you {_listed(_named(cards))}."
    else:
        yield "Little that you want is within reach this round."
    slot = end.order.index(seat)
    if position.round < ROUNDS:
        yield f"You would probably be {_ORDINALS[slot]} in the next round's turn order."
    elif food := position.setup.slot_food[slot]:
        yield f"Your totem would probably return to {food} food, before the last Sustenance."


def _card_sentences(position: Position, seat: int, card: str, end: Position) -> Iterator[str]:
    preview = preview_card(position, seat, card)
    row = "upper" if card in position.upper else "lower"
    if card in BUILDINGS:
        price = f"for {preview.price} food" if preview.price else "at no cost"
        yield f"Take the {card_name(card)} from the {row} row, {price}."
        yield card_text(card)
    else:
        yield f"Take the {card_name(card)} from the {row} row."
        yield from _character_sentences(position, seat, CHARACTERS[card])
    if (food := preview.food - position.food[seat]) > 0:
        yield f"It brings {food} food at once."
    if preview.score_gain > 0:
        yield f"It adds {preview.score_gain} prestige to your final score."
    yield from _event_sentences(preview, seat)
    for tile, rival in sorted(position.track.items()):
        picks = TILES[tile].upper_picks if row == "upper" else TILES[tile].lower_picks
        if rival != seat and picks and takeable(position, rival, (card,)):
            yield f"If you leave it, {position.nicknames[rival]} can take it."
            break
    if rest := [other for other in _expected_cards(position, seat, end) if other != card]:
        yield f"Then aim for {_listed(_named([card, *rest])[1:])}."


def _character_sentences(position: Position, seat: int, card: Character) -> Iterator[str]:
    """What tells it from others of its type, and what it promises beyond the cards in sight."""
    tribe, more_rounds = position.tribes[seat], position.round < ROUNDS
    match card.type:
        case "hunter" if hunts := _to_come(position, "hunt"):
            yield f"It earns food and prestige in each Hunt, with {hunts} to come."
        case "builder":
            yield f"It takes {card.building_discount} food off the price of each building."
        case "gatherer":
            meals = _to_come(position, "sustenance")
            yield f"It feeds {card.sustenance_discount} at each Sustenance, with {meals} to come."
        case "artist" if tribe.counts["artist"] % 2:
            yield "It completes a pair of artists."
        case "artist" if more_rounds:
            yield f"One more would make a pair, worth {PRESTIGE_PER_ARTIST_PAIR} prestige."
        case "inventor" if card.invention not in tribe.inventions:
            yield f"The {card.invention} is an invention that you lack."
        case "inventor":
            yield f"You have the {card.invention}, but each inventor scores for every invention."
        case "shaman":
            best = max(position.tribes[rival].stars for rival in position.seats if rival != seat)
            stars = counted(tribe.stars + card.stars, "star")
            yield f"You would have {stars} for Rituals, and no rival has more than {best}."


def _event_sentences(preview: CardPreview, seat: int) -> Iterator[str]:
    changes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, after in preview.forecasts:
        old, new = before.outcomes[seat], after.outcomes[seat]
        event = f"round {after.round}'s {card_name(after.card)}"  # Two of a type may meet.
        changes[event].update(prestige=new.prestige - old.prestige, food=new.food - old.food)
    gains = [
        f"{' and '.join(f'{n} {unit}' for unit, n in change.items() if n)} better in {event}"
        for event, change in changes.items()
        if min(change.values()) >= 0 and change.total()
    ]
    if gains:
        yield f"As things stand, you do {', and '.join(gains)}."


def _to_come(position: Position, kind: EventType) -> int:
    return sum(e.type == kind and e.id not in position.discarded for e in EVENTS.values())
