"""The game that `mesos play` was asked for."""

from attrs import frozen

from mesos.presentation.preferences import Rivals, Transport
from mesos.protocol.values import Level


@frozen(kw_only=True)
class WantedGame:
    """None is for what the command line left open."""

    nickname: str | None = None
    players: int | None = None
    level: Rivals | tuple[Level, ...] | None = None
    transport: Transport = "tcp"
    deal: str | None = None
    resume: bool | None = None
    """Whether to go on with an unfinished game, or to drop it."""

    @property
    def chosen(self) -> bool:
        """Whether it says what to deal."""
        return bool(self.players or self.level or self.deal)
