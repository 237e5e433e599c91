import json
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from multiprocessing import active_children

import pytest
from attrs import astuple
from click.testing import CliRunner

from mesos.bots.arena.contest import Contest, WorkerDied, Workers, play_games
from mesos.bots.arena.program import Program
from mesos.bots.arena.spec import parse_bot_spec, split_for_windows
from mesos.bots.arena.tally import wilson_interval
from mesos.bots.engine.network import WEIGHTS
from mesos.cli.commands.arena import command
from mesos.protocol.records import read_record
from mesos.protocol.updates import GameUpdate
from mesos.rules import SKIP, legal_moves, replay, standings
from tests.bots.helpers import example, on_its_turn, positions, program
from tests.support.systems import WINDOWS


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
    for game, path in zip(report["results"], sorted(tmp_path.iterdir()), strict=True):
        final = standings(replay(read_record(path))[-1].position)
        for bot, name in zip(game["bots"], ["random 1", "normal 2", "hard 3"], strict=True):
            assert astuple(final[bot["seat"]]) == (name, bot["prestige"], bot["food"], bot["place"])
    assert "already holds records" in arena("easy", "easy", "--records", tmp_path).stderr


def test_a_seed_gives_the_same_games_whatever_the_jobs():
    first, second, other = (
        arena("random", "random", "--games", 10, "--seed", seed, "--jobs", jobs).stdout
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert first == second
    assert first.splitlines()[1:3] != other.splitlines()[1:3]


def test_a_worker_that_dies_as_it_starts_is_noticed():
    contest = Contest(entrants=(parse_bot_spec("random"),) * 2, games=10**6, seed=1, timeout=30)
    others = set(active_children())
    with Workers(contest, jobs=1) as workers:
        (worker,) = set(active_children()) - others
        worker.kill()
        with pytest.raises(WorkerDied):
            list(workers.outcomes())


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
        (["easy", 'exec:"python'], "No closing quotation"),
        (["easy", "exec:./no-such-bot"], "was not found"),
        (["easy", "py:choose"], "needs a module and a function"),
        (["easy", "py:no_such_bot:choose"], "no module 'no_such_bot'"),
        (["easy", "py:json:choose"], "json has no function choose"),
        (["easy", "py:no_such_bot.py:choose"], "was not found"),
        (["easy", "hard:1@no-such.json"], "cannot read no-such.json"),
        (["easy", f"hard@{__file__}"], "was not written by"),
        (["easy", "random@weights.json"], "goes after a level"),
        (["easy", "easy", "--games", "0"], "--games"),
        (["easy", "easy", "--timeout", "nan"], "--timeout"),
    ],
)
def test_bad_arguments_are_named(arguments, complaint):
    result = arena(*arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_the_bot_in_the_docs_beats_a_random_player(tmp_path):
    games = outcomes(program(tmp_path, example("json.loads")), "random", games=10)
    assert not any(game.faults for game in games)
    assert sum(game.standings[0].place == 1 for game in games) >= 8


def test_the_python_example_in_the_docs_plays_a_game():
    names = {}
    exec(example("def playout"), names)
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
def lifeline():
    """Source that hangs, with a child process that holds a socket open for as long as it lives."""
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as links:
        server.settimeout(60)
        connect = f"socket.create_connection({server.getsockname()})"
        child = [
            sys.executable,
            "-S",
            "-c",
            f"import socket, time; link = {connect}; time.sleep(90)",
        ]

        def accept():
            link = links.enter_context(server.accept()[0])
            link.settimeout(20)
            return link

        yield f"import subprocess; subprocess.Popen({child!r})", accept


def has_closed(link):
    with suppress(ConnectionResetError):
        return link.recv(1) == b""
    return True


def test_a_program_that_hangs_loses(tmp_path):
    bot = program(tmp_path, on_its_turn("time.sleep(60)"))
    result = arena("random", bot, "--games", 1, "--timeout", 0.1, "--json")
    assert "Game 1 is lost by bot 2" in result.stderr
    assert "made no move in 0.2 s" in result.stderr
    assert [(b["wins"], b["faults"]) for b in json.loads(result.stdout)["bots"]] == [(1, 0), (0, 1)]


def test_a_program_is_stopped_with_its_children(tmp_path, lifeline):
    start_child, accept = lifeline
    bot = Program(parse_bot_spec(program(tmp_path, on_its_turn("pass", start_child))).command, 1)
    bot.tell(GameUpdate(0, positions(2, seed=0)[0], [], []))
    try:
        link = accept()
    finally:
        bot.stop()
    assert has_closed(link)


def test_no_program_outlives_an_arena_that_is_killed(tmp_path, lifeline):
    start_child, accept = lifeline
    bot = program(tmp_path, on_its_turn("time.sleep(90)", start_child))
    arguments = ["arena", "random", bot, "--games=1", "--timeout=60"]
    with subprocess.Popen([sys.executable, "-m", "mesos", *arguments]) as process:
        try:
            link = accept()
        finally:
            process.kill()
    assert has_closed(link)


def test_no_program_outlives_an_arena_that_is_killed_as_it_starts_one(lifeline):
    start_child, accept = lifeline
    source = f"""
import sys, time, win32api
from mesos.bots.arena.process_group import ProcessGroup
win32api.OpenProcess = lambda *_: time.sleep(90)
ProcessGroup([sys.executable, "-c", {start_child + ".wait()"!r}])
"""
    with subprocess.Popen([sys.executable, "-c", source]) as process:
        try:
            link = accept()
        finally:
            process.kill()
    assert has_closed(link)


# Only Windows has job objects. Elsewhere it is not collected, since CI lets no test skip.
test_no_program_outlives_an_arena_that_is_killed_as_it_starts_one.__test__ = WINDOWS


def test_the_arena_gives_up_on_a_bot_that_faults_in_every_game(tmp_path):
    result = arena("random", program(tmp_path, ""), "--games", 1000, "--jobs", 1, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["status"], report["games"]) == (3, "faulty", 5)
    assert "Stopped after 5 of 1000 games: bot 2" in result.stderr
    assert {game["bots"][1]["fault"] for game in report["results"]} == {"exited with status 0"}


def test_a_bot_that_faults_only_sometimes_plays_on(tmp_path):
    bot = program(tmp_path, on_its_turn("print(legal[0] if match == 2 else 'oops')"))
    result = arena("random", bot, "--games", 6, "--jobs", 1, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["status"], report["games"]) == (0, "finished", 6)


def test_python_functions_play_from_a_module_or_a_file_and_may_print(tmp_path, monkeypatch):
    folder = tmp_path / "my bots"
    folder.mkdir()
    (folder / "mine.py").write_text(
        "from mesos.rules import legal_moves\n"
        "def first(position): print('thinking'); return legal_moves(position)[0]\n"
        "def any_move(position, random): return random.choice(legal_moves(position))\n"
        "def nothing(position): pass\n"
    )
    monkeypatch.chdir(folder)
    (game,) = outcomes("py:mine:first", f"PY:{folder / 'mine.py'}:any_move", "py:mine:nothing")
    assert list(game.faults) == [2]
    assert "illegal move, 'None'" in game.faults[2]
    steps = replay(game.record)
    for step, move in zip(steps, game.record.moves, strict=False):
        if step.position.turn == game.seats[0]:
            assert move == legal_moves(step.position)[0]


def test_a_level_plays_by_the_weights_that_it_is_given(tmp_path):
    stored = json.loads(WEIGHTS.read_text())
    rows = stored["networks"]["2"]["rows"]
    for name in [name for name in rows if f"rival's {name}" in rows]:
        rows[name], rows[f"rival's {name}"] = rows[f"rival's {name}"], rows[name]
    (tmp_path / "Mixed Up.json").write_text(json.dumps(stored))
    games = outcomes(f"Normal@{tmp_path / 'Mixed Up.json'}", "normal", games=10)
    assert sum(game.standings[0].place == 1 for game in games) <= 1


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (
            r'"C:\Program Files\Python\python.exe" bot.py',
            [r"C:\Program Files\Python\python.exe", "bot.py"],
        ),
        (r"python 'my bots\bot.py'", ["python", r"my bots\bot.py"]),
        (r"python C:\O'Brien\Ann's\bot.py", ["python", r"C:\O'Brien\Ann's\bot.py"]),
        ('bot --name="Big Bot" ""', ["bot", "--name=Big Bot", ""]),
    ],
)
def test_commands_are_split_as_people_type_them_on_windows(command, words):
    assert split_for_windows(command) == words
