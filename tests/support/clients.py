"""Stand-ins for what a client is wired to, and a way to run its coroutines."""

from twisted.internet.defer import Deferred, fail, succeed
from twisted.python.failure import Failure

from mesos.bots import coach
from mesos.bots.review import review_move
from tests.support.world import MemoryDialer


class SwitchedDialer(MemoryDialer):
    """Fails with `error` while that is set."""

    error = None
    dials = 0

    def dial(self, receiver):
        self.dials += 1
        return fail(self.error) if self.error else super().dial(receiver)


class NoHosting:
    reach = None

    def mark_practice(self, unfinished):
        pass

    def unfinished_practice(self):
        return None

    async def stop(self):
        pass


class QuickAdvisor:
    """Thinks as little as it can, and answers at once."""

    def hint(self, position, guided=False):
        return succeed(coach.hint(position, 0, guided))

    def review_move(self, turn):
        return succeed(review_move(turn, 0))

    async def stop(self):
        pass


def finish(coroutine, settle):
    """The result of an action, once `settle` has let it through."""
    outcomes = []
    Deferred.fromCoroutine(coroutine).addBoth(outcomes.append)
    settle()
    [outcome] = outcomes
    if isinstance(outcome, Failure):
        outcome.raiseException()
    return outcome
