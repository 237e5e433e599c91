"""What a part of the board says when it is pointed at. Templates name it in `data-preview`."""

from markupsafe import Markup

from mesos.frontends.web.pages.board import preview_fragment
from mesos.frontends.web.pages.pieces import parts
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.message import Message
from mesos.presentation.views.board import Board
from mesos.presentation.words.game import explanations
from mesos.rules import CARDS, TILES


def tip(writer: Writer, board: Board, name: str) -> Markup | None:
    """None if no part has that name."""
    if name in CARDS or name in TILES:
        return preview_fragment(writer, board.preview(name))
    lines = _explanations(board).get(name)
    return parts(writer).explanation(lines) if lines else None


def _explanations(board: Board) -> dict[str, list[Message]]:
    found = {icon: [meaning] for icon, meaning in explanations.MEANINGS.items()}
    found["set"].append(explanations.SETS)
    found["calendar"] = [explanations.CALENDAR]
    for player in board.players:
        score = explanations.score_text(player.score, player.prestige)
        sums = [score] if board.position.phase != "over" else []
        found[f"score-{player.seat}"] = [explanations.SCORE, *sums]
        found[f"prestige-{player.seat}"] = [*found["prestige"], *sums]
    found["order"] = [explanations.ORDER]
    for index in board.position.seats:
        slot = explanations.slot_text(board.position, index)
        found[f"slot-{index + 1}"] = [slot, explanations.ORDER]
    return found
