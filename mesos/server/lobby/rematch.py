"""What the players of a finished match share, so that they can sit down together again."""

from typing import TYPE_CHECKING

from attrs import define, evolve

from mesos.protocol.values import Level, TableSettings
from mesos.server.stored import StoredMatch

if TYPE_CHECKING:
    from mesos.server.lobby.controller import Lobby


@define
class Rematch:
    settings: TableSettings
    bots: list[Level]
    keys: list[str]
    lobby: "Lobby | None" = None

    @staticmethod
    def after(match: StoredMatch) -> "Rematch":
        return Rematch(
            settings=evolve(match.settings, players=len(match.seats)),
            bots=[seat.level for seat in match.seats if seat.level],
            keys=[seat.key for seat in match.seats if seat.key],
        )
