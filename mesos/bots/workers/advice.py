"""Hints and reviews from a pool of workers, each worked out once however many ask for it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from mesos.bots import coach
from mesos.bots.coach import CoachBusy, Hint
from mesos.bots.review import MoveReview, Turn, review_move
from mesos.bots.workers.worker_pool import WorkerPool, WorkerUnavailable
from mesos.rules import Position

REMEMBERED = 600
"""Answers, which is four games of five players."""

_T = TypeVar("_T")


class SharedAdvice:
    """The same question always has the same answer, and a table's players all review one game."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._answers: dict[Hashable, Any] = {}
        self._waiting: dict[Hashable, list[Deferred[Any]]] = {}

    def ask(self, question: Hashable, work_out: Callable[[], _T], owner: str) -> Deferred[_T]:
        """Fails with `CoachBusy`."""
        if question in self._answers:
            return succeed(self._answers[question])
        answer: Deferred[_T] = Deferred()
        if question in self._waiting:
            self._waiting[question].append(answer)
        else:
            self._waiting[question] = [answer]
            self._pool.submit(work_out, owner).addBoth(self._answered, question)
        return answer

    def _answered(self, outcome: object, question: Hashable) -> None:
        if not isinstance(outcome, Failure):
            self._answers[question] = outcome
            if len(self._answers) > REMEMBERED:
                del self._answers[next(iter(self._answers))]
        elif outcome.check(WorkerUnavailable):
            outcome = Failure(CoachBusy())
        for answer in self._waiting.pop(question):
            answer.callback(outcome)


@frozen
class Advisor:
    """The coach for one owner, who gets a fair share of the workers' time."""

    _advice: SharedAdvice
    _owner: str

    def hint(self, position: Position, guided: bool = False) -> Deferred[Hint]:
        work_out = partial(coach.hint, position, guided=guided)
        return self._advice.ask((position, guided), work_out, self._owner)

    def review_move(self, turn: Turn) -> Deferred[MoveReview]:
        return self._advice.ask(turn, partial(review_move, turn), self._owner)
