from random import Random

import orjson
import pytest

from mesos.bots.engine.network import SCALE, WEIGHTS, Network


def test_packed_arithmetic_agrees_with_plain_arithmetic():
    weights = orjson.loads(WEIGHTS.read_bytes())
    network, random = Network(weights), Random(0)
    for _ in range(20):
        features, sums = {}, weights["bias"]
        for name, curve in weights["curves"].items():
            index = random.randrange(len(curve["knots"]))
            features[name] = curve["knots"][index]
            sums = [total + w for total, w in zip(sums, curve["rows"][index], strict=True)]
        active, half = [max(0, total) for total in sums], len(sums) // 2
        expected = (sum(active[:half]) - sum(active[half:])) / SCALE
        assert network.output(network.bias + network.encode(features)) == expected


@pytest.mark.parametrize(("food", "points"), [(-9, -1), (-1, -0.5), (1, 1), (4, 4), (900, 4)])
def test_a_curve_is_straight_between_its_knots_and_level_beyond_them(food, points):
    curve = {"knots": [-2, 0, 4], "rows": [[-SCALE, SCALE], [0, 0], [4 * SCALE, -SCALE]]}
    network = Network({"bias": [0, 0], "curves": {"food": curve}})
    assert network.output(network.bias + network.encode({"food": food})) == points
