"""The lesson that goes with a player's turn: a step of the guided game, or a first-game tip."""

from collections.abc import Iterable

from attrs import evolve, frozen

from mesos.client.state.match_state import MatchState
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.lessons import next_lesson
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Amount, Card, Message, msg, plural
from mesos.presentation.preferences import Display
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.presentation.words.game.hints import choice_name
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Position
from mesos.rules.foresight import Forecast, forecasts, preview_card

GUIDED_DEAL = "first game 232"
"""For two players it has a Hunt in round 2, and a Sustenance and a cheap building in round 3."""
GUIDED_ROUNDS = 3
_STEPS = 7
TAUGHT_BY_THE_GUIDE = ("place", "pick", "event", "building")
"""The tips that someone who has played the guided rounds has no need of."""


@frozen
class Lesson:
    name: str
    title: Message
    text: Message
    target: str | None
    """A card's id, or one of `board.lessons.TARGETS`."""
    guided: bool = True
    last: bool = False


def tip(match: MatchState, display: Display) -> Lesson | None:
    """The first tip that the player has not seen and that this moment calls for."""
    if match.seat is None or not display.prompts:
        return None
    scene = Scene(
        snapshot=Snapshot(match.position, match.rows),
        seat=match.seat,
        shown=match.seat,
        plan=match.plan,
        legal=tuple(match.legal),
    )
    due = next_lesson(scene, display.prompts_seen)
    return Lesson(due.name, due.title, due.text, due.target(scene), guided=False) if due else None


def is_guided(match: MatchState) -> bool:
    return match.settings.deal == GUIDED_DEAL and match.position.round <= GUIDED_ROUNDS + 1


def guided_lesson(match: MatchState) -> Lesson | None:
    """Each round has one lesson for placing and one for picking, about the table as it is."""
    position, seat = match.position, match.seat
    assert seat is not None
    match position.round, position.phase:
        case 1, "place":
            return _the_goal()
        case 1, "pick":
            return _first_cards(position)
        case 2, "place":
            return _the_event(position)
        case 2, "pick":
            return _characters(position, seat, match.legal)
        case 3, "place":
            return _food(position, seat)
        case 3, "pick":
            return _buildings(position, seat, match.legal)
        case 4, "place":
            return _the_rest()
    return None


def _step(number: int, title: Message, text: Message, target: str | None) -> Lesson:
    heading = msg("{number} of {last}: {title}", number=number, last=_STEPS, title=title)
    return Lesson(f"step {number}", heading, text, target)


def _the_goal() -> Lesson:
    text = msg(
        "The most prestige after ten rounds wins, and your tribe's cards earn it. To get cards, "
        "put your marker, the totem, on a tile: ↑ is a card from the upper row, ↓ from the lower. "
        "Try C."
    )
    return _step(1, msg("grow the best tribe."), text, "track")


def _first_cards(position: Position) -> Lesson:
    text = msg(
        "Characters are free, and stay with you. Tiles further left choose sooner, and come "
        "first in the next turn order, where the first gains food and the last pays 1."
    )
    return _step(2, msg("take your cards."), text, _row_to_pick_from(position))


def _row_to_pick_from(position: Position) -> str:
    return "upper" if position.upper_picks else "lower"


def _due(position: Position, kind: str) -> Forecast | None:
    due = (f for f in forecasts(position) if f.round == position.round)
    return next((forecast for forecast in due if EVENTS[forecast.card].type == kind), None)


def _the_event(position: Position) -> Lesson | None:
    if (hunt := _due(position, "hunt")) is None:
        return None
    text = msg(
        "After each round the lower row is cleared and the upper moves down. An event down there "
        "strikes as the round ends: the Hunt rewards each hunter. Choose a tile that reaches one."
    )
    return _step(3, msg("an event is coming."), text, hunt.card)


def _characters(position: Position, seat: int, legal: list[str]) -> Lesson:
    title = msg("characters win events.")
    hunters = _of_type("hunter", legal)
    if not (_due(position, "hunt") and hunters):
        text = msg(
            "Each type has its use: hunters earn in Hunts, shamans win Rituals and artists Cave "
            "Paintings, while inventors and builders score at the end. Take what you like."
        )
        return _step(4, title, text, _row_to_pick_from(position))
    _, after = preview_card(position, seat, hunters[0]).forecasts[0]
    text = msg(
        "Take {card}, and the Hunt brings you {outcome}. "
        "In the same way shamans win Rituals, and artists Cave Paintings.",
        card=choice_name(position, hunters[0]),
        outcome=outcome_text(after.outcomes[seat]),
    )
    return _step(4, title, text, hunters[0])


def _food(position: Position, seat: int) -> Lesson | None:
    if (sustenance := _due(position, "sustenance")) is None:
        return None
    if _of_type("gatherer", position.upper + position.lower):
        advice = msg("A gatherer feeds three: choose a tile that reaches one.")
    else:
        advice = msg("Each new character is one more mouth, and being first in turn brings food.")
    text = plural(
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "You have {count} character and {food}. {advice}",
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "You have {count} characters and {food}. {advice}",
        sum(position.tribes[seat].counts.values()),
        food=Amount(position.food[seat], "food"),
        advice=advice,
    )
    return _step(5, msg("your tribe must eat."), text, sustenance.card)


def _buildings(position: Position, seat: int, legal: list[str]) -> Lesson:
    title = msg("food also buys buildings.")
    card = next((card for card in legal if card in BUILDINGS), None)
    if card is None:
        text = msg(
            "A building takes a pick and costs food, less your builders' discount. You can buy "
            "none just now, so see what each card would do to the Sustenance, and choose."
        )
        on_offer = (card for card in position.upper + position.lower if card in BUILDINGS)
        return _step(6, title, text, next(on_offer, None))
    text = msg(
        "{card:The} takes a pick and costs you {price}: builders make it cheaper. "
        "Buy only what leaves enough to eat. "
        "Compare what each card does to the Sustenance, and choose.",
        card=Card(card),
        price=Amount(position.tribes[seat].price(card), "food"),
    )
    return _step(6, title, text, card)


def _of_type(kind: str, cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card in CHARACTERS and CHARACTERS[card].type == kind]


def _the_rest() -> Lesson:
    text = msg(
        "Seven rounds are left, and events grow stronger. Each player's score is what they would "
        "have if the game ended now, with their cards counted. From here on you can ask for a hint."
    )
    return evolve(_step(7, msg("play on by yourself."), text, "players"), last=True)
