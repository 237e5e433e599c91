"""The guided game's deal, and the moves that keep its first rounds to their lessons.

The lessons ask for these moves, and the learner may still make any other. The rival, the hints and
the review all choose among them, so that none of them contradicts a lesson.
"""

from mesos.rules.cards import BUILDINGS, CHARACTERS, TILES
from mesos.rules.legality import legal_moves, takeable
from mesos.rules.moves import apply_move
from mesos.rules.named_deals import named_deal
from mesos.rules.position import Position
from mesos.rules.record import Record

GUIDED_DEAL = "first game 458144"
"""For two players: hunters on offer before a Hunt in round 2, and a Sustenance in round 3. Its
first building is so cheap that the learner can then pay for it, and the cards beside it are weak,
so that little is lost by buying it."""
GUIDED_ROUNDS = 3
LEARNER = 1
"""The seat that this deal gives to the player."""
FIRST_TILE = "C"

_RIVALS_FIRST_TILE = "E"
_PLAYERS = 2


def has_guided_deal(record: Record) -> bool:
    return record.deal == named_deal(GUIDED_DEAL, _PLAYERS)


def wanted_cards(position: Position) -> list[str]:
    """The cards on offer of which this round's lesson has the learner take one."""
    cards = takeable(position, LEARNER, position.upper + position.lower)
    if position.round == 2 and not position.tribes[LEARNER].counts["hunter"]:
        return [card for card in cards if card in CHARACTERS and CHARACTERS[card].type == "hunter"]
    return [card for card in cards if card in BUILDINGS] if position.round == 3 else []


def guided_moves(position: Position) -> list[str]:
    """Some of the legal moves, in a game of the guided deal. Empty where any will do."""
    if position.round > GUIDED_ROUNDS or len(position.seats) != _PLAYERS:
        return []
    legal = legal_moves(position)
    if position.round == 1 and position.phase == "place":
        tile = FIRST_TILE if position.turn == LEARNER else _RIVALS_FIRST_TILE
        return [tile] if tile in legal else []
    wanted = wanted_cards(position)
    if position.turn != LEARNER:
        return [move for move in legal if move not in BUILDINGS and [move] != wanted]
    if position.phase == "place":
        return [tile for tile in legal if any(_reaches(position, tile, card) for card in wanted)]
    if position.round == 1:
        # The learner has not heard of Rituals yet, so no first character is a mistake.
        return [card for card in legal if card in CHARACTERS]
    wanted = [card for card in wanted if card in legal]
    return wanted + [card for card in legal if any(_cheapens(position, card, b) for b in wanted)]


def _cheapens(position: Position, card: str, building: str) -> bool:
    """Whether taking a card first leaves the building to be had in the same turn, for less."""
    tribe = position.tribes[LEARNER]
    if card not in CHARACTERS or tribe.plus(card).price(building) == tribe.price(building):
        return False
    after, _ = apply_move(position, card)
    return after.turn == LEARNER and building in legal_moves(after)


def _reaches(position: Position, tile: str, card: str) -> bool:
    return bool(TILES[tile].upper_picks if card in position.upper else TILES[tile].lower_picks)
