"""A move to make, or one that would have been better, with the facts that say why."""

from collections.abc import Iterable
from itertools import takewhile

from attrs import evolve, frozen

from mesos.bots.analysis import best_line
from mesos.bots.reasons import Advice, advise
from mesos.bots.review import MoveReview, Turn
from mesos.rules import BUILDINGS, CARDS, Position, apply_move, legal_moves
from mesos.rules.foresight import preview_card
from mesos.rules.guided import guided_moves
from mesos.rules.names import card_name


class CoachBusy(Exception):
    """No process was free to give advice in time."""


@frozen(kw_only=True)
class Hint:
    move: str
    advice: Advice
    end: Position
    """Where it expects the move to lead, once the player's turn is over."""
    for_practice: bool = False
    """Whether it builds only because the guided game has the player try that."""
    dropped: str | None = None
    """A card that the hint before it hoped for, and that it passes over."""

    def after(self, earlier: "Hint | None") -> "Hint":
        """As it reads to a player who has had another hint."""
        position = self.advice.position
        if earlier is None or earlier.advice.position.round != position.round:
            return self
        # One Shaman in place of another is not worth a word.
        planned = {card_name(card) for card in (self.move, *self.advice.then) if card in CARDS}
        still_open = (card for card in earlier.advice.then if card in legal_moves(position))
        dropped = next((card for card in still_open if card_name(card) not in planned), None)
        return evolve(self, dropped=dropped)


@frozen(kw_only=True)
class Mistake:
    number: int
    """Of the move, from 1. `replay(record)[number - 1].position` is where it was made."""
    round: int
    move: str
    better: str
    cost: float
    """An estimate, in prestige, of the lead over the rivals that the move gave away."""
    advice: Advice
    """For the better move."""
    points: int = 0
    """What the card that was taken adds to the final score."""


def hint(position: Position, seconds: float | None = None, guided: bool = False) -> Hint:
    """The move that a review calls best, and why.

    The cards that it expects next are those that later hints will name, if every seat plays as a
    hint would until then.
    """
    seat = position.turn
    move, _ = best_line(position, seconds, guided)
    after, _ = apply_move(position, move)
    while after.turn is not None and (after.turn == seat or seat in after.track.values()):
        after, _ = apply_move(after, best_line(after, seconds, guided)[0])
    for_practice = guided and move in BUILDINGS and move in guided_moves(position)
    advice = advise(position, move, after)
    return Hint(move=move, advice=advice, end=after, for_practice=for_practice)


def mistake(turn: Turn, review: MoveReview, later: Iterable[Turn] = ()) -> Mistake:
    """A reviewed move that had a better alternative, with the reasons for that.

    If the player took the best card in a `later` pick of the turn, the fault lay in another card of
    the best plan, so that is the one to name.
    """
    position, better = turn.position, review.best
    advice = advise(position, better, review.best_end)
    same_turn = takewhile(lambda other: other.position.turn == position.turn, later)
    taken = {turn.move, *(other.move for other in same_turn if other.move in CARDS)}
    missed = [card for card in advice.then if card not in taken and card in legal_moves(position)]
    if better in taken and missed:
        better = missed[0]
        advice = advise(position, better, review.best_end)
    return Mistake(
        number=turn.number,
        round=position.round,
        move=turn.move,
        better=better,
        cost=review.cost,
        advice=advice,
        points=preview_card(position, advice.seat, turn.move).score_gain
        if turn.move in CARDS
        else 0,
    )
