"""Which moves are open, and why the others are not."""

from mesos.rules.cards import BUILDINGS, CARDS, CHARACTERS, EVENTS, TILES
from mesos.rules.position import Position
from mesos.rules.wording import card_name

PASS = "pass"
SKIP = "skip"
"""The server's move for an absent player. It is always allowed and never listed."""


class IllegalMove(Exception):
    """A move that the rules refuse. Its text says why, in a player's words."""


class UnknownMove(IllegalMove):
    """Not a tile, a card or a pass."""


class WrongPhase(IllegalMove):
    """A kind of move that does not belong to this part of the round."""


class TileUnavailable(IllegalMove):
    """A tile that is occupied, or not in play."""


class CardUnavailable(IllegalMove):
    """An event, a card that is not on offer, or one in a row with no pick left."""


class CannotAfford(IllegalMove):
    """A building that costs more food than the player has."""


class MustPick(IllegalMove):
    """A pass while a character can still be taken."""


def tidy_move(typed: str) -> str:
    """A move as people type it, in the one spelling that the rules know."""
    move = typed.strip()
    return move.upper() if len(move) == 1 else move.lower()


def takeable(position: Position, seat: int, cards: tuple[str, ...]) -> list[str]:
    """Those of some cards that a seat could take with a pick."""
    tribe, food = position.tribes[seat], position.food[seat]
    return [
        card
        for card in cards
        if card in CHARACTERS or (card in BUILDINGS and tribe.price(card) <= food)
    ]


def open_cards(position: Position) -> tuple[str, ...]:
    """The cards of the rows for which the player to move still has a pick."""
    upper = position.upper if position.upper_picks else ()
    return upper + position.lower if position.lower_picks else upper


def _may_pass(position: Position) -> bool:
    return position.phase == "extra" or CHARACTERS.keys().isdisjoint(open_cards(position))


def legal_moves(position: Position) -> list[str]:
    """The moves open to the seat to move, written as in a record."""
    if position.turn is None:
        return []
    if position.phase == "place":
        return [tile for tile in position.setup.tiles if tile not in position.track]
    moves = takeable(position, position.turn, open_cards(position))
    if _may_pass(position):
        moves.append(PASS)
    return moves


def check_move(position: Position, move: str) -> int:
    """Return the seat that would make a move, or raise the `IllegalMove` that says why not."""
    seat = position.turn
    if seat is None:
        over = position.phase == "over"
        raise WrongPhase("The game is over." if over else "The round is over.")
    if move in CARDS or move == PASS:
        if position.phase == "place":
            raise WrongPhase("Totems are still being placed: choose an offer tile.")
        if move != PASS:
            _check_card(position, seat, move)
        elif not _may_pass(position):
            raise MustPick("You cannot pass while there is a character that you can take.")
    elif move in TILES:
        _check_tile(position, move)
    elif move != SKIP:
        raise UnknownMove(f"{move[:40]!r} is not a tile, a card or a pass.")
    return seat


def why_not(position: Position, move: str) -> str | None:
    """The reason why the seat to move cannot make a move, or None if it can."""
    try:
        check_move(position, move)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def _check_tile(position: Position, tile: str) -> None:
    if position.phase != "place":
        raise WrongPhase("All totems are placed: it is time to take cards.")
    if tile not in position.setup.tiles:
        raise TileUnavailable(f"Tile {tile} is not in play with {len(position.seats)} players.")
    if tile in position.track:
        owner = position.nicknames[position.track[tile]]
        raise TileUnavailable(f"Tile {tile} is taken by {owner}.")


def _check_card(position: Position, seat: int, card: str) -> None:
    if card in position.upper:
        row, picks = "upper", position.upper_picks
    elif card in position.lower:
        row, picks = "lower", position.lower_picks
    else:
        raise CardUnavailable(f"That {card_name(card)} ({card}) is not on offer.")
    if card in EVENTS:
        raise CardUnavailable(f"{card_name(card)} is an event, and events cannot be taken.")
    if not picks:
        raise CardUnavailable(f"You have no pick for the {row} row.")
    price, food = position.tribes[seat].price(card), position.food[seat]
    if price > food:
        raise CannotAfford(f"{card_name(card)} costs {price} food, you have {food}.")
