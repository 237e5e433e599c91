"""A limit on how often something may be done, and the counting of it."""

from attrs import define, frozen
from twisted.internet.interfaces import IReactorTime

from mesos.protocol.reasons import Reason


@frozen(kw_only=True)
class Rate:
    """Up to `burst` at once, and then one more for each `every` seconds."""

    burst: int
    every: float


@define
class TokenBucket:
    """A token bucket, kept as the time at which it will be full again."""

    _clock: IReactorTime
    _rate: Rate
    _full_at: float = 0

    @property
    def empty(self) -> bool:
        # Half a token's slack absorbs rounding.
        rate = self._rate
        return self._full_at - self._clock.seconds() > (rate.burst - 0.5) * rate.every

    @property
    def full(self) -> bool:
        return self._full_at <= self._clock.seconds()

    def take(self, tokens: int = 1) -> bool:
        """False if it is empty. Otherwise any tokens that it lacks are owed."""
        if self.empty:
            return False
        self._full_at = max(self._full_at, self._clock.seconds()) + tokens * self._rate.every
        return True

    def spend(self, reason: Reason) -> None:
        if not self.take():
            raise reason.refusal()
