from functools import partial

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from mesos.protocol.spare_time import LONGEST_REST, LONGEST_WAIT, SpareTime


def run_all(clock):
    while calls := clock.getDelayedCalls():
        clock.advance(max(0, calls[0].getTime() - clock.seconds()))


def starts_of(pieces):
    """When each piece of work began, given how long each takes."""
    clock, starts = Clock(), []
    spare_time = SpareTime(clock)

    def work(seconds):
        starts.append(clock.seconds())
        clock.rightNow += seconds

    for seconds in pieces:
        spare_time.add(partial(work, seconds))
    run_all(clock)
    return starts


@pytest.mark.parametrize("seconds", [0.00003, 0.00011, 0.003])
def test_work_gets_a_fifth_of_the_time(seconds):
    assert starts_of([seconds] * 101)[-1] == pytest.approx(5 * 100 * seconds, rel=0.02)


def test_one_long_piece_does_not_stop_the_queue_for_long():
    assert starts_of([2, 0]) == [0, 2 + LONGEST_REST]


@pytest.mark.parametrize(("takes", "counted"), [(0.002, 0.002), (9, LONGEST_WAIT)])
def test_work_that_goes_on_in_the_store_counts_too(takes, counted):
    clock, answer, starts = Clock(), Deferred(), []
    spare_time = SpareTime(clock)
    spare_time.add(lambda: answer)
    spare_time.add(lambda: starts.append(clock.seconds()))
    clock.callLater(takes, answer.callback, None)
    run_all(clock)
    assert starts == [pytest.approx(5 * counted)]


def test_a_failure_does_not_stop_the_queue(logged_errors):
    clock, done = Clock(), []
    spare_time = SpareTime(clock)
    spare_time.add(lambda: 1 / 0)
    spare_time.add(lambda: done.append(True))
    run_all(clock)
    assert done
    assert logged_errors.pop()["log_failure"].check(ZeroDivisionError)
