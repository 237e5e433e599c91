from base64 import b64decode
from random import Random
from struct import unpack_from

import orjson
import pytest

from mesos.bots.engine import inputs
from mesos.bots.engine.network import SCALE, WEIGHTS, ZERO, BadWeights, read_networks

GROUPS = ["calendar", "market", "tribe", "rival_tribe", "food", "rival_food", "standing", "prizes"]


def plain_rows(stored, item, value):
    units, data = stored["units"], b64decode(stored["rows"][item.name])
    if item.flags:
        places = [place for place in range(item.high + 1) if value >> place & 1]
    else:
        places = [min(max(value, item.low), item.high) - item.low] if value else []
    return [[w - ZERO for w in unpack_from(f"<{units}H", data, 2 * units * p)] for p in places]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_packed_arithmetic_agrees_with_plain_arithmetic_even_beyond_the_ranges(players):
    stored = orjson.loads(WEIGHTS.read_bytes())["networks"][str(players)]
    network, random = read_networks()[players], Random(players)
    for _ in range(5):
        sums, rows = network.start, []
        for name, group in zip(GROUPS, inputs.GROUPS, strict=True):
            values = [
                random.getrandbits(i.high + 1) if i.flags else random.randint(i.low - 2, i.high + 2)
                for i in group
            ]
            values = [value if random.random() < 0.5 else 0 for value in values]
            sums += getattr(network, name)(tuple(values))
            for item, value in zip(group, values, strict=True):
                rows += plain_rows(stored, item, value)
        active = [max(0, sum(unit)) for unit in zip(*rows, strict=True)]
        half = len(active) // 2
        assert network.output(sums) == (sum(active[:half]) - sum(active[half:])) / SCALE


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-20],
        lambda text: "[]",
        lambda text: text.replace('"format":2', '"format":1'),
        lambda text: text.replace('"units":', '"units":1'),
        lambda text: text.replace('"units":', '"units":-'),
        lambda text: text.replace('"food"', '"feed"'),
    ],
)
def test_a_file_that_is_not_weights_is_refused(tmp_path, spoil):
    (tmp_path / "weights.json").write_text(spoil(WEIGHTS.read_text()))
    with pytest.raises(BadWeights, match="was not written by"):
        read_networks(tmp_path / "weights.json")
