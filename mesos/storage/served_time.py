"""For how long a database has been served, over all its starts."""

from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime


class Moment(NamedTuple):
    """One instant, as a served time and as a date."""

    served: float
    date: float


class ServedTime:
    """A stopwatch that stands still from a failed write until the next good one."""

    def __init__(self, clock: IReactorTime, served: float = 0) -> None:
        self._clock = clock
        self._served = served
        self._since = clock.seconds()
        self.stopped = False

    def seconds(self) -> float:
        if self.stopped:
            return self._served
        return self._served + self._clock.seconds() - self._since

    def wrote(self, success: bool) -> None:
        failing = not success
        if failing != self.stopped:
            self._served, self._since = self.seconds(), self._clock.seconds()
            self.stopped = failing
