"""One step of a replay in the client, with what the coach says of it."""

from itertools import groupby

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import Line, wrap, wrap_all
from mesos.frontends.text.render.log import packed
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import msg
from mesos.presentation.prose.screens import chances
from mesos.presentation.review import Grade
from mesos.presentation.views.pages import ReplayView

_MARKS: dict[Grade, tuple[str, str]] = {
    "best": ("staged", "+"),
    "good": ("", "·"),
    "inaccuracy": ("artist", "~"),
    "mistake": ("error", "x"),
    "blunder": ("error", "X"),
}
"""The style and the sign of each grade."""
GRADES_KEY = msg("By round: + best, · good, ~ inaccuracy, x mistake, X blunder")


def replay_lines(writer: Writer, view: ReplayView, width: int, height: int) -> list[Line]:
    """The board, then the move that led to it or the coach's remark on the next."""
    told = packed(writer, view.board.last_move, view.board.position.nicknames)
    below = wrap_all([writer.line(*view.remark)] if view.remark else told, width)
    shares = writer.line(*chances(view), short=True)
    figures = wrap_all(filter(None, (_grades(view), shares)), width)
    key = wrap(writer.line(GRADES_KEY, style="dim"), width) if view.grades else []
    marked = [view.advised] if view.advised else []
    picture = BoardPicture(writer, view.board, width, marked, {}, view.advised, view.played)
    room = height - len(below) if view.remark else height
    board = picture.lines(room, height - len(below + figures + key), advised=bool(view.remark))
    if len(board + below + figures + key) <= height:
        return board + below + figures[:1] + key + figures[1:]
    if len(board + below) <= height:
        return (board + below + figures)[:height]
    # In a small window a remark, which is about the cards, covers the last of the tribes.
    return (board[: max(1, room)] if view.remark else board) + below


def _grades(view: ReplayView) -> Line:
    """A mark for each graded move after its round's number, with the one shown in brackets."""
    line: Line = []
    steps = view.cursor.steps
    for round_, moves in groupby(view.grades, key=lambda number: steps[number].position.round):
        line.append(("dim", f"{' ' if line else ''}{round_}:"))
        for number in moves:
            style, sign = _MARKS[view.grades[number]]
            line.append(("legal", f"[{sign}]") if number == view.cursor.number else (style, sign))
    return line
