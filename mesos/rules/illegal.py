"""Why a move is refused: a stable reason, its details, and the English sentence for both."""

from enum import Enum, unique

from mesos.rules.names import card_name


@unique
class Illegal(Enum):
    """Each reason against a move, with its English template.

    The name in lower case goes on the wire, and never changes. In the details `card` and `id` are
    a card's id, `player` is a nickname, and `move` is the start of what was sent.
    """

    GAME_OVER = "The game is over."
    ROUND_OVER = "The round is over."
    UNKNOWN_MOVE = "{move!r} is not a tile, a card or a pass."
    NOT_A_TILE = "{move!r} is not an offer tile."
    NOT_A_CARD = "{move!r} is not a card."
    TILE_EXPECTED = "Totems are still being placed: choose an offer tile."
    CARD_EXPECTED = "All totems are placed: it is time to take cards."
    WRONG_COMMAND = "This card is taken with {command}."
    TILE_NOT_IN_PLAY = "Tile {tile} is not in play with {players} players."
    TILE_TAKEN = "Tile {tile} is taken by {player}."
    CARD_NOT_ON_OFFER = "That {card} ({id}) is not on offer."
    CARD_IS_EVENT = "{card} is an event, and events cannot be taken."
    NO_UPPER_PICK = "You have no pick for the upper row."
    NO_LOWER_PICK = "You have no pick for the lower row."
    NO_PICK_LEFT = "You have no pick left in this turn."
    CANNOT_AFFORD = "{card} costs {price} food, you have {food}."
    MUST_PICK = "You cannot pass while there is a character that you can take."
    SKIP_NOT_ALLOWED = "Only an absent player's turn is skipped."


class IllegalMove(Exception):
    """A move that the rules refuse. It prints as an English sentence."""

    def __init__(self, kind: Illegal, **details: str | int) -> None:
        super().__init__(kind)
        self.kind = kind
        self.details = details

    @property
    def reason(self) -> str:
        """The stable name of the reason, such as "tile_taken"."""
        return self.kind.name.lower()

    def __str__(self) -> str:
        words = dict(self.details)
        if "card" in words:
            words["card"] = card_name(str(words["card"]))
        return self.kind.value.format_map(words)
