"""The browsers' share of the reactor."""

from functools import partial

from mesos.frontends.web.work_queue import WorkQueue


class Reactor:
    """Its time passes only in jobs, each of which takes 0.6 ms."""

    def __init__(self):
        self.now, self.calls, self.done = 0, [], []

    def seconds(self):
        return self.now

    def callLater(self, delay, call):
        self.calls.append(call)

    def job(self, name):
        self.now += 0.0006
        self.done[-1] += name

    def turns(self):
        while self.calls:
            self.done.append("")
            self.calls.pop()()
        return self.done


def test_a_turn_is_short_and_puts_urgent_work_first_without_starving_the_rest():
    reactor = Reactor()
    queue = WorkQueue(reactor)
    for name in "abcdeABCD":
        queue.add(partial(reactor.job, name), urgent=name.isupper())
    assert reactor.turns() == ["ABa", "CDb", "cd", "e"]
