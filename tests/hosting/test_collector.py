import gc
import sys
import weakref
from types import SimpleNamespace

import pytest
from twisted.internet.task import Clock

from mesos.hosting.collector import CHECK_EVERY, Collector


class Cycle:
    def __init__(self):
        self.itself = self


def set_off_collections():
    return [[] for _ in range(100_000)]


@pytest.fixture
def process(monkeypatch):
    """The heap's size is made up, and the collector's settings are put back afterwards."""
    process = SimpleNamespace(clock=Clock(), blocks=1000, closings=0, connections=10)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: process.blocks)
    thresholds = gc.get_threshold()
    Collector(process.clock, process).install()
    yield process
    gc.set_threshold(*thresholds)


def test_a_cycle_that_has_survived_once_waits_for_growth_and_turnover(process):
    def freed_at(blocks, closings):
        process.blocks, process.closings = blocks, closings
        process.clock.advance(CHECK_EVERY)
        set_off_collections()
        return alive() is None

    cycle = Cycle()
    alive = weakref.ref(cycle)
    set_off_collections()
    del cycle
    assert not freed_at(blocks=3000, closings=10)
    assert not freed_at(blocks=1200, closings=11)
    assert freed_at(blocks=1300, closings=11)

    cycle = Cycle()
    alive = weakref.ref(cycle)
    set_off_collections()
    del cycle
    assert not freed_at(blocks=5000, closings=11)
    assert freed_at(blocks=5300, closings=11)
