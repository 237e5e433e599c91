"""A process's clock."""

import pytest
from twisted.internet.base import ReactorBase

from mesos.runtime import LONGEST_GAP, use_serving_clock, use_steady_clock


class Machine(ReactorBase):
    """Twisted's real timers, on a machine whose date and running time the test sets."""

    date, uptime = 1_800_000_000.0, 50.0

    def seconds(self):
        return self.date

    def installWaker(self):
        pass

    def run_for(self, seconds):
        for _ in range(seconds):
            self.sleep(1)

    def sleep(self, seconds):
        self.date += seconds
        self.uptime += seconds
        self.runUntilCurrent()


def machine_with(use_clock):
    machine, fired = Machine(), []
    use_clock(machine, lambda: machine.uptime)
    machine.callLater(19.5, fired.append, True)
    return machine, fired


@pytest.mark.parametrize("use_clock", [use_steady_clock, use_serving_clock])
@pytest.mark.parametrize("step", [-3600, 365 * 86400])
def test_a_change_of_date_moves_no_timer(use_clock, step):
    machine, fired = machine_with(use_clock)
    machine.date += step
    machine.run_for(19)
    assert not fired
    machine.run_for(1)
    assert fired


def test_a_server_that_was_frozen_counts_almost_none_of_that_time():
    machine, fired = machine_with(use_serving_clock)
    machine.sleep(600)
    machine.run_for(19 - int(LONGEST_GAP))
    assert not fired
    machine.run_for(1)
    assert fired


def test_an_idle_server_is_not_taken_for_a_frozen_one():
    machine, fired = machine_with(use_serving_clock)
    while not fired:
        machine.sleep(machine.timeout())
    assert machine.uptime == pytest.approx(50 + 19.5, abs=0.01)
