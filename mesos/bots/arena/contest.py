"""Many games among the same bots, with the seats rotated over shared deals."""

import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from random import Random
from threading import Thread, main_thread
from time import process_time

from attrs import evolve, frozen

from mesos.bots.arena.program import Fault, Program
from mesos.bots.arena.spec import BotSpec
from mesos.protocol.message import Update
from mesos.protocol.updates import GameOver, GameStarted, GameUpdate
from mesos.protocol.values import TableSettings, results_of
from mesos.rules import (
    SKIP,
    Position,
    Record,
    Standing,
    legal_moves,
    play,
    set_up,
    shuffle,
    standings,
)

_TIME_TO_FINISH = 8.0
_TIME_BETWEEN_CHECKS = 1.0


class WorkerDied(Exception):
    pass


@frozen(kw_only=True)
class Contest:
    entrants: tuple[BotSpec, ...]
    games: int
    seed: int
    timeout: float
    """Seconds that a program has for each move."""


@frozen(kw_only=True)
class Outcome:
    number: int
    """Of the game, from 1."""
    record: Record
    standings: tuple[Standing, ...]
    """In the order of the entrants."""
    seats: tuple[int, ...]
    """Likewise."""
    faults: dict[int, str]
    """By entrant: what a program did to lose."""


class _Game:
    def __init__(self, contest: Contest, number: int, programs: dict[int, Program]) -> None:
        self._contest, self._number = contest, number
        players = len(contest.entrants)
        deal_number, rotation = divmod(number - 1, players)
        self._deal = shuffle(players, Random(f"{contest.seed} deal {deal_number}"))
        self._random = Random(f"{contest.seed} game {number}")
        self._entrant_at = [(seat + rotation) % players for seat in range(players)]
        self._programs = {
            seat: programs[index]
            for seat, index in enumerate(self._entrant_at)
            if index in programs
        }
        self._faults: dict[int, str] = {}

    def play(self) -> Outcome:
        names = tuple(f"{self._contest.entrants[i].kind} {i + 1}" for i in self._entrant_at)
        position, events = set_up(names, self._deal)
        for seat, program in self._programs.items():
            program.tell(
                GameStarted(
                    match=self._number,
                    seat=seat,
                    settings=TableSettings(players=len(names)),
                    practice=True,
                    bots={},
                    history=[events],
                    rows=(position.upper, position.lower),
                )
            )
        moves: list[str] = []
        events = []
        while True:
            update = GameUpdate(len(moves), position, legal_moves(position), events)
            self._tell(update)
            if position.turn is None:
                break
            move = self._choose(position.turn, update)
            if len(self._faults) == len(names) - 1:
                break
            moves.append(move)
            position, events = play(position, self._deal, move)
        return self._finish(position, Record.of(names, self._deal, tuple(moves)))

    def _choose(self, seat: int, update: GameUpdate) -> str:
        if seat in self._faults:
            return SKIP
        if seat in self._programs:
            try:
                return self._programs[seat].choose(update)
            except Fault as fault:
                self._faults[seat] = str(fault)
                self._programs.pop(seat).stop()
                return SKIP
        entrant = self._contest.entrants[self._entrant_at[seat]]
        # Processor time, so that a busy machine does not weaken a bot.
        return entrant.choose(update.state, self._random, process_time)

    def _tell(self, update: Update) -> None:
        for program in self._programs.values():
            program.tell(update)

    def _finish(self, position: Position, record: Record) -> Outcome:
        """A program at fault counts as having resigned."""
        record = evolve(record, resigned=tuple(self._faults))
        if position.phase != "over":
            (winner,) = set(position.seats) - self._faults.keys()
            record = evolve(record, forfeit_winner=winner)
        by_seat = standings(position, record.resigned, record.forfeit_winner)
        self._tell(
            GameOver(
                match=self._number,
                ending="played" if position.phase == "over" else "forfeit",
                practice=True,
                standings=results_of(record, position),
            )
        )
        seats = tuple(self._entrant_at.index(index) for index in position.seats)
        return Outcome(
            number=self._number,
            record=record,
            standings=tuple(by_seat[seat] for seat in seats),
            seats=seats,
            faults={self._entrant_at[seat]: fault for seat, fault in self._faults.items()},
        )


def play_games(contest: Contest, numbers: Sequence[int]) -> Generator[Outcome, None, None]:
    """In this process. Each program is started once, and again only after a fault."""
    programs = {
        index: Program(entrant.command, contest.timeout)
        for index, entrant in enumerate(contest.entrants)
        if entrant.command
    }
    with ExitStack() as cleanup:
        for program in programs.values():
            cleanup.callback(program.stop)
        for number in numbers:
            yield _Game(contest, number, programs).play()
        for program in programs.values():
            program.stop(gently=True)


class Workers:
    """Processes that share out a contest's games. Leaving the `with` block ends them."""

    def __init__(self, contest: Contest, jobs: int) -> None:
        self._contest, self._jobs = contest, min(jobs, contest.games)
        self._processes: dict[Connection, Process] = {}

    def __enter__(self) -> "Workers":
        for first in range(1, self._jobs + 1):
            numbers = range(first, self._contest.games + 1, self._jobs)
            ours, theirs = Pipe(duplex=False)
            process = Process(target=_work, args=(self._contest, numbers, theirs), daemon=True)
            process.start()
            theirs.close()
            self._processes[ours] = process
        return self

    def outcomes(self) -> Iterator[Outcome]:
        """As the games end. Raises `WorkerDied`."""
        busy = list(self._processes)
        while busy:
            # On Windows, the pipe of a worker that died while starting is never closed.
            ended = [pipe for pipe in busy if not self._processes[pipe].is_alive()]
            ready = wait(busy, _TIME_BETWEEN_CHECKS)
            if any(pipe not in ready for pipe in ended):
                raise WorkerDied
            for pipe in [pipe for pipe in busy if pipe in ready]:
                try:
                    outcome = pipe.recv()
                except EOFError:
                    raise WorkerDied from None
                if outcome is None:
                    busy.remove(pipe)
                else:
                    yield outcome

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            process.terminate()
        for pipe, process in self._processes.items():
            process.join(_TIME_TO_FINISH)
            pipe.close()


def _work(contest: Contest, numbers: range, pipe: Connection) -> None:
    # However it is told to end, a worker unwinds, so that its programs end too.
    def unwind(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sys.exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, unwind)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGQUIT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    with closing(play_games(contest, numbers)) as outcomes, suppress(BrokenPipeError):
        for outcome in outcomes:
            pipe.send(outcome)
        pipe.send(None)


def _end_with_parent() -> None:
    parent, thread = parent_process(), main_thread().ident
    assert parent is not None and thread is not None
    parent.join()
    if sys.platform == "win32":
        os._exit(1)  # No signal can reach the main thread. Windows ends our programs with us.
    else:
        signal.pthread_kill(thread, signal.SIGTERM)
