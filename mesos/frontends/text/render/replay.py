"""One step of a replay in the client, with what the coach says of it."""

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import Line, wrap_all
from mesos.frontends.text.render.log import packed
from mesos.frontends.text.render.spoken import spoken_move
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import Listed, msg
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
    figures = wrap_all(filter(None, (_chances(writer, view), _grades(writer, view))), width)
    marked = [view.advised] if view.advised else []
    picture = BoardPicture(
        writer, view.board, width, marked, better=view.advised, played=view.played
    ).lines(height, wish=height - len(below + figures))
    if len(picture + below) <= height:
        return (picture + below + figures)[:height]
    # A remark is about the cards, so it may cover the last of the tribes.
    return (picture[: max(1, height - len(below))] if view.remark else picture) + below


def _chances(writer: Writer, view: ReplayView) -> Line:
    chart, number = view.chart, view.cursor.number
    if chart is None or any(number >= len(series.values) for series in chart.series):
        return []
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
    remarks = writer.line(*view.remark), _chances(writer, view)
    return [*spoken_move(writer, view.board, view.cursor.number), *filter(None, remarks)]
