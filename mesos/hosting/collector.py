"""Keeping Python's garbage collector from scanning every connection and match over and over."""

import gc
import sys
from typing import Any

ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
GROWTH_BETWEEN_FULL_COLLECTIONS = 1.5


class Collector:
    """Freezes whatever survives a collection, so that the next one looks only at new objects.

    A frozen object is still freed when its last reference goes. Only cycles of them are left
    behind, and a full collection frees those each time that the heap has grown by half.
    """

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._least_blocks = sys.getallocatedblocks()
        """The size of the heap, at its smallest since the last full collection."""
        self._full_collection_due = False

    def install(self) -> None:
        gc.freeze()
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
        gc.callbacks.append(self._collecting)

    def _collecting(self, phase: str, info: dict[str, int]) -> None:
        """Called on any thread, and at a moment when no other collection can start."""
        if phase != "stop":
            return
        gc.freeze()
        blocks = sys.getallocatedblocks()
        self._least_blocks = min(self._least_blocks, blocks)
        grown = blocks > self._least_blocks * GROWTH_BETWEEN_FULL_COLLECTIONS
        if grown and not self._full_collection_due:
            self._full_collection_due = True
            self._reactor.callFromThread(self._collect_all)

    def _collect_all(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._least_blocks = sys.getallocatedblocks()
        self._full_collection_due = False
