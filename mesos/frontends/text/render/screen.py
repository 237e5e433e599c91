"""What a terminal shows above the prompt. It is laid out here, and drawn by `terminal`."""

from itertools import islice

from mesos.client.client import Client
from mesos.frontends.text.commands.inspect import preview
from mesos.frontends.text.render.board import board_lines
from mesos.frontends.text.render.labels import looks_like_move, move_labels, move_named, move_words
from mesos.frontends.text.render.lines import (
    SHORT_NAME,
    Line,
    cells,
    crop,
    fit,
    paragraphs,
    rule,
    shorten,
    styled,
    wrap_all,
)
from mesos.frontends.text.render.log import entry_line, packed
from mesos.frontends.text.render.scenes import (
    Scene,
    lobby_lines,
    lobby_offers,
    plan_panel,
    result_advice,
    result_lines,
    scene_of,
    tables_lines,
    tables_offers,
    welcome_lines,
)
from mesos.presentation.words.basics import countdown
from mesos.presentation.words.events import Entry
from mesos.presentation.words.tables import link_text, presence_lines, turn_text
from mesos.protocol.errors import Refusal

LOG_LINES = 4
"""The board is packed closer to leave this many."""
ENTRIES_PER_LINE = 12
"""No line of the packed log holds more."""


class Screen:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._model = client.model
        self.scene: Scene = scene_of(client.model)
        self.asking = False
        """Whether the prompt is a question, and so takes no command."""
        self.answer: list[Line] = []
        """Of the last command. It lies over the log, and over the scene if it is long."""
        self.news: list[Entry] = []
        """What was logged since the player last typed."""
        self._scene_top = 0
        """The first line in sight of a scene that is taller than the window."""
        self._last_scene_top = 0
        self._scrolled = 0
        self._last_page = 0
        self._page = 1

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        self.answer, self._scrolled = lines, 10**9 if from_end else 0

    def scroll(self, pages: int) -> bool:
        """Turn the pages of the answer, or else of the scene, above which lies the whole log.

        Returns whether there was one to turn.
        """
        if not self.answer and (pages > 0 or self._scene_top):
            before = self._scene_top
            self._scene_top = max(0, min(self._last_scene_top, before + pages * self._page))
            return self._scene_top != before
        if not self.answer:
            self.show([entry_line(entry) for entry in self._model.log], from_end=True)
            return True
        before = self._scrolled
        self._scrolled = max(0, min(self._last_page, before + pages * self._page))
        return self._scrolled != before

    def lines(self, width: int, height: int, typed: str = "") -> list[Line]:
        """Exactly `height` lines, the last of which is the status. `typed` is previewed."""
        height -= 1
        scene = self._in_sight(self._scene(width, height), width, height - 1)
        body = scene + self._log(width, height - len(scene))
        body += [styled("")] * (height - len(body))
        if panel := self._panel(width, height, typed):
            start = min(len(scene), height - len(panel)) if self.answer else height - len(panel)
            body[start:] = panel + [styled("")] * (height - start - len(panel))
        return [crop(line, width) for line in (*body, self._status(width))]

    def _in_sight(self, scene: list[Line], width: int, height: int) -> list[Line]:
        if len(scene) <= height:
            self._scene_top = self._last_scene_top = 0
            return scene
        self._page = max(1, height - 1)
        self._last_scene_top = len(scene) - self._page
        top = self._scene_top = min(self._scene_top, self._last_scene_top)
        keys = "PgUp goes back" if top == self._last_scene_top else "PgDn shows the rest"
        return [*scene[top : top + self._page], rule(styled(keys, "command"), "", width)]

    def _scene(self, width: int, height: int) -> list[Line]:
        model = self._model
        if self.scene == "board" and model.match:
            return board_lines(model.match, width, height - LOG_LINES)
        if self.scene == "result" and model.result:
            lines = result_lines(model.result, width)
        elif self._client.practice.dealing:
            lines = [styled("Dealing…", "title")]
        elif model.lobby:
            seats = lobby_lines(model.lobby, model.nickname)
            lines = [*seats, styled(""), *lobby_offers(model.lobby, model.nickname)]
        elif model.place == "tables":
            most = max(1, height - 10 - LOG_LINES // 2)
            lines = [*tables_lines(model, width, most), styled(""), *tables_offers()]
        else:
            lines = welcome_lines()
        lines += paragraphs(self._client.invitation)
        return [*wrap_all(lines, width), styled("─" * width, "dim")]

    def _log(self, width: int, height: int) -> list[Line]:
        # An error has been dealt with once the player types again.
        fresh = set(map(id, self.news))
        wanted = (e for e in reversed(self._model.log) if e.kind != "error" or id(e) in fresh)
        recent = list(islice(wanted, height * ENTRIES_PER_LINE))
        names = self._model.match.position.nicknames if self._model.match else ()
        lines = wrap_all(packed(reversed(recent), names), width)[-height:]
        if height > 1 and len(wrap_all(packed(self.news, names), width)) > height:
            lines[0] = self._missed_line()
        return lines

    def _missed_line(self) -> Line:
        """Points to news that has scrolled away, and keeps in sight what events did to me."""
        seat = self._model.match.seat if self._model.match else None
        line, heading = styled("↑ PgUp for more.", "dim"), ""
        for entry in self.news:
            if entry.kind == "heading":
                heading = entry.text
            elif entry.kind == "change" and entry.seat == seat:
                effect = entry.text.removeprefix(self._model.nickname).partition(" (")[0]
                line.append(("heading", f" {heading}{effect}."))
        return line

    def _panel(self, width: int, height: int, typed: str) -> list[Line]:
        match = self._model.match
        if lines := self._typed_preview(typed):
            return [rule(styled("Preview", "dim"), "", width), *wrap_all(lines, width)][:height]
        hidden = [entry_line(entry) for entry in self.news[-1:]]  # A panel covers the log.
        if self.answer:
            return self._page_of(wrap_all(self.answer, width), width, height - len(hidden)) + hidden
        if match and match.plan and not match.sending:
            return wrap_all(plan_panel(match, "Enter or ok") + hidden, width)[:height]
        return []

    def _page_of(self, lines: list[Line], width: int, height: int) -> list[Line]:
        self._page = max(1, height - 1)
        self._last_page = max(0, len(lines) - self._page)
        self._scrolled = min(self._scrolled, self._last_page)
        keys = "Enter closes" if self._scrolled == self._last_page else "Enter for more, Esc closes"
        keys += ", PgUp goes back" if self._scrolled else ""
        page = lines[self._scrolled : self._scrolled + self._page]
        return [rule(styled(keys, "dim"), "", width), *page]

    def _typed_preview(self, typed: str) -> list[Line]:
        match, words = self._model.match, move_words(typed)
        if not (match and match.live and words and all(map(looks_like_move, words))):
            return []
        if len(words[-1]) == 1 and match.position.phase != "place":
            return []  # More likely the start of a command than a tile.
        try:
            moves = [move_named(match, word) for word in words]
        except Refusal:
            return []
        reason = self._client.turn.why_not(*moves) if match.my_turn else None
        return preview(match, moves[-1]) + ([styled(reason, "error")] if reason else [])

    def _status(self, width: int) -> Line:
        style, text = self._situation()
        match = self._model.match
        beginning = match and match.live and match.position.round == 1
        tip = " New? Type rules, key or help " if beginning else " help · Tab completes "
        tip = tip if cells(text) + len(tip) < width and self._model.place != "outside" else ""
        return styled(fit(f" {text}", width - len(tip)) + tip, f"status-{style}")

    def _situation(self) -> tuple[str, str]:
        model, match = self._model, self._model.match
        if model.link.status == "ended":
            return "trouble", f"{model.link.reason} Type reconnect or quit."
        if model.link.status != "online":
            failing = model.link.status == "rejoining"
            idle = "Enter takes what is in brackets. Ctrl-C quits."
            idle = idle if self.asking else "Starting…"
            text = link_text(model.link, model.now) if model.link.status != "offline" else idle
            return "trouble" if failing else "calm", text
        if match is None or not match.live:
            if model.result and self.scene in ("result", "board"):
                return "calm", result_advice(self._client)
            return "calm", f"Signed in as {model.nickname}."
        presence = presence_lines(match, model.now)
        if match.paused:
            alone = match.seat is not None and match.forfeit_left(model.now) is None
            return "trouble", presence[0] + (" Or type abandon." if alone else "")
        ready = match.plan and match.plan.complete
        parts = ["Your turn is planned." if ready else turn_text(match.planned, match.seat)]
        if match.legal and not (match.plan or presence):
            example = f"e.g. {move_labels(match, match.legal)[0]}"
            parts.append(f"Type {'its letter' if match.position.phase == 'place' else example}.")
        if (left := match.clock_left(model.now)) is not None:
            parts.insert(0, f"[{countdown(left)}]")
        text = " ".join(parts + presence)
        for nickname in match.position.nicknames:
            text = text.replace(nickname, shorten(nickname, SHORT_NAME))
        return "turn" if match.my_turn else "calm", text
