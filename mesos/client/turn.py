"""Making moves: at once, or staged and then confirmed."""

from collections.abc import Awaitable, Callable, Iterable
from functools import reduce

from mesos.client.state.match_state import MatchState
from mesos.client.state.model import Model
from mesos.client.state.plan import Plan
from mesos.desktop.preferences import PreferenceFile
from mesos.presentation.words.tables import pause_text, turn_text
from mesos.protocol.commands import move_command
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command
from mesos.rules import IllegalMove


class Turn:
    """Moves are written as in a record. What is staged is `MatchState.plan`."""

    def __init__(
        self,
        model: Model,
        preferences: PreferenceFile,
        request: Callable[[Command], Awaitable[object]],
    ) -> None:
        self._model = model
        self._preferences = preferences
        self._request = request

    def why_not(self, *moves: str) -> str | None:
        """The reason why this player cannot choose some moves next, or None if they can."""
        try:
            self._extended(moves)
        except Refusal as refusal:
            return refusal.message
        return None

    async def choose(self, *moves: str) -> None:
        """Stage moves on a turn of several picks, if the player likes that. Else send them."""
        match = self.at_turn()
        several = match.position.upper_picks + match.position.lower_picks > 1
        wait = self._preferences.current.confirm_picks and (several or match.plan is not None)
        self.stage(*moves)
        if not wait:
            await self._send(match, keep=False)

    def stage(self, *moves: str) -> None:
        """Add moves to the plan, all or none. Nothing is sent."""
        self.at_turn().plan = self._extended(moves)
        self._model.changed("plan")

    def undo(self) -> None:
        """Take back the last staged move."""
        match, plan = self._staged()
        match.plan = plan.undone()
        self._model.changed("plan")

    def abandon(self) -> None:
        match, _ = self._staged()
        match.plan = None
        self._model.changed("plan")

    async def confirm(self) -> None:
        """Send the plan, even half of a turn. What a broken link leaves unsent stays staged."""
        self._staged()
        await self._send(self.at_turn(), keep=True)

    def at_turn(self) -> MatchState:
        """The match, if this player may move in it now."""
        match = self._model.match
        if self._model.lobby:
            raise Refusal(Code.WRONG_PHASE, "The match has not started yet.")
        if match is None or not match.live or match.seat is None:
            raise Refusal(Code.WRONG_PHASE, "You are not playing a match.")
        if match.paused:
            raise Refusal(Code.PAUSED, pause_text(match, self._model.now))
        if not match.my_turn:
            whose = turn_text(match.position, match.seat)
            raise Refusal(Code.NOT_YOUR_TURN, f"It is not your turn. {whose}")
        if match.sending:
            raise Refusal(Code.NOT_ALLOWED, "Your last move is still on its way.")
        return match

    def _extended(self, moves: Iterable[str]) -> Plan:
        match = self.at_turn()
        assert match.seat is not None
        plan = match.plan or Plan(match.seat, match.position, match.version)
        try:
            return reduce(Plan.plus, moves, plan)
        except IllegalMove as reason:
            raise Refusal(Code.ILLEGAL_MOVE, str(reason)) from None

    def _staged(self) -> tuple[MatchState, Plan]:
        match = self._model.match
        if match is None or match.plan is None or match.sending:
            raise Refusal(Code.NOT_ALLOWED, "No pick is waiting to be confirmed.")
        return match, match.plan

    async def _send(self, match: MatchState, keep: bool) -> None:
        plan = match.plan
        assert plan is not None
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
