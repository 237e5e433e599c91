"""A small neural network that runs in a few microseconds of plain Python.

It has one layer of rectified units, half of which add to the result and half subtract. Each value
of each input has a row of weights. All the units' sums lie side by side in one long integer, so a
single addition adds a whole row.
"""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import getitem
from pathlib import Path

import orjson

from mesos.bots.engine import inputs
from mesos.bots.engine.inputs import Input
from mesos.resources import ASSETS
from mesos.rules.cards import SETUPS

WEIGHTS = ASSETS / "bots" / "weights.json"
FORMAT = 2
SCALE = 128
"""Weights are whole numbers, in this many parts of a point."""
BITS = 16
"""Of a weight in the file, and of a unit's lane in the long integer."""
ZERO = 1 << (BITS - 1)
"""A weight is stored with this added to it."""

_LANE = (1 << BITS) - 1
_ENCODINGS_KEPT = 2048

Encoder = Callable[[tuple[int, ...]], int]
"""From the values of a group of inputs to what they add to the units. Encodings may be added."""


class BadWeights(Exception):
    """A file that does not hold weights for this version. Its text is for the user."""


class _Rows(dict[int, int]):
    """What each value of one input adds to the units, unpacked when the value first comes up."""

    def __init__(self, item: Input, stored: bytes, units: int) -> None:
        super().__init__({0: 0})
        self._item, self._stored, self._size = item, stored, units * BITS // 8
        self._zeros = _in_each_lane(ZERO, units)
        if len(stored) != self._size * (item.high - item.low + 1):
            raise ValueError(item.name)

    def __missing__(self, value: int) -> int:
        item = self._item
        if item.flags:
            # Not kept, since there is no end to the sets of buildings.
            if value & (value - 1):
                return self[value & -value] + self[value & (value - 1)]
            index = value.bit_length() - 1
        else:
            index = min(max(value, item.low), item.high) - item.low
        row = self._stored[index * self._size : (index + 1) * self._size]
        self[value] = int.from_bytes(row, "little") - self._zeros
        return self[value]


def _in_each_lane(value: int, units: int) -> int:
    return ((1 << BITS * units) - 1) // _LANE * value


class Network:
    """The network for one size of table. It has an encoder for each group of inputs."""

    def __init__(self, units: int, rows: Mapping[str, str]) -> None:
        def encoder(group: Sequence[Input]) -> Encoder:
            tables = [_Rows(item, b64decode(rows[item.name]), units) for item in group]

            @lru_cache(_ENCODINGS_KEPT)
            def encode(values: tuple[int, ...]) -> int:
                return sum(filter(None, map(getitem, tables, values)))

            return encode

        self.calendar, self.market = encoder(inputs.CALENDAR), encoder(inputs.MARKET)
        self.tribe, self.rival_tribe = encoder(inputs.TRIBE), encoder(inputs.RIVAL_TRIBE)
        self.food, self.rival_food = encoder(inputs.FOOD), encoder(inputs.RIVAL_FOOD)
        self.standing, self.prizes = encoder(inputs.STANDING), encoder(inputs.PRIZES)
        self.start = _in_each_lane(ZERO, units)
        """What encodings are added to. A lane's top bit stays set unless its sum is negative."""
        self._half = BITS * units // 2
        self._lower_half = (1 << self._half) - 1

    def output(self, sums: int) -> float:
        """The result in points, given `start` plus the encodings of all the inputs."""
        positive = sums & self.start
        active = sums & (positive - (positive >> (BITS - 1)))
        # The remainder by a full lane is the sum of the lanes, as in casting out nines.
        total = ((active & self._lower_half) - (active >> self._half)) % _LANE
        return (total if total < ZERO else total - _LANE) / SCALE


Networks = Mapping[int, Network]
"""By the number of players."""


@cache
def read_networks(path: Path = WEIGHTS) -> Networks:
    """From a file that `scripts/train_bots.py` wrote. Raises `BadWeights`."""
    try:
        stored = orjson.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError
        return {players: Network(**stored["networks"][str(players)]) for players in SETUPS}
    except OSError as error:
        raise BadWeights(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, OverflowError, MemoryError):
        raise BadWeights(f"{path} was not written by this version's train_bots.py") from None
