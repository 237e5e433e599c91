"""Which moves are open, and why the others are not."""

from collections.abc import Iterable

from mesos.rules.cards import BUILDINGS, CARDS, CHARACTERS, EVENTS, TILES
from mesos.rules.illegal import Illegal, IllegalMove
from mesos.rules.position import Position

PASS = "pass"
SKIP = "skip"
"""The server's move for an absent player. It is always allowed and never listed."""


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


def _may_pass(position: Position, on_offer: Iterable[str]) -> bool:
    return position.phase == "extra" or CHARACTERS.keys().isdisjoint(on_offer)


def legal_moves(position: Position) -> list[str]:
    """The moves open to the seat to move, written as in a record."""
    if position.turn is None:
        return []
    if position.phase == "place":
        return [tile for tile in position.setup.tiles if tile not in position.track]
    moves = takeable(position, position.turn, open_cards(position))
    if _may_pass(position, moves):
        moves.append(PASS)
    return moves


def check_move(position: Position, move: str) -> int:
    """Return the seat that would make a move, or raise the `IllegalMove` that says why not."""
    seat = position.turn
    if seat is None:
        over = position.phase == "over"
        raise IllegalMove(Illegal.GAME_OVER if over else Illegal.ROUND_OVER)
    if move in CARDS or move == PASS:
        if position.phase == "place":
            raise IllegalMove(Illegal.TILE_EXPECTED)
        if move != PASS:
            _check_card(position, seat, move)
        elif not _may_pass(position, open_cards(position)):
            raise IllegalMove(Illegal.MUST_PICK)
    elif move in TILES:
        _check_tile(position, move)
    elif move != SKIP:
        raise IllegalMove(Illegal.UNKNOWN_MOVE, move=move[:40])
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
        raise IllegalMove(Illegal.CARD_EXPECTED)
    if tile not in position.setup.tiles:
        raise IllegalMove(Illegal.TILE_NOT_IN_PLAY, tile=tile, players=len(position.seats))
    if tile in position.track:
        owner = position.nicknames[position.track[tile]]
        raise IllegalMove(Illegal.TILE_TAKEN, tile=tile, player=owner)


def _check_card(position: Position, seat: int, card: str) -> None:
    if card in position.upper:
        picks, no_pick = position.upper_picks, Illegal.NO_UPPER_PICK
    elif card in position.lower:
        picks, no_pick = position.lower_picks, Illegal.NO_LOWER_PICK
    else:
        raise IllegalMove(Illegal.CARD_NOT_ON_OFFER, card=card, id=card)
    if card in EVENTS:
        raise IllegalMove(Illegal.CARD_IS_EVENT, card=card)
    if not picks:
        raise IllegalMove(no_pick)
    price, food = position.tribes[seat].price(card), position.food[seat]
    if price > food:
        raise IllegalMove(Illegal.CANNOT_AFFORD, card=card, price=price, food=food)
