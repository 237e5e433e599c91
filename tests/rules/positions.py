"""Positions drawn by hand."""

from mesos.rules import EVENTS, TILES, Position, Tribe
from mesos.rules.event_cards import strike
from mesos.rules.foresight import outcome
from mesos.rules.position import Draft
from tests.support.games import NICKNAMES


def position(*tribes, food=0, upper="", lower="", tile=None, **fields):
    """Each tribe and row is a string of card ids. With `tile`, seat 0 is acting from it.

    The other seats then wait on the rightmost tiles.
    """
    seats = len(tribes)
    values = {
        "nicknames": NICKNAMES[:seats],
        "round": 2,
        "era": 1,
        "phase": "place",
        "turn": 0,
        "upper": tuple(upper.split()),
        "lower": tuple(lower.split()),
        "discarded": (),
        "food": [food] * seats,
        "prestige": [0] * seats,
        "tribes": [Tribe.of(tribe.split()) for tribe in tribes],
        "order": list(range(seats)),
        "track": {},
    }
    if tile:
        later = [letter for letter in TILES if letter > tile][1 - seats :]
        values |= {
            "phase": "pick",
            "order": [None] * seats,
            "track": {letter: seat for seat, letter in enumerate([tile, *later])},
            "upper_picks": TILES[tile].upper_picks,
            "lower_picks": TILES[tile].lower_picks,
        }
    return Position(**values | fields)


def struck(event, *tribes, food=0):
    """The change of (food, prestige) for each tribe."""
    draft = Draft(position(*tribes, food=food))
    strike(draft, EVENTS[event])
    changes = [outcome(draft.events, seat) for seat in range(len(tribes))]
    return [(change.food, change.prestige) for change in changes]
