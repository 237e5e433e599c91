import subprocess
import sys
from random import Random

import numpy as np
import pytest
from attrs import evolve

pytest.importorskip("pettingzoo", reason="PettingZoo needs Python 3.14 or earlier")

from mesos.bots.arena.contest import Contest, play_games
from mesos.bots.arena.spec import parse_bot_spec
from mesos.bots.environment import ACTIONS, MOVES, PARTS, SEAT_FIELDS, env, observe
from mesos.rules import CARDS, IllegalMove, legal_moves, replay, standings
from tests.bots.helpers import example, positions


# PettingZoo excuses only its own games, by name, for having a dictionary with an action mask.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy array)")
@pytest.mark.filterwarnings("ignore:The old environment creation API")  # On importing its tests.
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_passes_the_tests_of_pettingzoo(players):
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(env(players), num_cycles=200)
    seed_test(lambda: env(players), num_cycles=20)
    render_test(lambda render_mode: env(players, render_mode))


@pytest.mark.parametrize("players", [2, 5])
def test_the_mask_is_the_legal_moves_and_the_reward_follows_the_result(players):
    game, random, rewards = env(players), Random(1), {}
    game.reset(seed=players)
    for agent in game.agent_iter():
        seen, rewards[agent], over, _, _ = game.last()
        allowed = [MOVES[action] for action in np.flatnonzero(seen["action_mask"])]
        assert sorted(allowed) == sorted(legal_moves(game.unwrapped.position))
        assert over or rewards[agent] == 0
        game.step(None if over else ACTIONS[random.choice(allowed)])
    final = standings(replay(game.unwrapped.record())[-1].position)
    assert rewards == {s.nickname: 1 if s.place == 1 else -1 / (players - 1) for s in final}


def test_an_observation_is_laid_out_as_documented_from_its_own_seat():
    position, cards = positions(3, seed=1)[40], np.array(list(CARDS))
    seen = observe(position, 2)["observation"]
    assert (len(seen), len(MOVES)) == (1059, 113)
    assert set(cards[seen[PARTS["upper"]] == 1]) == set(position.upper)
    tribes, seats = (seen[PARTS[part]].reshape(5, -1) for part in ("tribes", "seats"))
    for offset, seat in enumerate([2, 0, 1]):
        assert set(cards[tribes[offset] == 1]) == set(position.tribes[seat].cards)
        assert seats[offset, SEAT_FIELDS.index("prestige")] == position.prestige[seat]
    assert not seats[3:].any()


def test_a_bad_action_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=1)
    before = game.unwrapped.position
    for action, error in [(ACTIONS["pass"], IllegalMove), (-1, ValueError), (None, ValueError)]:
        with pytest.raises(error):
            game.step(action)
    assert game.unwrapped.position == before
    with pytest.raises(ValueError, match="2 to 5 players"):
        env(players=6)


def test_positions_are_keys():
    first, again = positions(3, seed=2), positions(3, seed=2)
    numbers = {position: number for number, position in enumerate(first)}
    for number, position in enumerate(again):
        assert numbers[evolve(position, track=dict(reversed(position.track.items())))] == number
    assert len({hash(position) for position in first}) == len(first)


def test_the_learner_in_the_docs_trains_a_player_that_beats_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "learner.py").write_text(example("agent_iter"))
    subprocess.run([sys.executable, "learner.py"], check=True)
    entrants = parse_bot_spec("py:learner:choose"), parse_bot_spec("random")
    games = play_games(Contest(entrants=entrants, games=30, seed=1, timeout=60), range(1, 31))
    assert sum(game.standings[0].place == 1 for game in games) >= 23
