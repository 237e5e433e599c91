"""The tips of a first game that is not guided: one at a time, when it first matters."""

from collections.abc import Callable, Collection

from attrs import frozen

from mesos.client.state.match_state import MatchState
from mesos.presentation.lessons import Lesson, goal_text
from mesos.presentation.message import Message, msg
from mesos.rules import BUILDINGS, EVENTS

_SUSTENANCES = [card.id for card in EVENTS.values() if card.type == "sustenance"]


@frozen
class Tip:
    title: Message
    text: Message
    target: Callable[[MatchState], str | None]
    """What it points at, or None while the time for it has not come."""


def _on_offer(cards: Collection[str], match: MatchState) -> str | None:
    offered = match.position.lower + match.position.upper
    return next((card for card in offered if card in cards), None)


def _starting(phase: str, match: MatchState) -> bool:
    return match.position.phase == phase and not match.plan


def _row_to_pick_from(match: MatchState) -> str:
    return "upper" if match.position.upper_picks else "lower"


def _first_building(match: MatchState) -> str | None:
    """One that the player could buy now, if they have none."""
    assert match.seat is not None
    built = BUILDINGS.keys() & match.position.tribes[match.seat].cards
    return None if built else _on_offer(BUILDINGS.keys() & match.legal, match)


TIPS = {
    "place": Tip(
        msg("Place your totem."),
        goal_text(pictures=True),
        lambda match: "track" if _starting("place", match) else None,
    ),
    "pick": Tip(
        msg("Take a glowing card."),
        msg(
            "Characters are free, and join your tribe for good. What nobody takes moves from the "
            "upper row to the lower, and is gone a round later."
        ),
        lambda match: _row_to_pick_from(match) if _starting("pick", match) else None,
    ),
    "confirm": Tip(
        msg("Nothing is sent yet."),
        msg(
            "Look at the outcome, then confirm. "
            "Until then you can change your mind as often as you like."
        ),
        lambda match: "actions" if match.plan and match.plan.complete else None,
    ),
    "food": Tip(
        msg("Your tribe must eat."),
        msg(
            "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
            "A gatherer feeds three."
        ),
        lambda match: _on_offer(_SUSTENANCES, match),
    ),
    "event": Tip(
        msg("An event is coming."),
        msg(
            "Nobody can take it. It strikes every tribe at the end of the round that it spends in "
            "the lower row. Its tag shows what it would do to you as things stand."
        ),
        lambda match: _on_offer(EVENTS, match),
    ),
    "building": Tip(
        msg("You can afford a building."),
        msg(
            "It takes a pick and costs food, less your builders' discount. "
            "Keep some food back: at each Sustenance your whole tribe must eat."
        ),
        _first_building,
    ),
    "rivals": Tip(
        msg("Watch your rivals."),
        msg(
            "The large figure is each score if the game ended now. "
            "Choose a player to see their tribe, and what the events would do to it."
        ),
        lambda match: "players" if match.position.round >= 3 else None,
    ),
}
"""By the name under which the preferences note that it has been seen."""

TAUGHT_BY_THE_GUIDE = tuple(name for name in TIPS if name != "building")
"""A learner who strays from the lessons may buy no building in the guided rounds."""


def next_tip(match: MatchState, seen: Collection[str]) -> Lesson | None:
    """The first that the player has not seen and that this moment calls for."""
    for name, tip in TIPS.items():
        if name not in seen and (target := tip.target(match)):
            return Lesson(name, tip.title, tip.text, target, guided=False)
    return None
