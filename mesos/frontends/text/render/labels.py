"""The short names by which cards and moves are typed: u1, l3, F, pass."""

import re

from mesos.client.state.match_state import MatchState
from mesos.presentation.words.basics import listed
from mesos.protocol.errors import Code, Refusal
from mesos.rules import CARDS, PASS, TILES
from mesos.rules.legality import tidy_move
from mesos.rules.wording import card_name

_LABEL = re.compile(r"([ul])(\d{1,3})")
_SPELT_OUT = re.compile(r"\b(?:(u)(?:pper)?|(l)(?:ower)?)\s*(?=\d)")


def card_labels(match: MatchState) -> dict[str, str]:
    """By card. A card keeps its label for a whole round, whatever others take meanwhile."""
    return {
        card: f"{letter}{number}"
        for letter, row in zip("ul", match.rows, strict=True)
        for number, card in enumerate(row, 1)
    }


def move_labels(match: MatchState, moves: list[str]) -> list[str]:
    labels = card_labels(match)
    return [labels.get(move, move) for move in moves]


def move_words(typed: str) -> list[str]:
    """Moves as people list them: "U1, lower 2" gives u1 and l2."""
    return _SPELT_OUT.sub(r"\1\2", typed.lower()).replace(",", " ").split()


def label_advice(match: MatchState, word: str) -> str | None:
    """What to type in place of a word that seems meant for a card."""
    labels, offered = card_labels(match), match.position.upper + match.position.lower
    if named := [labels[card] for card in offered if word in card_name(card).lower().split()]:
        return f"Cards go by their labels. Did you mean {listed(named, 'or')}?"
    if word.isdecimal() or word in ("u", "l", "upper", "lower"):
        return "Type a card's row and its number: u1 is upper, l1 is lower."
    return None


def looks_like_move(word: str) -> bool:
    move = tidy_move(word)
    return move in TILES or move in CARDS or move == PASS or bool(_LABEL.fullmatch(move))


def move_named(match: MatchState, word: str) -> str:
    """A label, a tile or a card's id, as a move is written in a record."""
    move = tidy_move(word)
    label = _LABEL.fullmatch(move)
    if label is None:
        if not looks_like_move(word):
            mistake = f"{word[:20]!r} is no tile or card. Type moves to see all."
            raise Refusal(Code.MALFORMED, label_advice(match, move) or mistake)
        return move
    name, row = ("upper", match.rows[0]) if label[1] == "u" else ("lower", match.rows[1])
    if not 1 <= int(label[2]) <= len(row):
        raise Refusal(Code.NOT_FOUND, f"There is no {move} in the {name} row.")
    card = row[int(label[2]) - 1]
    for nickname, tribe in zip(match.position.nicknames, match.position.tribes, strict=True):
        if card in tribe.cards:
            raise Refusal(Code.NOT_FOUND, f"{nickname} has taken {move}.")
    return card
