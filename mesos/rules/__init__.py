"""The game of Mesos: pure, with no network, no clock and no randomness of its own.

The names exported here are the documented interface for those who write bots.
"""

from mesos.rules.cards import BUILDINGS, CARDS, CHARACTERS, EVENTS, TILES
from mesos.rules.deal import Deal, imagine_deal, play, refill, set_up, shuffle
from mesos.rules.events import Event
from mesos.rules.flaws import BadRecord
from mesos.rules.illegal import IllegalMove
from mesos.rules.legality import PASS, SKIP, legal_moves, why_not
from mesos.rules.moves import apply_move
from mesos.rules.position import Position
from mesos.rules.record import Record, Step, replay
from mesos.rules.scoring import Standing, score, standings
from mesos.rules.tribe import Tribe

__all__ = [
    "BUILDINGS",
    "CARDS",
    "CHARACTERS",
    "EVENTS",
    "PASS",
    "SKIP",
    "TILES",
    "BadRecord",
    "Deal",
    "Event",
    "IllegalMove",
    "Position",
    "Record",
    "Standing",
    "Step",
    "Tribe",
    "apply_move",
    "imagine_deal",
    "legal_moves",
    "play",
    "refill",
    "replay",
    "score",
    "set_up",
    "shuffle",
    "standings",
    "why_not",
]
