"""The secret half of a game, and the two steps that need it: setup and the refill."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from mesos.rules.cards import (
    BUILDINGS,
    CARDS,
    ERAS,
    EVENTS,
    SETUPS,
    era_buildings,
    piles,
)
from mesos.rules.events import Event
from mesos.rules.moves import apply_move
from mesos.rules.position import Draft, Position
from mesos.rules.tribe import EMPTY_TRIBE


@frozen(repr=False)  # No repr, so that no log can show it.
class Deal:
    deck: tuple[str, ...]
    """The whole tribe deck before setup, top first."""
    buildings: tuple[tuple[str, ...], ...]
    """Those drawn for each era."""


def shuffle(players: int, random: Random) -> Deal:
    return _shuffle_unseen(players, random, seen=set())


def imagine_deal(position: Position, random: Random) -> Deal:
    """One of the deals that could lie behind a position, made from public facts alone."""
    return _shuffle_unseen(len(position.seats), random, seen_cards(position))


def seen_cards(position: Position) -> set[str]:
    """Every card that has been face up."""
    tribes = (tribe.cards for tribe in position.tribes)
    return set(position.upper).union(position.lower, position.discarded, *tribes)


def _shuffle_unseen(players: int, random: Random, seen: set[str]) -> Deal:
    deck: list[str] = []
    for pile in piles(players):
        unseen = [card for card in pile if card not in seen]
        random.shuffle(unseen)
        deck += [card for card in pile if card in seen] + unseen
    buildings = [
        [card for card in era_buildings(era) if card in seen]
        or random.sample(era_buildings(era), count)
        for era, count in zip(ERAS, SETUPS[players].buildings_by_era, strict=True)
    ]
    return Deal(tuple(deck), tuple(map(tuple, buildings)))


def set_up(nicknames: Sequence[str], deal: Deal) -> tuple[Position, list[Event]]:
    """The first position. Seats are in the first round's turn order."""
    players = len(nicknames)
    setup = SETUPS[players]
    drawn = deal.deck[: setup.lower_row_at_setup + setup.upper_row]
    lower = tuple(card for card in drawn if card not in EVENTS)[: setup.lower_row_at_setup]
    draft = Draft(
        Position(
            nicknames=tuple(nicknames),
            round=1,
            era=1,
            phase="place",
            turn=0,
            upper=tuple(card for card in drawn if card not in lower) + deal.buildings[0],
            lower=lower,
            discarded=(),
            food=[0] * players,
            prestige=[0] * players,
            tribes=[EMPTY_TRIBE] * players,
            order=list(range(players)),
            track={},
        )
    )
    for seat, food in enumerate(setup.starting_food):
        draft.change(seat, "start", food)
    draft.events.append(Event("round", number=1))
    return draft.position, draft.events


def refill(position: Position, deal: Deal) -> tuple[Position, list[Event]]:
    """Begin the next round, from a position in the phase "refill"."""
    setup = position.setup
    top = setup.lower_row_at_setup + setup.upper_row * position.round
    drawn = deal.deck[top : top + setup.upper_row]
    upper_cards, upper_buildings = _split(position.upper)
    discards, lower_buildings = _split(position.lower)
    after, events = position.copy(), []
    after.era = CARDS[drawn[-1]].era
    if after.era > position.era:
        discards += lower_buildings
        lower_buildings, upper_buildings = upper_buildings, deal.buildings[after.era - 1]
        events.append(Event("era", number=after.era))
    after.upper, after.lower = drawn + upper_buildings, upper_cards + lower_buildings
    after.discarded += discards
    after.round += 1
    after.phase, after.turn = "place", after.order[0]
    events.append(Event("round", number=after.round))
    return after, events


def play(position: Position, deal: Deal, move: str) -> tuple[Position, list[Event]]:
    """A whole move: `apply_move`, and the refill if it ends a round."""
    position, events = apply_move(position, move)
    if position.phase == "refill":
        position, more = refill(position, deal)
        events += more
    return position, events


def _split(row: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A row's tribe cards and its buildings, which always lie to their right."""
    end = len(row)
    while end and row[end - 1] in BUILDINGS:
        end -= 1
    return row[:end], row[end:]
