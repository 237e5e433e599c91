"""One step of a replay."""

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import Line, wrap_all
from mesos.frontends.text.render.log import entry_line, packed
from mesos.frontends.text.render.spoken import spoken_board
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import Argument, Listed, msg
from mesos.presentation.pages import ReplayCursor, ReplayPage
from mesos.presentation.review import Grade
from mesos.presentation.views.pages import ReplayView, replay_view
from mesos.presentation.views.screen import Offers
from mesos.presentation.words.game.log import Entry

_MARKS: dict[Grade, tuple[str, str]] = {
    "best": ("staged", "+"),
    "good": ("", "·"),
    "inaccuracy": ("artist", "~"),
    "mistake": ("error", "?"),
    "blunder": ("error", "!"),
}
"""The style and the sign of each grade."""


def file_view(cursor: ReplayCursor) -> ReplayView:
    """Of a saved match, shown with no client behind it."""
    return replay_view(ReplayPage(cursor), Offers(()))


def replay_lines(writer: Writer, view: ReplayView, width: int, height: int) -> list[Line]:
    """The board, then the move that led to it or the coach's remark on the next."""
    told = packed(writer, _last_move(view), view.board.position.nicknames)
    below = [writer.line(*view.remark)] if view.remark else told
    below += [line for line in (_chances(writer, view), _grades(writer, view)) if line]
    below = wrap_all(below, width)
    marked = [view.advised] if view.advised else []
    picture = BoardPicture(
        writer, view.board, width, marked, better=view.advised, played=view.played
    )
    return picture.lines(height, wish=height - len(below)) + below


def _chances(writer: Writer, view: ReplayView) -> Line:
    chart, number = view.chart, view.cursor.number
    if chart is None or any(number >= len(series.values) for series in chart.series):
        return writer.line(view.progress) if view.progress else []
    shares = [
        msg("{player} {share}%", player=series.label, share=round(100 * series.values[number]))
        for series in chart.series
    ]
    return writer.line(
        msg("{title}: {shares}", title=chart.title, shares=Listed(shares, "comma")), short=True
    )


def _grades(writer: Writer, view: ReplayView) -> Line:
    """A mark for each graded move, with the one on the board in brackets."""
    marks = [
        ("legal", f"[{_MARKS[grade][1]}]") if number == view.cursor.number else _MARKS[grade]
        for number, grade in view.grades.items()
    ]
    key = msg("(+ best, · good, ~ inaccuracy, ? mistake, ! blunder)")
    return [*marks, ("", " "), *writer.line(key, style="dim")] if marks else []


def spoken_replay(writer: Writer, view: ReplayView) -> list[Line]:
    return [
        writer.line(msg("Move {number}:", number=view.cursor.number)),
        *(entry_line(writer, entry) for entry in _last_move(view)),
        *spoken_board(writer, view.board),
        *(line for line in (writer.line(*view.remark), _chances(writer, view)) if line),
    ]


def replay_status(view: ReplayView) -> list[Argument]:
    return [view.counter, "·", msg("←→ move  ↑↓ round  Home End"), "·"]


def _last_move(view: ReplayView) -> list[Entry]:
    return view.board.narration.entries(view.board.version, view.board.version + 1)
