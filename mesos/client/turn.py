"""Making moves: staging them, and sending what is staged."""

from collections.abc import Awaitable, Callable, Iterable
from functools import reduce

from mesos.client.faults import ClientError, Fault
from mesos.client.state.match_state import MatchState
from mesos.client.state.model import Model
from mesos.client.state.plan import Plan
from mesos.protocol.commands import move_command
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command
from mesos.protocol.reasons import Reason
from mesos.rules import IllegalMove


class Turn:
    """Moves are written as in a record. What is staged is `MatchState.plan`."""

    def __init__(self, model: Model, request: Callable[[Command], Awaitable[object]]) -> None:
        self._model = model
        self._request = request

    def at_turn(self) -> MatchState:
        """The match, if this player may move in it now."""
        match = self._model.live_match
        if self._model.lobby:
            raise ClientError(Fault.NOT_STARTED)
        if match is None or match.seat is None or match.position.turn is None:
            raise ClientError(Fault.NOT_PLAYING)
        if match.paused:
            raise Reason.PAUSED.refusal()
        if not match.my_turn:
            raise Reason.NOT_YOUR_TURN.refusal(player=match.position.nicknames[match.position.turn])
        if match.sending:
            raise ClientError(Fault.STILL_SENDING)
        return match

    def planned(self, moves: Iterable[str]) -> Plan:
        """The plan that these moves would make from the start of the turn. Nothing is staged."""
        match = self.at_turn()
        assert match.seat is not None
        try:
            return reduce(Plan.plus, moves, Plan(match.seat, match.position, match.version))
        except IllegalMove as illegal:
            raise Refusal(
                Code.ILLEGAL_MOVE, str(illegal), illegal.reason, illegal.details
            ) from None

    def stage(self, *moves: str) -> None:
        """Add moves to the plan, all or none. Nothing is sent."""
        self.restage([*self.at_turn().staged, *moves])

    def restage(self, moves: list[str]) -> None:
        """Replace the plan."""
        self.at_turn().plan = self.planned(moves) if moves else None
        self._model.changed("plan")

    def undo(self) -> None:
        """Take back the last staged move."""
        match, plan = self._staged()
        match.plan = plan.undone()
        self._model.changed("plan")

    def cancel(self) -> None:
        """Take back all that is staged."""
        match, _ = self._staged()
        match.plan = None
        self._model.changed("plan")

    async def confirm(self, keep: bool = True) -> None:
        """Send the plan, even half of a turn. With `keep`, what is not accepted stays staged."""
        match, plan = self._staged()
        self.at_turn()
        match.sending = True
        self._model.changed("plan")
        try:
            # Each names the version that it was planned for, so none can land in another position.
            for version, move in enumerate(plan.moves, plan.version):
                await self._request(move_command(plan.start, move, version))
        finally:
            match.sending = False
            if not keep:
                match.plan = None
            self._model.changed("plan")

    def _staged(self) -> tuple[MatchState, Plan]:
        match = self._model.match
        if match is None or match.plan is None or match.sending:
            raise ClientError(Fault.NOTHING_STAGED)
        return match, match.plan
