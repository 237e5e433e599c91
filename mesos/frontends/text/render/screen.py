"""What a terminal shows above the prompt. It is laid out here, and drawn by `terminal`."""

from collections.abc import Iterable
from itertools import dropwhile, islice

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import (
    Line,
    cells,
    crop,
    fit,
    rule,
    side_by_side,
    styled,
    text_of,
    wrap,
    wrap_all,
)
from mesos.frontends.text.render.log import packed
from mesos.frontends.text.render.qr import qr_rows
from mesos.frontends.text.render.replay import replay_lines
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import Argument, Countdown, msg, paragraph
from mesos.presentation.presenter import Presenter, View
from mesos.presentation.prose import screens
from mesos.presentation.prose.answers import about_typed
from mesos.presentation.prose.blocks import Block, aside, sentence
from mesos.presentation.prose.labels import move_labels
from mesos.presentation.prose.news import News
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.views.result import ResultView
from mesos.presentation.views.screen import TitleView
from mesos.presentation.words.game.log import Entry

LOG_LINES = 4
"""The board is packed closer to leave this many."""
ENTRIES_PER_LINE = (1, 4, 12)
"""Guesses at what a line of the packed log holds, so that no more is worded than will show."""
NOTE_LINES = 2
BESIDE_QR = 70
"""The cells that a screen needs for its text, to have a QR code beside it."""


class Pager:
    """A place in some lines that may be more than there is room for."""

    def __init__(self) -> None:
        self.top = 0
        self._last_top = 0
        self._size = 1

    @property
    def at_end(self) -> bool:
        return self.top == self._last_top

    def page(self, lines: list[Line], size: int) -> list[Line]:
        self._size = max(1, size)
        self._last_top = max(0, len(lines) - self._size)
        self.top = min(self.top, self._last_top)
        return lines[self.top : self.top + self._size]

    def turn(self, pages: int) -> bool:
        """Returns whether there was a page to turn."""
        before = self.top
        self.top = max(0, min(self._last_top, before + pages * self._size))
        return self.top != before


class Screen:
    def __init__(self, presenter: Presenter, has_blocks: bool = True) -> None:
        self._presenter = presenter
        self._has_blocks = has_blocks
        self.asking = False
        """Whether the prompt is a question, and so takes no command."""
        self.answer: list[Line] = []
        """Of the last command. It lies over the log, and over the scene if it is long."""
        self.news = News(presenter)
        self._shown = self._place()
        self._scene_pager = Pager()
        self._answer_pager = Pager()

    @property
    def _writer(self) -> Writer:
        return Writer(self._presenter.translator)

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        self.answer, self._answer_pager.top = lines, 10**9 if from_end else 0

    def follow(self, entry: Entry | None = None) -> None:
        """Take note of a change, or of the entry that was just logged."""
        self.news.follow(entry)
        if not entry and self._place() != self._shown:
            self._shown = self._place()
            self.show(self._what_was_missed())

    def _place(self) -> object:
        """It differs once the player is somewhere else, or has come back to news."""
        match = self._presenter.model.live_match
        return self._presenter.home_name, match and match.id, match and match.missed

    def _what_was_missed(self) -> list[Line]:
        view, writer = self._presenter.home, self._writer
        if not (isinstance(view, MatchView) and view.missed and view.match.live):
            return []
        title = writer.line(msg("Since your last move:"), style="title")
        return [title, *packed(writer, view.missed_log, view.board.position.nicknames)]

    def scroll(self, pages: int) -> bool:
        """Turn the pages of the answer, or else of the scene, above which lies the whole log.

        Returns whether there was one to turn.
        """
        if self.answer:
            return self._answer_pager.turn(pages)
        if pages > 0 or self._scene_pager.top:
            return self._scene_pager.turn(pages)
        self.show(self._writer.lines(self.news.latest_first())[::-1], from_end=True)
        return True

    def lines(self, width: int, height: int, typed: str = "") -> list[Line]:
        """Exactly `height` lines, the last of which is the status. `typed` is previewed."""
        view, height = self._presenter.screen, height - 1
        said = self._writer.line(*screens.notes(self._presenter, view), short=True)
        notes = wrap(said, width)[: min(NOTE_LINES, height // 8)] if said else []
        advice = self._advice(view, width)
        scene = self._scene(view, width, height - len(notes), len(advice))
        scene = self._in_sight(scene, width, height - 1)
        notes = notes[: height - len(scene)]
        height -= len(notes)
        repeated = len(self.news.urgent()) if advice else 0
        body = scene + self._log(view, width, height - len(scene) - len(advice), repeated)
        body += [styled("")] * (height - len(body))
        if panel := (self._panel(view, width, height, typed) or advice)[:height]:
            start = min(len(scene), height - len(panel)) if self.answer else height - len(panel)
            body[start:] = panel + [styled("")] * (height - start - len(panel))
        return [crop(line, width) for line in (*body, *notes, self._status(view, width))]

    def _advice(self, view: View, width: int) -> list[Line]:
        """A hint, a plan or a lesson. The board makes room for it."""
        if not isinstance(view, MatchView):
            return []
        if view.hint:
            title = self._rule(msg("Enter plays it, Esc closes"), "dim", width)
            return [title, *self._covering([screens.hint_text(view, view.hint)], width)]
        if view.board.plan and not view.match.sending:
            return self._covering(screens.plan_blocks(view, on_screen=True), width)
        if view.lesson:
            title = self._rule(view.lesson.title, "staged", width)
            return [title, *self._covering([view.lesson.text], width)]
        return []

    def _covering(self, blocks: list[Block], width: int) -> list[Line]:
        """Lines that may cover the log, and so repeat its latest chat or error."""
        return self._wrapped([*blocks, *self.news.urgent()], width)

    def _in_sight(self, scene: list[Line], width: int, height: int) -> list[Line]:
        if len(scene) <= height:
            return self._scene_pager.page(scene, height)
        page = self._scene_pager.page(scene, height - 1)
        keys = msg("PgUp goes back") if self._scene_pager.at_end else msg("PgDn shows the rest")
        return [*page, self._rule(keys, "command", width)]

    def _scene(self, view: View, width: int, height: int, advice: int) -> list[Line]:
        if isinstance(view, MatchView):
            left = [seat for seat, absence in view.match.away.items() if absence.resigned]
            absences = {s: msg("left") if s in left else msg("away") for s in view.absences}
            picture = BoardPicture(self._writer, view.board, width, view.match.legal, absences)
            # A hint or a plan comes and goes, and the board should not jump each time.
            wish = height - (LOG_LINES + advice if view.lesson else max(LOG_LINES, advice + 1))
            return picture.lines(height - max(1, advice), wish, advised=advice > 0)
        if isinstance(view, ReplayView):
            return replay_lines(self._writer, view, width, height - 1)
        invitation = getattr(view, "invitation", None)
        code = qr_rows(invitation.qr) if invitation and invitation.url and self._has_blocks else []
        if 0 < len(code) < height - 1 and (room := width - len(code[0])) >= BESIDE_QR:
            room = min(room - 1, 100)
            beside = [styled(row, "qr") for row in code]
            lines = side_by_side(self._prose(view, room, height - LOG_LINES), beside, room + 1)
        else:
            lines = self._prose(view, width, height - LOG_LINES)
        return [*lines, styled("─" * width, "dim")] if len(lines) < height - 1 else lines

    def _prose(self, view: View, width: int, height: int) -> list[Line]:
        lines = self._wrapped(screens.screen_blocks(self._presenter, view), width)
        if self.asking and isinstance(view, TitleView):
            return lines[:1]
        if len(lines) <= height:
            return lines
        return self._wrapped(screens.shortened(self._presenter, view, height), width)

    def _wrapped(self, blocks: Iterable[Block], width: int) -> list[Line]:
        return wrap_all(self._writer.lines(blocks, width), width)

    def _rule(self, words: Argument, style: str, width: int) -> Line:
        return rule(self._writer.line(words, style=style), "", width)

    def _log(self, view: View, width: int, height: int, skipped: int) -> list[Line]:
        """Without so many of its latest entries."""
        if height <= 0:
            return []
        writer, match = self._writer, self._presenter.model.match
        names = match.position.nicknames if match else ()
        for most in ENTRIES_PER_LINE:
            recent = list(islice(self.news.for_screen(), skipped, skipped + (height + 1) * most))
            lines = wrap_all(packed(writer, reversed(recent), names), width)
            if len(lines) > height or len(recent) < (height + 1) * most:
                break
        lines, missed = lines[-height:], []
        fresh = self.news.fresh[-len(recent) :] if isinstance(view, MatchView | ResultView) else []
        if 1 < height < len(wrap_all(packed(writer, fresh, names), width)):
            # Some news has scrolled away.
            gist = writer.line(aside(msg("PgUp shows all.")), *self.news.gist())
            missed = wrap(gist, width)[: height - 1]
        # The end of a wrapped line would read as part of whatever stands above it.
        return [*missed, *dropwhile(lambda line: text_of(line)[:1] == " ", lines[len(missed) :])]

    def _panel(self, view: View, width: int, height: int, typed: str) -> list[Line]:
        """What lies over all else for a while."""
        if isinstance(view, MatchView) and (preview := about_typed(view, typed)):
            return [self._rule(msg("Preview"), "dim", width), *self._covering(preview, width)]
        if self.answer:
            urgent = self._writer.lines(self.news.urgent())
            return self._answer_page(width, height - len(urgent)) + urgent
        if isinstance(view, ResultView) and (review := self._presenter.review) and review.running:
            return [styled("─" * width, "dim"), *self._wrapped(screens.review_blocks(view), width)]
        return []

    def _answer_page(self, width: int, height: int) -> list[Line]:
        pager = self._answer_pager
        page = pager.page(wrap_all(self.answer, width), height - 1)
        if self.asking and pager.at_end:
            return page
        if not pager.at_end:
            keys = msg("Enter for more, Esc closes")
        else:
            keys = msg("Enter closes, PgUp goes back") if pager.top else msg("Enter closes")
        return [self._rule(keys, "dim", width), *page]

    def _status(self, view: View, width: int) -> Line:
        tone, words = self._situation(view)
        text, *optional = (text_of(self._writer.line(word, short=True)) for word in words)
        for more in optional:
            text += f" {more}" if cells(text + more) + 2 <= width else ""
        beginning = isinstance(view, MatchView) and view.board.position.round == 1
        advice = msg("New? Type rules, key or help") if beginning else msg("help · Tab completes")
        if isinstance(view, MatchView) and view.table and self._presenter.model.other_seats:
            advice = view.table
        tip = f" {self._writer.text(advice)} "
        if cells(text) + cells(tip) >= width or self._presenter.model.place == "outside":
            tip = ""
        return styled(fit(f" {text}", width - cells(tip)) + tip, f"status-{tone}")

    def _situation(self, view: View) -> tuple[str, list[Argument]]:
        """The status line's tone and sentences. Only the first is sure to be shown."""
        presenter, model = self._presenter, self._presenter.model
        banner = presenter.banner
        if isinstance(view, ReplayView) and (banner is None or banner.tone == "turn"):
            to_move = model.live_match and model.live_match.my_turn
            back = msg("Esc goes back to your turn.") if to_move else msg("Esc goes back.")
            if view.progress:
                return "calm", [sentence(view.counter), sentence(view.progress), back]
            return "calm", [sentence(view.counter), back, msg("←→ move  ↑↓ round  Home End")]
        if banner:
            if model.link.status == "ended":
                return banner.tone, [banner.text, msg("Type reconnect or quit.")]
            return banner.tone, [banner.text, *([msg("Esc goes back.")] if presenter.page else [])]
        if self.asking:
            return "calm", [msg("Enter takes what is in brackets. Ctrl-C quits.")]
        if presenter.page:
            return "calm", [msg("Esc goes back.")]
        if isinstance(view, MatchView):
            return view.tone, _prompt(view)
        if model.place == "outside":
            return "calm", [presenter.busy or msg("Not connected to a server.")]
        if presenter.solo and any(action.id == "review" for action in view.actions):
            return "calm", [presenter.busy or msg("Type review to see how well you played.")]
        if presenter.solo:
            return "calm", [presenter.busy or view.title]
        return "calm", [msg("Signed in as {nickname}.", nickname=model.nickname)]


def _prompt(view: MatchView) -> list[Argument]:
    clock = None if view.clock is None else msg("[{time}]", time=Countdown(view.clock))
    words: list[Argument] = [paragraph(clock, view.prompt)]
    if view.match.legal and not view.board.plan:
        [example] = move_labels(view.board, view.match.legal[:1])
        placing = view.board.position.phase == "place"
        words.append(
            msg("Type its letter.") if placing else msg("Type e.g. {label}.", label=example)
        )
    return words
