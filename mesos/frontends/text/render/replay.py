"""One step of a replay in the client, with what the coach says of it."""

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import Line, wrap_all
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
    "mistake": ("error", "?"),
    "blunder": ("error", "!"),
}
"""The style and the sign of each grade."""


def replay_lines(writer: Writer, view: ReplayView, width: int, height: int) -> list[Line]:
    """The board, then the move that led to it or the coach's remark on the next."""
    told = packed(writer, view.board.last_move, view.board.position.nicknames)
    below = wrap_all([writer.line(*view.remark)] if view.remark else told, width)
    shares = writer.line(*chances(view), short=True)
    figures = wrap_all(filter(None, (shares, _grades(writer, view))), width)
    marked = [view.advised] if view.advised else []
    picture = BoardPicture(writer, view.board, width, marked, {}, view.advised, view.played)
    room = height - len(below) if view.remark else height
    board = picture.lines(room, height - len(below + figures), advised=bool(view.remark))
    if len(board + below) <= height:
        return (board + below + figures)[:height]
    # In a small window a remark, which is about the cards, covers the last of the tribes.
    return (board[: max(1, room)] if view.remark else board) + below


def _grades(writer: Writer, view: ReplayView) -> Line:
    """A mark for each graded move, with the one on the board in brackets."""
    marks = [
        ("legal", f"[{_MARKS[grade][1]}]") if number == view.cursor.number else _MARKS[grade]
        for number, grade in view.grades.items()
    ]
    key = msg("(+ best, · good, ~ inaccuracy, ? mistake, ! blunder)")
    return [*marks, ("", " "), *writer.line(key, style="dim")] if marks else []
