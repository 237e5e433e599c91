import pickle
import struct
import subprocess
import sys
from random import Random

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet.defer import CancelledError
from twisted.internet.error import ProcessTerminated
from twisted.internet.task import Clock
from twisted.python.failure import Failure
from zope.interface.verify import verifyObject

from mesos.bots import coach, levels
from mesos.bots.review import Turn
from mesos.bots.workers import worker_pool
from mesos.bots.workers.bot_pool import (
    ADVICE_WAITING,
    QUICK_TIMEOUT,
    SEARCH_TIMEOUT,
    SEARCHES_WAITING_PER_WORKER,
    BotPool,
)
from mesos.bots.workers.worker_pool import HUNG_AFTER
from mesos.rules import legal_moves
from mesos.server.interfaces import IMoveChooser
from tests.bots.helpers import positions

# `normal` misjudges at random, so this is a position whose best move it cannot miss.
POSITION = next(
    position
    for position in positions(2, seed=1)
    if len(legal_moves(position)) > 1
    and len({levels.normal(position, Random(seed)) for seed in range(50)}) == 1
)
QUICK_MOVE = levels.normal(POSITION, Random(0))


class FakeProcess:
    def __init__(self, protocol):
        self.protocol, self.jobs, self.signals = protocol, 0, []
        self.open_pipes = {"in", "out"}
        protocol.makeConnection(self)

    def write(self, data):
        self.jobs += 1

    def signalProcess(self, signal):
        self.signals.append(signal)

    def closeStdin(self):
        self.open_pipes.discard("in")

    def loseConnection(self):
        self.open_pipes.clear()

    def answer(self, value):
        data = pickle.dumps(value)
        for byte in struct.pack("!I", len(data)) + data:
            self.protocol.childDataReceived(1, bytes([byte]))

    def die(self):
        self.protocol.processEnded(Failure(ProcessTerminated(signal=9)))


class FakeReactor(Clock):
    def __init__(self):
        super().__init__()
        self.processes, self.refuses = [], None

    def spawnProcess(self, protocol, *details):
        if self.refuses:
            raise self.refuses
        self.processes.append(FakeProcess(protocol))


@pytest.fixture
def fake():
    return FakeReactor()


@pytest.fixture
def pool(fake, monkeypatch):
    monkeypatch.setattr(worker_pool, "_STARTED_BY_A_LAUNCHER", False)
    pool = BotPool(fake, Random(0), workers=1)
    pool.startService()
    yield pool
    pool.stopService()
    assert not fake.getDelayedCalls()


def ask(pool, level="hard", owner=""):
    moves = []
    pool.choose(POSITION, level, owner).addCallback(moves.append)
    return moves


def test_one_worker_starts_when_needed_and_takes_the_jobs_in_order(fake, pool):
    assert verifyObject(IMoveChooser, pool)
    assert not fake.processes
    first, second = ask(pool), ask(pool)
    (process,) = fake.processes
    process.answer("first")
    assert (first, second) == (["first"], [])
    process.answer("second")
    assert second == ["second"]


def test_a_bot_moves_when_its_worker_dies_and_the_next_gets_a_new_one(fake, pool):
    first, second = ask(pool), ask(pool)
    fake.processes[0].die()
    _, replacement, quick = fake.processes
    replacement.answer("searched")
    quick.answer("quick")
    assert (first, second) == (["quick"], ["searched"])


def test_a_bot_moves_when_every_worker_hangs_and_they_are_killed(fake, pool):
    moves = ask(pool)
    fake.pump([SEARCH_TIMEOUT, QUICK_TIMEOUT])
    assert moves == [QUICK_MOVE]
    fake.advance(HUNG_AFTER)
    fake.processes[0].answer("late")
    assert [process.signals for process in fake.processes] == [["KILL"], ["KILL"]]
    assert not any(process.open_pipes for process in fake.processes)


def test_a_slow_worker_is_kept(fake, pool):
    first = ask(pool, "normal")
    fake.advance(QUICK_TIMEOUT)
    second = ask(pool, "normal")
    fake.processes[0].answer("late")
    fake.processes[0].answer("second")
    assert (first, second) == ([QUICK_MOVE], ["second"])


@pytest.mark.parametrize("error", [OSError("out of memory"), NotImplementedError("no pywin32")])
def test_a_bot_moves_at_once_when_no_worker_can_be_started(fake, pool, error):
    fake.refuses = error
    assert ask(pool) == [QUICK_MOVE]


def test_one_owners_thirty_tables_leave_another_its_turn_and_the_status_tells(fake, pool):
    for _ in range(30):
        ask(pool, owner="192.0.2.1")
    searcher = fake.processes[0]
    for _ in range(3):
        moves = ask(pool, owner="192.0.2.2")
        ask(pool, owner="192.0.2.1")
        searcher.answer("theirs")
        searcher.answer("searched")
        assert moves == ["searched"]
    assert pool.status() == {"hard_moves": 36, "hard_shortfall": 23}


def test_a_flood_of_hints_takes_nothing_from_a_tables_bots(fake, pool):
    refused = []
    for food in range(40):
        hint = pool.advisor().hint(evolve(POSITION, food=[food, 0]))
        hint.addErrback(lambda failure: refused.append(failure.type))
    assert refused == [coach.CoachBusy] * (39 - ADVICE_WAITING)
    moves = ask(pool)
    adviser, searcher = fake.processes
    searcher.answer("searched")
    assert (moves, adviser.jobs) == (["searched"], 1)


def test_one_visitors_slow_hints_leave_a_review_half_of_the_coachs_time(fake, pool):
    for food in range(5):
        hint = pool.advisor("greedy").hint(evolve(POSITION, food=[food, 0]))
        hint.addErrback(lambda failure: failure.trap(coach.CoachBusy))
    reviewed = []
    for number in range(10):
        turn = Turn(number=number, position=POSITION, move=QUICK_MOVE)
        pool.advisor("other").review_move(turn).addCallback(reviewed.append)
    for seconds in [1, *[0.05] * 10]:
        fake.advance(seconds)
        fake.processes[0].answer("an answer")
    assert len(reviewed) == 10


def test_hard_bots_together_think_no_longer_at_a_larger_table():
    def longest_wait(players):
        seconds = {
            p.phase: levels.seconds_at_table(p) for p in positions(players, 1) if p.round < 3
        }
        return (players - 1) * (seconds["place"] + 2 * seconds["pick"])

    assert max(map(longest_wait, (3, 4, 5))) <= longest_wait(2)


def test_a_move_is_reviewed_once_for_all_who_ask(fake, pool):
    turn, answers = Turn(number=1, position=POSITION, move=QUICK_MOVE), []
    for owner in "ab":
        pool.advisor(owner).review_move(turn).addCallback(answers.append)
    [process] = fake.processes
    sent = process.jobs
    process.answer("good")
    pool.advisor("c").review_move(turn).addCallback(answers.append)
    assert (answers, process.jobs) == (["good"] * 3, sent)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_nothing_waits_behind_a_full_queue_of_searches(fake, pool, level):
    waiting = [ask(pool) for _ in range(1 + SEARCHES_WAITING_PER_WORKER)]
    moves = ask(pool, level)
    _, quick = fake.processes
    quick.answer("quick")
    assert moves == ["quick"]
    assert not any(waiting)


def test_cancelled_jobs_give_their_answers_to_nobody(fake, pool):
    failures = []
    for cancelled in [pool.choose(POSITION, "hard"), pool.choose(POSITION, "hard")]:
        cancelled.addErrback(lambda failure: failures.append(failure.type)).cancel()
    moves = ask(pool)
    fake.processes[0].answer("unwanted")
    fake.processes[0].answer("wanted")
    assert (failures, moves, fake.processes[0].jobs) == ([CancelledError] * 2, ["wanted"], 2)


def test_stopping_answers_everyone_and_waits_for_the_workers_to_end(fake, pool):
    asked = [ask(pool), ask(pool)]
    stopped = pool.stopService()
    assert asked == [[QUICK_MOVE]] * 2
    assert not stopped.called
    fake.processes[0].die()
    assert stopped.called
    assert (ask(pool), len(fake.processes)) == ([QUICK_MOVE], 1)


def test_a_launcher_is_not_killed_while_it_may_be_starting_its_worker(fake, pool, monkeypatch):
    monkeypatch.setattr(worker_pool, "_STARTED_BY_A_LAUNCHER", True)
    ask(pool, "normal"), ask(pool, "normal")
    moves = ask(pool)
    running, starting = fake.processes
    running.answer("quick")
    pool.stopService()
    assert moves == [QUICK_MOVE]
    assert (running.signals, starting.signals, starting.open_pipes) == (["KILL"], [], {"out"})
    fake.advance(HUNG_AFTER)
    assert starting.signals == ["KILL"]


@ensureDeferred
async def test_a_real_worker_gives_moves_and_the_same_hints_as_any_process(monkeypatch):
    from twisted.internet import reactor

    monkeypatch.setattr("mesos.bots.workers.bot_pool.ADVICE_TIMEOUT", 60)
    pool = BotPool(reactor, Random(0), workers=1)
    pool.startService()
    try:
        assert await pool.choose(POSITION, "normal") == QUICK_MOVE
        assert await pool.advisor().hint(POSITION) == coach.hint(POSITION)
    finally:
        await pool.stopService()


def test_a_worker_ends_when_its_parent_is_gone():
    command = [sys.executable, "-m", "mesos.bots.workers.worker"]
    assert subprocess.run(command, input=b"", timeout=60).returncode == 0
