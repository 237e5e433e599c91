"""One step of a replay."""

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import Line, wrap_all
from mesos.frontends.text.render.log import entry_line, packed
from mesos.frontends.text.render.spoken import spoken_board
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import Argument, msg
from mesos.presentation.pages import ReplayCursor, ReplayPage
from mesos.presentation.views.pages import ReplayView, replay_view
from mesos.presentation.views.screen import Offers
from mesos.presentation.words.game.log import Entry


def file_view(cursor: ReplayCursor) -> ReplayView:
    """Of a saved match, shown with no client behind it."""
    return replay_view(ReplayPage(cursor), Offers(()))


def replay_lines(writer: Writer, view: ReplayView, width: int, height: int) -> list[Line]:
    """The board, the move that led to it, and the coach's remark on the next."""
    told = packed(writer, _last_move(view), view.board.position.nicknames)
    below = wrap_all([writer.line(*view.remark)] if view.remark else told, width)
    picture = BoardPicture(writer, view.board, width, [view.advised] if view.advised else [])
    return picture.lines(height, wish=height - len(below)) + below


def spoken_replay(writer: Writer, view: ReplayView) -> list[Line]:
    return [
        writer.line(msg("Move {number}:", number=view.cursor.number)),
        *(entry_line(writer, entry) for entry in _last_move(view)),
        *spoken_board(writer, view.board),
        *([writer.line(*view.remark)] if view.remark else []),
    ]


def replay_status(view: ReplayView) -> list[Argument]:
    return [view.counter, "·", msg("←→ move  ↑↓ round  Home End"), "·"]


def _last_move(view: ReplayView) -> list[Entry]:
    return view.board.narration.entries(view.board.version, view.board.version + 1)
