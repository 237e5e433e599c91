import json
import os
import select
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mesos.bots.arena.contest import Contest, play_games
from mesos.bots.arena.spec import parse_bot_spec
from mesos.bots.arena.tally import wilson_interval
from mesos.cli.commands.arena import command
from mesos.protocol.records import read_record
from mesos.rules import SKIP, replay, standings
from tests.bots.helpers import DOCS_EXAMPLES, on_its_turn, program


def arena(*arguments):
    return CliRunner().invoke(command, [str(argument) for argument in arguments])


def outcomes(*bots, games=1, timeout=30):
    contest = Contest(
        entrants=tuple(map(parse_bot_spec, bots)), games=games, seed=1, timeout=timeout
    )
    return list(play_games(contest, range(1, games + 1)))


def test_the_report_agrees_with_the_saved_records(tmp_path):
    bots = ["random", " Normal", "HARD:0.001"]
    result = arena(*bots, "--games", 3, "--jobs", 2, "--json", "--records", tmp_path)
    report = json.loads(result.stdout)
    finals = [standings(replay(read_record(path))[-1].position) for path in tmp_path.iterdir()]
    assert report["games"] == len(finals) == 3
    assert [bot["name"] for bot in report["bots"]] == ["random", "Normal", "HARD:0.001"]
    for bot, nickname in zip(report["bots"], ["random 1", "normal 2", "hard 3"], strict=True):
        own = [standing for final in finals for standing in final if standing.nickname == nickname]
        assert bot["mean_score"] == sum(standing.prestige for standing in own) / 3
        winners = [[s.nickname for s in final if s.place == 1] for final in finals]
        wins = sum(names.count(nickname) / len(names) for names in winners)
        assert bot["win_rate"] == pytest.approx(wins / 3)
    assert "already holds records" in arena("easy", "easy", "--records", tmp_path).stderr


def test_a_seed_gives_the_same_games_whatever_the_jobs():
    first, second, other = (
        arena("random", "random", "--games", 10, "--seed", seed, "--jobs", jobs).stdout
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert first == second
    assert first.splitlines()[1:3] != other.splitlines()[1:3]


def test_every_bot_has_every_seat_in_each_deal():
    records = [game.record for game in outcomes("random", "random", "random", games=6)]
    assert [record.deck == records[0].deck for record in records] == [True] * 3 + [False] * 3
    assert all(len({record.players[seat] for record in records[:3]}) == 3 for seat in range(3))


def test_wilson_intervals():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["easy"], "2 to 5 bots"),
        (["easy"] * 6, "2 to 5 bots"),
        (["easy", "expert"], "'expert' is not a bot"),
        (["easy", "easy:1"], "only hard"),
        (["easy", "hard:nan"], "thinking time"),
        (["easy", "hard:-1"], "thinking time"),
        (["easy", "exec:"], "needs a command"),
        (["easy", "exec:'python"], "No closing quotation"),
        (["easy", "exec:./no-such-bot"], "was not found"),
        (["easy", "easy", "--games", "0"], "--games"),
        (["easy", "easy", "--timeout", "nan"], "--timeout"),
    ],
)
def test_bad_arguments_are_named(arguments, complaint):
    result = arena(*arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_the_bot_in_the_docs_beats_a_random_player(tmp_path):
    games = outcomes(program(tmp_path, DOCS_EXAMPLES[0]), "random", games=10)
    assert not any(game.faults for game in games)
    assert sum(game.standings[0].place == 1 for game in games) >= 8


def test_the_python_example_in_the_docs_plays_a_game():
    names = {}
    exec(DOCS_EXAMPLES[1], names)
    assert names["position"].phase == "over"


def test_one_process_hears_whole_games_and_may_answer_with_messages(tmp_path):
    source = f"""
import json, sys
with open({str(tmp_path / "heard")!r}, "x") as heard:
    for line in sys.stdin:
        kind, payload = json.loads(line).values()
        print(kind, file=heard)
        if kind == "GAME_STARTED":
            seat = payload["seat"]
        elif kind == "GAME_UPDATE" and payload["state"]["turn"] == seat:
            move, phase = payload["legal"][0], payload["state"]["phase"]
            kind = dict(place="MOVE_TOTEM", pick="CHOOSE_CARD", extra="EXTRA_DRAW")[phase]
            reply = {{"tile" if phase == "place" else "card": move, "version": payload["version"]}}
            print("\\n", json.dumps(dict(type=kind, payload=reply)), end="\\r\\n", flush=True)
"""
    expected = []
    for game in outcomes(program(tmp_path, source), "random", games=2):
        assert not game.faults
        expected += ["GAME_STARTED", *["GAME_UPDATE"] * (len(game.record.moves) + 1), "GAME_OVER"]
    assert (tmp_path / "heard").read_text().split() == expected


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("print('G')", "Tile G is not in play with 2 players"),
        ("print('skip')", "Only the server skips"),
        ("print('\\x1b[2J')", "is not a tile, a card or a pass"),
        ("print('x' * 10**6)", "too long a line"),
        ("print('{oops')", "Not JSON"),
        ("print(json.dumps(dict(type='RESIGN')))", "RESIGN is not a move"),
        ("print(json.dumps(dict(type='PASS', payload=dict(version=9))))", "version is 0, not 9"),
    ],
)
def test_a_fault_loses_that_game_and_no_other(tmp_path, statement, complaint):
    source = on_its_turn(f"print(legal[0].lower()) if match == 2 else {statement}")
    first, second = outcomes(program(tmp_path, source), "random", games=2)
    assert complaint in first.faults[0]
    assert first.faults[0].isprintable()
    assert [standing.place for standing in first.standings] == [2, 1]
    assert not second.faults
    assert replay(first.record)[-1].position.phase != "over"


def test_the_others_play_on_after_a_fault(tmp_path):
    (game,) = outcomes("random", program(tmp_path, ""), "random")
    assert replay(game.record)[-1].position.phase == "over"
    assert SKIP in game.record.moves
    assert game.standings[1].place == 3


@pytest.fixture
def lifeline(tmp_path):
    """Source that hangs with a child process, and a pipe that both hold open while they live."""
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([pipe], [], [], 20)[0]
        return os.read(pipe, 1)

    start = f"pipe = os.open({str(tmp_path / 'pipe')!r}, os.O_WRONLY)"
    yield on_its_turn("os.fork() and os.write(pipe, b'!'); time.sleep(60)", start), read
    os.close(pipe)


def test_a_program_that_hangs_loses_and_is_killed_with_its_children(tmp_path, lifeline):
    source, read = lifeline
    result = arena("random", program(tmp_path, source), "--games", 1, "--timeout", 0.4, "--json")
    assert "Game 1 is lost by bot 2" in result.stderr
    assert "made no move in 0.8 s" in result.stderr
    assert [(b["wins"], b["faults"]) for b in json.loads(result.stdout)["bots"]] == [(1, 0), (0, 1)]
    assert (read(), read()) == (b"!", b"")


def test_no_program_outlives_an_arena_that_is_killed(tmp_path, lifeline):
    source, read = lifeline
    arguments = ["arena", "random", program(tmp_path, source), "--games=1", "--timeout=60"]
    with subprocess.Popen([sys.executable, "-m", "mesos", *arguments]) as process:
        try:
            assert read() == b"!"
        finally:
            process.kill()
    assert read() == b""
