from itertools import pairwise

import pytest
from attrs import asdict

from mesos.rules import legal_moves, replay, standings
from tests.support.games import CONFORMANCE, conformance_record


@pytest.mark.parametrize("game", CONFORMANCE, ids=range(len(CONFORMANCE)))
def test_every_step_agrees_with_the_referees(game):
    positions = [step.position for step in replay(conformance_record(game))]
    ours = [
        {
            "turn": before.turn,
            "legal": sorted(legal_moves(before)),
            "food": after.food,
            "prestige": after.prestige,
        }
        for before, after in pairwise(positions)
    ]
    assert ours == game["steps"]
    assert positions[-1].phase == "over"
    assert [asdict(standing) for standing in standings(positions[-1])] == game["standings"]
