"""The guided game: a lesson for each turn of its first three rounds.

A lesson says what is at stake on the table as it is, and then what to do. That comes from
`rules.guided`, to which the hints and the review keep as well.
"""

from attrs import frozen

from mesos.client.state.match_state import MatchState
from mesos.presentation.message import (
    Amount,
    Card,
    Icon,
    Listed,
    Message,
    msg,
    paragraph,
    plural,
)
from mesos.presentation.words.game.cards import card_text
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Position, legal_moves
from mesos.rules.foresight import Forecast, forecasts, preview_card
from mesos.rules.guided import GUIDED_DEAL, GUIDED_ROUNDS, LEARNER, guided_moves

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
    return match.settings.deal == GUIDED_DEAL and match.seat == LEARNER


def in_guided_rounds(match: MatchState) -> bool:
    """With the one in which the last lesson comes."""
    return is_guided(match) and match.position.round <= GUIDED_ROUNDS + 1


def guided_lesson(match: MatchState, pictures: bool) -> Lesson | None:
    """Without `pictures`, it speaks of what to type."""
    position = match.position
    match position.round, position.phase:
        case 1, "place":
            return _the_goal(position, pictures)
        case 1, "pick":
            return _first_cards(position, pictures)
        case 2, "place":
            return _the_event(position)
        case 2, "pick":
            return _characters(position)
        case 3, "place":
            return _food(position)
        case 3, "pick":
            return _buildings(position)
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


def row_of(position: Position, moves: list[str]) -> str | None:
    """The row that has all the cards among some moves, if one does."""
    rows = {"upper": position.upper, "lower": position.lower}
    holding = [name for name, row in rows.items() if any(move in row for move in moves)]
    return holding[0] if len(holding) == 1 else None


def _step(number: int, title: Message, target: str | None, *text: Message | None) -> Lesson:
    heading = msg("{number} of {last}: {title}", number=number, last=_STEPS, title=title)
    return Lesson(f"step {number}", heading, paragraph(*text), target, last=number == _STEPS)


def _the_goal(position: Position, pictures: bool) -> Lesson:
    tile = (guided_moves(position) or legal_moves(position))[0]
    if pictures:
        task = msg("Choose tile {tile} for your marker, the totem, and confirm.", tile=tile)
    else:
        task = msg("Type {tile} to put your marker, the totem, on tile {tile}.", tile=tile)
    return _step(1, msg("grow the best tribe."), "track", goal_text(pictures), task)


def _first_cards(position: Position, pictures: bool) -> Lesson:
    text = msg(
        "Characters are free, and stay with you. Tiles further left choose sooner, and go first "
        "next round: the first gains 1 food, and the last pays 1 food or else 2 prestige."
    )
    if pictures:
        task = msg("Tap or point at a card to see what it does. Take any, or ask for a hint.")
    else:
        task = msg(
            "Type a label to see what its card does, and Enter to take it. Or type hint, "
            "or key to learn to read the board."
        )
    return _step(2, msg("take your cards."), row_of(position, legal_moves(position)), text, task)


def _due(position: Position, kind: str) -> Forecast | None:
    due = (f for f in forecasts(position) if f.round == position.round)
    return next((forecast for forecast in due if EVENTS[forecast.card].type == kind), None)


def _the_event(position: Position) -> Lesson | None:
    if (hunt := _due(position, "hunt")) is None:
        return None
    text = msg(
        "After each round the lower row is cleared and the upper moves down, buildings apart. An "
        "event down there strikes as the round ends. This one, the Hunt, rewards each hunter."
    )
    tiles = guided_moves(position)
    if tiles == legal_moves(position):
        task = msg("Choose any tile: each reaches a hunter.")
    elif tiles:
        task = msg("To reach a hunter, choose tile {tiles}.", tiles=Listed(tiles, "or"))
    else:
        task = msg("Choose any tile.")
    return _step(3, msg("an event is coming."), hunt.card, text, task)


def _characters(position: Position) -> Lesson:
    uses = msg(
        "Hunters earn in Hunts and artists in Cave Paintings. Shamans bring stars: in a Ritual "
        "the most win and the fewest lose. "
        "Builders and different inventions score at the end."
    )
    hunters, task = guided_moves(position), msg("Take what you like.")
    hunt = _due(position, "hunt")
    if hunt and position.tribes[LEARNER].counts["hunter"]:
        outcome = outcome_text(hunt.outcomes[LEARNER])
        task = msg("This Hunt will bring you {outcome}. Take what you like.", outcome=outcome)
    elif hunt and hunters:
        _, after = preview_card(position, LEARNER, hunters[0]).forecasts[0]
        outcome = outcome_text(after.outcomes[LEARNER])
        task = msg("Take a hunter: this Hunt then brings you {outcome}.", outcome=outcome)
    target = hunters[0] if len(hunters) == 1 else row_of(position, hunters or legal_moves(position))
    return _step(4, msg("each character has its use."), target, uses, task)


def _food(position: Position) -> Lesson | None:
    if (sustenance := _due(position, "sustenance")) is None:
        return None
    rule = msg(
        "At a Sustenance each character eats 1 food, and each that goes hungry costs prestige. "
        "A gatherer feeds three."
    )
    own = plural(
        "You have {count} character and {food}.",
        "You have {count} characters and {food}.",
        sum(position.tribes[LEARNER].counts.values()),
        food=Amount(position.food[LEARNER], "food"),
    )
    if tiles := guided_moves(position):
        task = msg(
            "Food also buys buildings: to reach one, choose tile {tiles}.",
            tiles=Listed(tiles, "or"),
        )
    else:
        task = msg("Choose any tile.")
    return _step(5, msg("your tribe must eat."), sustenance.card, rule, own, task)


def _buildings(position: Position) -> Lesson:
    rule = msg(
        "A building takes a pick and costs food, less your builders' discount. "
        "It scores prestige, and has a lasting effect."
    )
    tribe, title = position.tribes[LEARNER], msg("food also buys buildings.")
    asked = guided_moves(position)
    for card in filter(BUILDINGS.__contains__, asked):
        price = Amount(tribe.price(card), "food")
        task = msg(
            "Strong players buy most of theirs late. To try one now, build {card:the}, "
            "for {price}.",
            card=Card(card),
            price=price,
        )
        builder_at_hand = any(move in CHARACTERS for move in asked)
        advice = msg("Take a builder first, and it costs less.") if builder_at_hand else None
        return _step(6, title, card, rule, task, advice)
    return _step(6, title, None, rule, _why_not_build(position), msg("Take what you like."))


def _why_not_build(position: Position) -> Message | None:
    tribe, food = position.tribes[LEARNER], position.food[LEARNER]
    if built := next((card for card in tribe.cards if card in BUILDINGS), None):
        return msg("{card}: {effect}", card=Card(built), effect=card_text(built))
    card = next((card for card in position.upper + position.lower if card in BUILDINGS), None)
    if card is None:
        return None
    if tribe.price(card) <= food:
        return msg("You have no pick left in the row of {card:the}.", card=Card(card))
    price = Amount(tribe.price(card), "food")
    return msg(
        "{card:The} costs {price}, and you have {own}.", card=Card(card), price=price, own=food
    )


def _the_rest(pictures: bool) -> Lesson:
    text = msg(
        "Era II of three begins: each brings new buildings and stronger events. Round 10 ends "
        "with a Ritual and a Sustenance. Each score is what its player would have if the game "
        "ended now."
    )
    advice = msg("Ask for a hint whenever you like.") if pictures else msg("Type hint for advice.")
    return _step(7, msg("play on by yourself."), "players", text, advice)
