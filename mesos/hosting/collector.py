"""Keeping Python's garbage collector from scanning every connection and match over and over."""

import gc
import sys

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from mesos.server.server import Server

THRESHOLDS = 2000, 1_000_000
"""The second is so high that Python's own collections look only at new objects."""
CHECK_EVERY = 2
GROWTH_WITH_TURNOVER = 1.25
GROWTH_WITHOUT = 4


class Collector:
    """Chooses when older objects are collected.

    Such an object is still freed when its last reference goes, and only cycles are left behind.
    Freeing those takes a full collection, which holds up every table. They come mostly from
    connections and tables that close, so one is made when many have, and the heap has grown.
    """

    def __init__(self, clock: IReactorTime, server: Server) -> None:
        self._server = server
        self._check = LoopingCall(self._collect_all_if_due)
        self._check.clock = clock
        self._start_counting()

    def install(self) -> None:
        gc.freeze()
        gc.set_threshold(*THRESHOLDS)
        self._check.start(CHECK_EVERY, now=False)

    def _start_counting(self) -> None:
        self._least_blocks = sys.getallocatedblocks()
        self._closings_before = self._server.closings

    def _collect_all_if_due(self) -> None:
        blocks = sys.getallocatedblocks()
        self._least_blocks = min(self._least_blocks, blocks)
        turnover = self._server.closings - self._closings_before > self._server.connections
        if blocks > self._least_blocks * (GROWTH_WITH_TURNOVER if turnover else GROWTH_WITHOUT):
            gc.collect()
            self._start_counting()
