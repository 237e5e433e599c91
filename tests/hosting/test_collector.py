import subprocess
import sys

# In a process of its own, since the collector's settings are the whole interpreter's.
SCRIPT = """
import gc, sys, weakref
from mesos.hosting.collector import ALLOCATIONS_BETWEEN_COLLECTIONS, Collector

class Reactor:
    calls = []
    callFromThread = calls.append

class Cycle:
    def __init__(self):
        self.itself = self

Collector(Reactor()).install()
cycle = Cycle()
alive = weakref.ref(cycle)
kept = [[] for _ in range(ALLOCATIONS_BETWEEN_COLLECTIONS + 100)]
del cycle
gc.collect()
assert alive() and not Reactor.calls, "a survivor is frozen"

kept += [[] for _ in range(sys.getallocatedblocks())]
[collect_all] = Reactor.calls
collect_all()
assert not alive(), "growth sets off a full collection"
gc.collect()
assert len(Reactor.calls) == 1 and len(gc.get_objects()) < 100, "and all is frozen again"
"""


def test_survivors_are_frozen_until_the_heap_has_grown():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, timeout=60)
