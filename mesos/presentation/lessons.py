"""The lesson that goes with a player's turn: a step of the guided game, or a first-game tip."""

from attrs import frozen

from mesos.client.state.match_state import MatchState
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.lessons import next_lesson
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Amount, Card, Message, msg, plural
from mesos.presentation.preferences import Display
from mesos.presentation.words.game.cards import card_text
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.presentation.words.game.hints import choice_name
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Position
from mesos.rules.foresight import Forecast, forecasts, preview_card

GUIDED_DEAL = "first game 232"
"""For two players it has a Hunt in round 2, and a Sustenance and a cheap building in round 3."""
GUIDED_ROUNDS = 3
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
            return _the_event(position, seat)
        case 2, "pick":
            return _characters(position, seat, match.legal)
        case 3, "place":
            return _food(position, seat)
        case 3, "pick":
            return _buildings(position, seat, match.legal)
        case 4, "place":
            return _the_rest()
    return None


def _the_goal() -> Lesson:
    text = msg(
        "Whoever has the most prestige after ten rounds wins, and the cards of your tribe earn it. "
        "To get cards, first choose a tile: ↑ is a card from the upper row, ↓ one from the lower."
    )
    return Lesson("goal", msg("1 of 3: grow the best tribe."), text, "track")


def _first_cards(position: Position) -> Lesson:
    text = msg(
        "Totems pick from left to right, so a tile with fewer cards chooses sooner. "
        "Characters are free and stay with you. Look at what one would do, and take it."
    )
    row = "upper" if position.upper_picks else "lower"
    return Lesson("cards", msg("1 of 3: take your cards."), text, row)


def _due(position: Position, kind: str) -> Forecast | None:
    due = (f for f in forecasts(position) if f.round == position.round)
    return next((forecast for forecast in due if EVENTS[forecast.card].type == kind), None)


def _the_event(position: Position, seat: int) -> Lesson | None:
    if (hunt := _due(position, "hunt")) is None:
        return None
    text = msg(
        "Events in the lower row strike every tribe as the round ends. {card:The}: {effect} "
        "Choose a tile that reaches a row with a hunter.",
        card=Card(hunt.card),
        effect=card_text(hunt.card),
    )
    return Lesson("event", msg("2 of 3: an event is coming."), text, hunt.card)


def _characters(position: Position, seat: int, legal: list[str]) -> Lesson:
    title, hunt = msg("2 of 3: characters win events."), _due(position, "hunt")
    hunters = [card for card in legal if card in CHARACTERS and CHARACTERS[card].type == "hunter"]
    if not (hunt and hunters):
        text = msg(
            "No hunter is within your reach, but each type has its use: shamans win Rituals, "
            "artists Cave Paintings, and inventors and builders score at the end. "
            "Take what you like."
        )
        return Lesson("characters", title, text, "upper" if position.upper_picks else "lower")
    _, after = preview_card(position, seat, hunters[0]).forecasts[0]
    text = msg(
        "Take {card}, and the Hunt brings you {outcome}. "
        "In the same way shamans win Rituals, and artists Cave Paintings.",
        card=choice_name(position, hunters[0]),
        outcome=outcome_text(after.outcomes[seat]),
    )
    return Lesson("characters", title, text, hunters[0])


def _food(position: Position, seat: int) -> Lesson | None:
    if (sustenance := _due(position, "sustenance")) is None:
        return None
    tribe = position.tribes[seat]
    text = plural(
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "You have {count} character and {food}. A gatherer feeds three: "
        "choose a tile that reaches one.",
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "You have {count} characters and {food}. A gatherer feeds three: "
        "choose a tile that reaches one.",
        sum(tribe.counts.values()),
        food=Amount(position.food[seat], "food"),
    )
    return Lesson("food", msg("3 of 3: your tribe must eat."), text, sustenance.card)


def _buildings(position: Position, seat: int, legal: list[str]) -> Lesson | None:
    title = msg("3 of 3: food also buys buildings.")
    on_offer = [card for card in position.upper + position.lower if card in BUILDINGS]
    if not on_offer:
        text = msg(
            "A building takes a pick and costs food, less your builders' discount. New ones come "
            "with each era. For now, see what each card would do to the Sustenance, and choose."
        )
        return Lesson("buildings", title, text, None)
    card = next((card for card in on_offer if card in legal), on_offer[0])
    text = msg(
        "{card:The} takes a pick and costs you {price}: builders make it cheaper. "
        "Buy only what leaves enough to eat. "
        "Compare what each card does to the Sustenance, and choose.",
        card=Card(card),
        price=Amount(position.tribes[seat].price(card), "food"),
    )
    return Lesson("buildings", title, text, card)


def _the_rest() -> Lesson:
    text = msg(
        "Seven rounds are left, and events grow stronger in each era. At the end inventors, "
        "builders, pairs of artists and buildings add their prestige. Ask for a hint at any time."
    )
    return Lesson("rest", msg("That is the whole game."), text, "players")
