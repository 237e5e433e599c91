"""How a first game teaches itself: one short lesson at a time, when it first matters."""

from collections.abc import Callable, Collection

from attrs import frozen
from pygame import Rect

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.scene import Scene
from mesos.rules import BUILDINGS, EVENTS


@frozen
class Lesson:
    name: str
    title: str
    text: str
    subject: Callable[[Scene, Layout], Rect | None]
    """What it points at, or None while the time for it has not come."""


def _card_among(cards: Collection[str], scene: Scene, layout: Layout) -> Rect | None:
    places = layout.cards(scene.snapshot.rows)
    offered = scene.position.lower + scene.position.upper
    return next((places[card] for card in offered if card in cards), None)


LESSONS = (
    Lesson(
        "place",
        "Place your totem.",
        "A tile's arrows are the cards that you will take from the upper and lower rows. "
        "Tiles on the left give less, but choose first. Point at anything to learn more.",
        lambda scene, layout: layout.track if scene.position.phase == "place" else None,
    ),
    Lesson(
        "pick",
        "Take a glowing card.",
        "Characters are free, and join your tribe for good. Point at one to see what it "
        "would do for you. The most prestige after ten rounds wins.",
        lambda scene, layout: (
            layout.mats[not scene.position.upper_picks]
            if scene.position.phase == "pick" and not scene.plan
            else None
        ),
    ),
    Lesson(
        "confirm",
        "Nothing is sent yet.",
        "Choose all your cards, look at the outcome, then confirm. "
        "Until then you can undo as often as you like.",
        lambda scene, layout: layout.action_panel if scene.plan else None,
    ),
    Lesson(
        "event",
        "An event is coming.",
        "Nobody can take it. It strikes every tribe at the end of the round that it spends in "
        "the lower row. Its tag shows what it would do to you as things stand.",
        lambda scene, layout: _card_among(EVENTS, scene, layout),
    ),
    Lesson(
        "building",
        "You can afford a building.",
        "It takes a pick and costs food, less your builders' discount. "
        "Keep some food back: at each Sustenance your whole tribe must eat.",
        lambda scene, layout: _card_among(BUILDINGS.keys() & scene.legal, scene, layout),
    ),
    Lesson(
        "rivals",
        "Watch your rivals.",
        "The large figure is each score if the game ended now. "
        "Point at a player to see their tribe, and what the events would do to it.",
        lambda scene, layout: layout.players if scene.position.round >= 3 else None,
    ),
)


def next_lesson(scene: Scene, layout: Layout, seen: Collection[str]) -> Lesson | None:
    return next((x for x in LESSONS if x.name not in seen and x.subject(scene, layout)), None)
