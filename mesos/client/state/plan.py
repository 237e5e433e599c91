"""Picks that have been chosen but not sent, played out by the real rules."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import permutations, takewhile
from typing import Protocol

from attrs import evolve, frozen

from mesos.rules import PASS, Event, Position, Step, apply_move, legal_moves
from mesos.rules.illegal import Illegal, IllegalMove
from mesos.rules.legality import SKIP


@frozen
class Plan:
    seat: int
    start: Position
    version: int
    steps: tuple[Step, ...] = ()

    @property
    def moves(self) -> list[str]:
        return [step.move for step in self.steps if step.move]

    @property
    def position(self) -> Position:
        """After the staged moves. A complete plan's may be in the phase "refill"."""
        return self.steps[-1].position if self.steps else self.start

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def complete(self) -> bool:
        """Whether the turn has nothing left to choose."""
        same_turn = self.position.phase == self.start.phase and self.position.turn == self.seat
        return bool(self.steps) and not same_turn

    @property
    def legal(self) -> list[str]:
        return [] if self.complete else legal_moves(self.position)

    def plus(self, move: str) -> "Plan":
        """Raises `IllegalMove`."""
        if self.complete:
            raise IllegalMove(Illegal.NO_PICK_LEFT)
        if move == SKIP:
            raise IllegalMove(Illegal.SKIP_NOT_ALLOWED)
        return evolve(self, steps=(*self.steps, Step(move, *apply_move(self.position, move))))

    def undone(self) -> "Plan | None":
        return evolve(self, steps=self.steps[:-1]) if len(self.steps) > 1 else None

    def better_order(self) -> "Plan | None":
        """The same cards in an order that would leave more food, such as a builder first."""
        plans = []
        for moves in permutations(self.moves):
            with suppress(IllegalMove):
                plans.append(reduce(Plan.plus, moves, evolve(self, steps=())))
        best = max(plans, key=lambda plan: plan.food_from_cards)
        return best if best.food_from_cards > self.food_from_cards else None

    @property
    def food_from_cards(self) -> int:
        """What the cards themselves give and cost, before the totem returns."""
        own = takewhile(lambda event: event.kind not in ("return", "strike"), self.events)
        return sum(event.food for event in own)

    def was_played(self, history: Sequence[Sequence[Event]]) -> bool:
        """Whether a match's history holds these very moves. A refill may add to their events."""
        made = history[self.version + 1 :]
        return len(made) >= len(self.steps) and all(
            events[: len(step.events)] == step.events
            for step, events in zip(self.steps, made, strict=False)
        )

    def carried_to(self, position: Position, version: int) -> "Plan | None":
        """What is left of it in a later position, if the game has followed it so far."""
        made = version - self.version
        passed = [self.start, *(step.position for step in self.steps)]
        if 0 <= made < len(self.steps) and passed[made] == position:
            return Plan(self.seat, position, version, self.steps[made:])
        return None


def are_alternatives(position: Position, staged: str, move: str) -> bool:
    """Whether both would use the same pick: two tiles, two cards of one row, or a pass."""
    upper = position.upper
    return staged == PASS or (move != PASS and (staged in upper) == (move in upper))


class _PositionAndPlan(Protocol):
    @property
    def position(self) -> Position: ...

    @property
    def plan(self) -> Plan | None: ...


class WithPlan:
    """What follows from a `position` and a `plan`, for each class that has the two."""

    __slots__ = ()

    @property
    def planned(self: _PositionAndPlan) -> Position:
        """The position after any staged picks: the one to run previews on."""
        return self.plan.position if self.plan else self.position

    @property
    def staged(self: _PositionAndPlan) -> list[str]:
        return self.plan.moves if self.plan else []

    def before_taking(self: _PositionAndPlan, card: str) -> Position:
        """The position in which a card was staged, or would be: in place of another if need be."""
        start, plan = self.position, self.plan
        if plan is None:
            return start
        moves, end = plan.moves, plan.position
        before = [start, *(step.position for step in plan.steps)]
        if card in moves:
            return before[moves.index(card)]
        picks_left = end.upper_picks if card in start.upper else end.lower_picks
        if picks_left and not plan.complete:
            return end
        swappable = [n for n, move in enumerate(moves) if are_alternatives(start, move, card)]
        if swappable:
            return before[swappable[-1]]
        # It is out of reach. After a complete plan, the round may have ended.
        return before[-2] if plan.complete else end
