"""Stand-ins for what a client is wired to, and a way to run its coroutines."""

from twisted.internet.defer import Deferred, fail
from twisted.python.failure import Failure

from mesos.bots.workers.bot_pool import BotPool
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


class QuickAdvisor(BotPool):
    """Never started, so it answers at once."""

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
