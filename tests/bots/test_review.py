import json
from random import Random

import pytest
from attrs import evolve
from click.testing import CliRunner

from mesos.bots.review import Turn, review_game, review_move, review_turns, turns
from mesos.cli.commands.review import command
from mesos.protocol.records import encode_record
from mesos.rules import SKIP, Record, Tribe, imagine_deal, legal_moves, replay, standings
from tests.benchmarks.chance_games import worths_after
from tests.bots.test_levels import last_pick
from tests.support.games import random_record


@pytest.mark.parametrize(("players", "every"), [(2, 1), (3, 4), (5, 11)])
def test_moves_are_reviewed_and_the_last_shows_the_winner(players, every):
    record = random_record(players, seed=players, skips=0.05)
    steps, played = replay(record), turns(record)
    assert [turn.move for turn in played] == list(record.moves)
    reviews = list(review_turns([*played[::every], played[-1]], 0))
    for graded in reviews:
        step = steps[graded.number - 1]
        assert graded.seat == step.position.turn
        assert graded.best in legal_moves(step.position)
        assert graded.cost >= 0
        assert graded.move == SKIP or (graded.cost == 0) == (graded.best == graded.move)
        assert sum(graded.chances) == pytest.approx(1)
        assert graded.best_end.turn is None
    winners = [place.place == 1 for place in standings(steps[-1].position)]
    assert [chance > 0 for chance in reviews[-1].chances] == winners


def test_a_move_costs_the_lead_that_it_gave_away_and_a_like_card_costs_nothing():
    tribes = [Tribe.of(["artist-1a"]), Tribe.of([])]
    cards = "artist-3a", "artist-3b", "builder-3a"
    position = last_pick(upper=cards, tribes=tribes, food=[9, 9], prestige=[0, 8])
    _, like, worse = review_turns([Turn(number=1, position=position, move=c) for c in cards], 0.01)
    assert (like.best, like.cost, like.chances) == ("artist-3b", 0, (1, 0))
    assert (worse.best, worse.cost, worse.chances) == ("artist-3a", 5, (0, 1))
    assert (like.slip, like.chance_lost) == (0, 0)
    assert worse.slip == pytest.approx(5) and worse.chance_lost > 0.5


def test_the_chances_are_measured_on_the_worths_that_a_review_finds():
    for turn in turns(random_record(2, seed=2))[2:4]:
        assert review_move(turn).worths == worths_after(turn.position, turn.move)


def test_the_cards_still_to_come_change_nothing():
    record = random_record(2, seed=4)
    steps = replay(record)
    count = next(n for n, step in enumerate(steps) if step.position.round == 2)
    other = imagine_deal(steps[0].position, Random(1))
    twin = Record.of(record.players, evolve(other, deck=record.deck[:9] + other.deck[9:]))
    games = [evolve(game, moves=record.moves[:count]) for game in (record, twin)]
    assert replay(games[0])[-1].position.upper != replay(games[1])[-1].position.upper
    assert list(review_game(games[0], 0.01)) == list(review_game(games[1], 0.01))


def test_a_seat_that_has_resigned_has_no_chance():
    record = random_record(3, seed=1)
    record = evolve(record, moves=(*record.moves[:1], SKIP), resigned=(1,))
    before, after = review_game(record, 0)
    assert before.chances[1] > 0
    assert after.chances[1] == 0
    assert sum(after.chances) == pytest.approx(1)


def test_the_command_gives_a_line_for_each_good_file_and_names_the_bad(tmp_path):
    record = random_record(2, seed=1)
    record = evolve(record, players=("[b]Ann\x1b[2J", "Bo"), moves=record.moves[:8])
    (tmp_path / "good.json").write_bytes(encode_record(record))
    (tmp_path / "bad.json").write_bytes(encode_record(evolve(record, moves=("pass",))))
    good, bad, missing = (str(tmp_path / f"{name}.json") for name in ("good", "bad", "missing"))
    result = CliRunner().invoke(command, [good, bad, missing, good, "--json", "--seconds", "0.002"])
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first) == (1, second)
    assert [list(move) for move in first["moves"]] == [
        ["seat", "move", "best", "cost", "chances"]
    ] * 8
    assert "bad.json: move 1" in result.stderr
    assert "missing.json: No such file" in result.stderr
    table = CliRunner().invoke(command, [good, "--seconds", "0"], catch_exceptions=False).stdout
    assert "[b]Ann" in table
    assert "\x1b" not in table
    assert CliRunner().invoke(command, [good, "--seconds", "nan"]).exit_code == 2
