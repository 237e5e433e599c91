"""A small neural network that runs in a few microseconds of plain Python.

It has one layer of rectified units, half of which add to the result and half subtract. All the
units' sums lie side by side in one long integer, so a single addition updates every one of them.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypedDict

import orjson

from mesos.resources import ASSETS

WEIGHTS = ASSETS / "bots" / "weights.json"
SCALE = 256
"""Weights are whole numbers, in this many parts of a point."""

_BITS = 20
_LANE = (1 << _BITS) - 1

Features = Mapping[str, int]
"""A feature that is left out counts as 0, and a 0 adds nothing to any unit."""


class Curve(TypedDict):
    """What a feature adds to each unit: `rows` at the values `knots`, and straight in between."""

    knots: list[int]
    rows: list[list[int]]


class Weights(TypedDict):
    bias: list[int]
    curves: dict[str, Curve]


def _pack(row: Sequence[int]) -> int:
    return sum(weight << (_BITS * unit) for unit, weight in enumerate(row))


class _PackedCurve(dict[int, int]):
    """Packs the row for a value when that value first comes up."""

    def __init__(self, curve: Curve) -> None:
        self._knots, self._rows = curve["knots"], curve["rows"]

    def __missing__(self, value: int) -> int:
        knots = self._knots
        end = min(max(bisect_right(knots, value), 1), len(knots) - 1)
        share = min(max((value - knots[end - 1]) / (knots[end] - knots[end - 1]), 0), 1)
        pairs = zip(self._rows[end - 1], self._rows[end], strict=True)
        self[value] = _pack([round(low + share * (high - low)) for low, high in pairs])
        return self[value]


class Network:
    def __init__(self, weights: Weights) -> None:
        units = len(weights["bias"])
        self._curves = {name: _PackedCurve(curve) for name, curve in weights["curves"].items()}
        # Each sum is offset by its lane's top bit, which is then set unless the sum is negative.
        self._top_bits = _pack([1 << (_BITS - 1)] * units)
        self._half = _BITS * units // 2
        self._lower_half = (1 << self._half) - 1
        self.bias = _pack(weights["bias"]) + self._top_bits

    def encode(self, features: Features) -> int:
        """What some features add to the units. Encodings may be kept, and added together."""
        curves = self._curves
        return sum([curves[name][value] for name, value in features.items() if value])

    def output(self, sums: int) -> float:
        """The result in points, given `bias` plus the encodings of all the features."""
        positive = sums & self._top_bits
        active = sums & (positive - (positive >> (_BITS - 1)))
        # The remainder by a full lane is the sum of the lanes, as in casting out nines.
        return ((active & self._lower_half) % _LANE - (active >> self._half) % _LANE) / SCALE


@cache
def trained_network() -> Network:
    return Network(orjson.loads(WEIGHTS.read_bytes()))
