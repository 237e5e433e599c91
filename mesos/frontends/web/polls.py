"""The requests of one browser's tabs that are waiting for something to change."""

from enum import Enum, auto

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mesos.frontends.web.http.limits import WebLimits


class PollEnd(Enum):
    CHANGED = auto()
    NOTHING = auto()
    """Its time is up, its tab has asked for something else, or its connection has gone."""
    CROWDED_OUT = auto()
    """Too many other tabs are waiting."""


@frozen
class _Poll:
    ended: Deferred[PollEnd]
    timer: IDelayedCall


class Polls:
    """At most one for each tab."""

    def __init__(self, clock: IReactorTime, limits: WebLimits) -> None:
        self._clock = clock
        self._limits = limits
        self._waiting: dict[str, _Poll] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def wait(self, tab: str, dropped: Deferred[None]) -> Deferred[PollEnd]:
        self.end(tab)
        if len(self._waiting) >= self._limits.polls_per_core:
            self.end(next(iter(self._waiting)), PollEnd.CROWDED_OUT)
        timer = self._clock.callLater(self._limits.poll_time, self.end, tab)
        poll = self._waiting[tab] = _Poll(Deferred(), timer)
        dropped.addCallback(lambda _: self.end(tab) if self._waiting.get(tab) is poll else None)
        return poll.ended

    def end(self, tab: str, how: PollEnd = PollEnd.NOTHING) -> None:
        if poll := self._waiting.pop(tab, None):
            if poll.timer.active():
                poll.timer.cancel()
            poll.ended.callback(how)

    def end_all(self, how: PollEnd) -> None:
        for tab in list(self._waiting):
            self.end(tab, how)
