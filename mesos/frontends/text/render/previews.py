"""What a card or a tile is, and what it would do for the player."""

from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.writer import Writer, card_style
from mesos.presentation.message import Argument, msg
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.cards import card_facts, card_label, card_text
from mesos.rules import PASS, TILES


def preview(writer: Writer, board: Board, move: str) -> list[Line]:
    if move == PASS:
        return [writer.line(msg("Pass: take no more cards in this turn."))]
    seen = board.preview(move)
    if move not in TILES:
        return [card_line(writer, move), *writer.lines(seen.lines)]
    head = [*writer.line(seen.title, style="title"), ("", ": "), *writer.line(seen.text)]
    return [head, *writer.lines(seen.lines if move in board.position.setup.tiles else ())]


def card_line(writer: Writer, card: str) -> Line:
    return described(writer, card, card_label(card), card_facts(card), card_text(card))


def described(writer: Writer, card: str, name: Argument, facts: Argument, text: Argument) -> Line:
    return [
        *writer.line(name, style=card_style(card)),
        ("dim", f" [{writer.text(facts)}] "),
        *writer.line(text),
    ]
