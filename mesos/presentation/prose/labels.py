"""The short names by which cards and moves are typed: u1, l3, F, pass."""

import re
from collections.abc import Callable, Iterable, Sequence

from mesos.presentation.message import Argument, Card, Listed, Message, Player, msg
from mesos.presentation.problem import Problem
from mesos.presentation.views.board import Board
from mesos.presentation.words.answers import tidied
from mesos.protocol.errors import Code
from mesos.rules import CARDS, PASS, TILES
from mesos.rules.legality import tidy_move

_LABEL = re.compile(r"([ul])([0-9]{1,3})")
_SPELT_OUT = re.compile(r"\b(?:(u)(?:pper)?|(l)(?:ower)?)\s*(?=\d)")


def card_labels(board: Board) -> dict[str, str]:
    """By card. A card keeps its label for a whole round, whatever others take meanwhile."""
    return {
        card: f"{letter}{number}"
        for letter, row in zip("ul", board.rows, strict=True)
        for number, card in enumerate(row, 1)
    }


def move_labels(board: Board, moves: Iterable[str]) -> list[str]:
    labels = card_labels(board)
    return [labels.get(move, move) for move in moves]


def move_words(typed: str) -> list[str]:
    """Moves as people list them: "U1, lower 2" gives u1 and l2."""
    return _SPELT_OUT.sub(r"\1\2", typed.lower()).replace(",", " ").split()


def looks_like_move(word: str) -> bool:
    move = tidy_move(word)
    return move in TILES or move in CARDS or move == PASS or bool(_LABEL.fullmatch(move))


def is_move(line: str) -> bool:
    return any(map(looks_like_move, move_words(tidied(line))[:1]))


def label_advice(board: Board, word: str, text: Callable[[Argument], str]) -> Message | None:
    """What to type in place of a word that seems meant for a card."""
    labels, offered = card_labels(board), board.position.upper + board.position.lower
    if named := [labels[card] for card in offered if word in text(Card(card)).lower().split()]:
        return msg("Cards go by their labels. Did you mean {labels}?", labels=Listed(named, "or"))
    if word.isdecimal() or word in ("u", "l", "upper", "lower"):
        return msg("Type a card's row and its number: u1 is upper, l1 is lower.")
    return None


def move_named(board: Board, word: str) -> str:
    """A label, a tile or a card's id, as a move is written in a record."""
    move = tidy_move(word)
    label = _LABEL.fullmatch(move)
    if label is None:
        return move
    row = board.rows[0] if label[1] == "u" else board.rows[1]
    if not 1 <= int(label[2]) <= len(row):
        upper = msg("There is no {label} in the upper row.", label=move)
        lower = msg("There is no {label} in the lower row.", label=move)
        raise Problem(upper if label[1] == "u" else lower, Code.NOT_FOUND)
    card = row[int(label[2]) - 1]
    for seat, tribe in enumerate(board.position.tribes):
        if card in tribe.cards:
            owner = Player(board.position.nicknames[seat], seat)
            raise Problem(
                msg("{player} has taken {label}.", player=owner, label=move), Code.NOT_FOUND
            )
    return card


def moves_named(board: Board, words: Sequence[str], text: Callable[[Argument], str]) -> list[str]:
    """Raises `Problem` unless each word is a tile or a card."""
    for word in words:
        if not looks_like_move(word):
            mistake = msg("“{word}” is no tile or card. Type moves to see all.", word=word[:20])
            raise Problem(label_advice(board, word, text) or mistake, Code.MALFORMED)
    return [move_named(board, word) for word in words]
