"""The guided game: a lesson for each turn of its first three rounds.

A lesson says what is at stake on the table as it is. Only the first names a move, since later on
the bot's choices decide which is good, and the review must not fault what a lesson has asked for.
"""

from collections.abc import Iterable

from attrs import frozen

from mesos.client.state.match_state import MatchState
from mesos.presentation.message import Amount, Card, Icon, Message, msg, paragraph, plural
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.presentation.words.game.hints import choice_name
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Position, legal_moves
from mesos.rules.foresight import Forecast, forecasts, preview_card

GUIDED_DEAL = "first game 232"
"""For two players it has a Hunt in round 2, and a Sustenance and a cheap building in round 3."""
GUIDED_ROUNDS = 3
_STEPS = 7


@frozen
class Lesson:
    name: str
    title: Message
    text: Message
    target: str | None
    """A card's id, or a part of the board: track, upper, lower, actions or players."""
    guided: bool = True
    last: bool = False


def is_guided(match: MatchState) -> bool:
    return match.settings.deal == GUIDED_DEAL and match.position.round <= GUIDED_ROUNDS + 1


def guided_lesson(match: MatchState, pictures: bool) -> Lesson | None:
    """Without `pictures`, it speaks of what to type."""
    position, seat = match.position, match.seat
    assert seat is not None
    match position.round, position.phase:
        case 1, "place":
            return _the_goal(pictures)
        case 1, "pick":
            return _first_cards(position, pictures)
        case 2, "place":
            return _the_event(position)
        case 2, "pick":
            return _characters(position, seat)
        case 3, "place":
            return _food(position, seat)
        case 3, "pick":
            return _buildings(position, seat)
        case 4, "place":
            return _the_rest(pictures)
    return None


def goal_text(pictures: bool) -> Message:
    """It names the two signs that stand everywhere on the board."""
    return msg(
        "The most prestige ({prestige}) after ten rounds wins. Cards earn it, and food ({food}) "
        "keeps your tribe fed. On a tile, ↑ is a card from the upper row and ↓ from the lower.",
        prestige=Icon("prestige") if pictures else msg("pp"),
        food=Icon("food") if pictures else msg("f"),
    )


def row_to_pick_from(position: Position) -> str:
    return "upper" if position.upper_picks else "lower"


def _step(number: int, title: Message, target: str | None, *text: Message | None) -> Lesson:
    heading = msg("{number} of {last}: {title}", number=number, last=_STEPS, title=title)
    return Lesson(f"step {number}", heading, paragraph(*text), target, last=number == _STEPS)


def _the_goal(pictures: bool) -> Lesson:
    if pictures:
        task = msg("Choose tile C for your marker, the totem, and confirm.")
    else:
        task = msg("Type C to put your marker, the totem, on tile C.")
    return _step(1, msg("grow the best tribe."), "track", goal_text(pictures), task)


def _first_cards(position: Position, pictures: bool) -> Lesson:
    text = msg(
        "Characters are free, and stay with you. Tiles further left choose sooner, and go first "
        "next round: the first gains 1 food, and the last pays 1 food or else 2 prestige."
    )
    if pictures:
        task = msg("Choose a card to see what it does. How to play explains each icon.")
    else:
        task = msg("A label that you type shows what its card does, before Enter takes it.")
    return _step(2, msg("take your cards."), row_to_pick_from(position), text, task)


def _due(position: Position, kind: str) -> Forecast | None:
    due = (f for f in forecasts(position) if f.round == position.round)
    return next((forecast for forecast in due if EVENTS[forecast.card].type == kind), None)


def _of_type(kind: str, cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card in CHARACTERS and CHARACTERS[card].type == kind]


def _where_to_find(kind: str, position: Position) -> Message | None:
    for card in _of_type(kind, position.upper)[:1]:
        return msg("{card:The} in the upper row needs a tile with ↑.", card=Card(card))
    for card in _of_type(kind, position.lower)[:1]:
        return msg("{card:The} in the lower row needs a tile with ↓.", card=Card(card))
    return None


def _the_event(position: Position) -> Lesson | None:
    if (hunt := _due(position, "hunt")) is None:
        return None
    text = msg(
        "After each round the lower row is cleared and the upper moves down. An event down there "
        "strikes as the round ends. This one, the Hunt, rewards each hunter in your tribe."
    )
    return _step(3, msg("an event is coming."), hunt.card, text, _where_to_find("hunter", position))


def _characters(position: Position, seat: int) -> Lesson:
    title, hunters = msg("each character has its use."), _of_type("hunter", legal_moves(position))
    uses = msg(
        "Hunters earn in Hunts and artists in Cave Paintings. Shamans bring stars: in a Ritual "
        "the most win and the fewest lose. "
        "Builders and different inventions score at the end."
    )
    if not (_due(position, "hunt") and hunters):
        return _step(4, title, row_to_pick_from(position), uses, msg("Take what you like."))
    _, after = preview_card(position, seat, hunters[0]).forecasts[0]
    example = msg(
        "For example, with {card} this Hunt would bring you {outcome}.",
        card=choice_name(position, hunters[0]),
        outcome=outcome_text(after.outcomes[seat]),
    )
    return _step(4, title, hunters[0], uses, example)


def _food(position: Position, seat: int) -> Lesson | None:
    if (sustenance := _due(position, "sustenance")) is None:
        return None
    rule = msg(
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "A gatherer feeds three."
    )
    own = plural(
        "You have {count} character and {food}.",
        "You have {count} characters and {food}.",
        sum(position.tribes[seat].counts.values()),
        food=Amount(position.food[seat], "food"),
    )
    where = _where_to_find("gatherer", position)
    return _step(5, msg("your tribe must eat."), sustenance.card, rule, own, where)


def _buildings(position: Position, seat: int) -> Lesson:
    rule = msg(
        "A building takes a pick and costs food, less your builders' discount. "
        "It scores prestige, and has a lasting effect."
    )
    on_offer = [card for card in position.upper + position.lower if card in BUILDINGS]
    if card := next((card for card in legal_moves(position) if card in BUILDINGS), None):
        advice = msg(
            "{card:The} would cost you {price}: buy it only if that leaves enough to eat.",
            card=Card(card),
            price=Amount(position.tribes[seat].price(card), "food"),
        )
    else:
        advice = msg("You can buy none just now, but new ones come next round. Take characters.")
    target = card or next(iter(on_offer), row_to_pick_from(position))
    return _step(6, msg("food also buys buildings."), target, rule, advice)


def _the_rest(pictures: bool) -> Lesson:
    text = msg(
        "That was the last lesson. Events grow stronger, and round 10 always ends with a Ritual "
        "and a Sustenance. Each score is what its player would have if the game ended now."
    )
    advice = msg("Ask for a hint whenever you like.") if pictures else msg("Type hint for advice.")
    return _step(7, msg("play on by yourself."), "players", text, advice)
