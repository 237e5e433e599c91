"""How a first game teaches itself: one short lesson at a time, when it first matters."""

from collections.abc import Callable, Collection

from attrs import frozen

from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message, msg
from mesos.rules import BUILDINGS, EVENTS

TARGETS = ("track", "upper", "lower", "actions", "players", "tribe")
"""The parts of the board that a lesson can point at. It can also point at a card, by its id."""


@frozen
class Lesson:
    name: str
    title: Message
    text: Message
    target: Callable[[Scene], str | None]
    """What it points at, or None while the time for it has not come."""


def _card_among(cards: Collection[str], scene: Scene) -> str | None:
    offered = scene.position.lower + scene.position.upper
    return next((card for card in offered if card in cards), None)


def _row_to_pick_from(scene: Scene) -> str | None:
    if scene.position.phase != "pick" or scene.plan:
        return None
    return "upper" if scene.position.upper_picks else "lower"


LESSONS = (
    Lesson(
        "place",
        msg("Place your totem."),
        msg(
            "The most prestige after ten rounds wins, and cards earn it. A tile's arrows are the "
            "cards that you will take from the upper and lower rows. Tiles on the left give less, "
            "but choose first."
        ),
        lambda scene: "track" if scene.position.phase == "place" and not scene.plan else None,
    ),
    Lesson(
        "pick",
        msg("Take a glowing card."),
        msg(
            "Characters are free, and join your tribe for good. "
            "Each card's preview shows what it would do for you."
        ),
        _row_to_pick_from,
    ),
    Lesson(
        "confirm",
        msg("Nothing is sent yet."),
        msg(
            "Look at the outcome, then confirm. "
            "Until then you can change your mind as often as you like."
        ),
        lambda scene: "actions" if scene.plan else None,
    ),
    Lesson(
        "event",
        msg("An event is coming."),
        msg(
            "Nobody can take it. It strikes every tribe at the end of the round that it spends in "
            "the lower row. Its tag shows what it would do to you as things stand."
        ),
        lambda scene: _card_among(EVENTS, scene),
    ),
    Lesson(
        "building",
        msg("You can afford a building."),
        msg(
            "It takes a pick and costs food, less your builders' discount. "
            "Keep some food back: at each Sustenance your whole tribe must eat."
        ),
        lambda scene: _card_among(BUILDINGS.keys() & scene.legal, scene),
    ),
    Lesson(
        "rivals",
        msg("Watch your rivals."),
        msg(
            "The large figure is each score if the game ended now. "
            "Choose a player to see their tribe, and what the events would do to it."
        ),
        lambda scene: "players" if scene.position.round >= 3 else None,
    ),
)


def next_lesson(scene: Scene, seen: Collection[str]) -> Lesson | None:
    due = (lesson for lesson in LESSONS if lesson.name not in seen and lesson.target(scene))
    return next(due, None)
