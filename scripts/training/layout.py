"""The network as one array with a row for each value of each input, and the compiled model."""

import inspect
from base64 import b64encode
from itertools import pairwise

import numpy as np
from attrs import astuple, fields
from numba import njit, types
from numba.extending import overload_method, register_jitable

from mesos.bots.engine import inputs, model
from mesos.bots.engine.network import SCALE, ZERO

UNITS = 128
MAX_ROWS = 160
"""The most rows that one seat's inputs can select."""

# The inner loops allocate nothing, and run several times faster with no reference counts.
compiled = njit(fastmath=True, error_model="numpy", _nrt=False)

for module in (model, inputs):
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            register_jitable(_nrt=False)(function)


@overload_method(types.Integer, "bit_count")
def _bit_count(bits):
    def count(bits):
        total = 0
        while bits:
            bits &= bits - 1
            total += 1
        return total

    return count


CARD_NUMBERS = {card: number for number, card in enumerate(model.FACES)}
FACES = np.array(
    [astuple(face) for face in model.FACES.values()],
    dtype=[(field.name, "i8") for field in fields(model.Face)],
)

INPUTS = [item for group in inputs.GROUPS for item in group]
CALENDAR, MARKET, TRIBE, RIVAL_TRIBE, FOOD, RIVAL_FOOD, STANDING, PRIZES = (
    INPUTS.index(group[0]) for group in inputs.GROUPS
)
_SIZES = [item.high - item.low + 1 for item in INPUTS]
ROWS = sum(_SIZES)
FIRST_ROWS = np.cumsum([0, *_SIZES])
_LOW, _HIGH, _FLAGS = np.array([item[1:] for item in INPUTS]).T.copy()


@compiled
def select_rows(group, values, rows, count):
    """Add the rows for a group's values to the first `count` of `rows`. A 0 has no row."""
    for offset, value in enumerate(values):
        item = group + offset
        if _FLAGS[item]:
            while value:
                rows[count] = FIRST_ROWS[item] + model.lowest_bit(value)
                count += 1
                value &= value - 1
        elif value:
            rows[count] = FIRST_ROWS[item] + min(max(value, _LOW[item]), _HIGH[item]) - _LOW[item]
            count += 1
    return count


@compiled
def add_rows(weights, rows, count, sums):
    for index in range(count):
        row = weights[rows[index]]
        for unit in range(UNITS):
            sums[unit] += row[unit]


@compiled
def output(sums):
    total = np.float32(0)
    for unit in range(UNITS // 2):
        total += max(sums[unit], np.float32(0)) - max(sums[unit + UNITS // 2], np.float32(0))
    return total


def steps():
    """Each row that is learnt, after the row that it is learnt as a step from, or -1.

    A number's rows are steps away from its 0, so that a rare value starts out like its neighbour.
    """
    pairs = []
    for item, first in zip(INPUTS, FIRST_ROWS, strict=False):
        zero = first - item.low
        for value in sorted(range(item.low, item.high + 1), key=abs):
            if item.flags or abs(value) == 1:
                pairs.append((zero + value, -1))
            elif value:
                pairs.append((zero + value, zero + value - np.sign(value)))
    return np.array(pairs)


def export(weights):
    """As `mesos.bots.engine.network.Network` takes them."""
    stored = (np.rint(weights * SCALE) + ZERO).astype("<u2")
    rows = {
        item.name: b64encode(stored[first:last].tobytes()).decode()
        for item, (first, last) in zip(INPUTS, pairwise(FIRST_ROWS), strict=True)
    }
    return {"units": weights.shape[1], "rows": rows}
