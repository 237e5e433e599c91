"""The panel beside the track: where the player stands, and the buttons of their turn."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from mesos.client.state.match_state import MatchState
from mesos.frontends.gui.board.layout import Layout, side_by_side, split_top
from mesos.frontends.gui.board.paint.rich_text import (
    Parts,
    fits,
    illustrated,
    largest_style,
    player,
)
from mesos.frontends.gui.board.panels.menu import ask_to_abandon, may_abandon
from mesos.frontends.gui.kit import Button, Hotspot, Span, Widget, theme
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.foresight import forecast_text, plan_lines
from mesos.presentation.words.tables import pause_text
from mesos.rules import PASS

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App

Action = Callable[[], object]


class ActionPanel:
    def __init__(
        self,
        app: "App",
        match: MatchState,
        *,
        hint: Action,
        give_up_pick: Action,
        skip: Action,
        results: Action,
    ) -> None:
        self._app, self._match, self._turn = app, match, app.client.turn
        kit = app.kit
        self.thinking = False
        self.confirm_button = Button(kit, "Confirm", self.confirm, kind="primary")
        self._hint = Button(kit, "Hint", hint, tip="Ask for a good move, and why (H)")
        self._pass = Button(kit, "Pass", give_up_pick, tip="Take nothing more (P)")
        self._undo = Button(kit, "Undo", self.undo, tip="Put the last card back (U)")
        self._abandon = Button(kit, "Abandon", self.abandon, tip="Put them all back (Esc)")
        self._skip = Button(kit, "Skip (Space)", skip, icon="fast")
        self._results = Button(kit, "Results (R)", results, kind="primary", icon="crown")
        self._end = Button(kit, "End the match", partial(ask_to_abandon, app), kind="danger")
        self._words = Hotspot(kit, lambda: None)
        self._inner = Rect()
        self._buttons: list[Button] = []
        self._text: Parts = ()
        self._style = kit.style()
        self._cut = False
        self._told: object = None

    @property
    def widgets(self) -> list[Widget]:
        return [*self._buttons, self._words]

    def place(self, places: Layout) -> None:
        self._inner, self._told = places.inset(places.action_panel, 10, 6), None

    def confirm(self) -> None:
        if self._editable:
            self._app.attempt(self._turn.confirm())

    def undo(self) -> None:
        if self._editable:
            self._turn.undo()

    def abandon(self) -> None:
        if self._editable:
            self._turn.abandon()

    @property
    def _editable(self) -> bool:
        return self._match.plan is not None and not self._match.sending

    def update(self, scene: Scene) -> None:
        match, px = self._match, self._app.kit.px
        pause = pause_text(match, self._app.client.model.now)
        told = (scene, pause, match.sending, match.result, self.thinking)
        if told == self._told:
            return
        self._told = told
        staging = bool(scene.plan) and not match.sending
        wanted = {
            self._hint: match.practice and bool(scene.legal),
            self._pass: PASS in scene.legal,
            self._undo: staging,
            self._abandon: staging,
            self.confirm_button: staging,
            self._end: may_abandon(self._app, match),
            self._skip: scene.beat is not None,
            self._results: match.result is not None and scene.beat is None,
        }
        self._buttons = [button for button, shown in wanted.items() if shown]
        self._hint.label = "Thinking…" if self.thinking else "Hint"
        self._words.rect, row = split_top(self._inner, self._inner.height - px(32), px(2))
        cells = side_by_side(row, [1] * max(3, len(self._buttons)), px(5))
        for button, cell in zip(reversed(self._buttons), reversed(cells), strict=False):
            button.rect = cell
        if not self._buttons:
            self._words.rect = self._inner
        self._write(scene, pause)

    def _write(self, scene: Scene, pause: str) -> None:
        position, outlook = scene.position, scene.outlook().values()
        heading: Parts = ()
        if pause:
            lines = [pause]
        elif scene.plan and position.phase != "place":
            _, totals, *lines = plan_lines(scene.plan)
            heading = (Span(totals, theme.CHALK, "Bold"),)
        else:
            lines = [forecast_text(position, forecast, scene.shown) for forecast in outlook]
            heading = (
                Span("Events ahead for ", theme.DUST),
                *player(position.nicknames, scene.shown),
            )
            if not lines:
                lines, heading = ["No event is in sight."] * (position.turn is not None), ()
        self._fit([heading] * bool(heading) + [illustrated(line) for line in lines])
        self._words.tip = illustrated("\n".join(lines), on_hide=True) if self._cut else ""
        self.confirm_button.tip = self._words.tip
        self._words.visible = self._cut

    def _fit(self, lines: list[Parts]) -> None:
        """In the largest type that holds every line. Failing that, the rest is in a tooltip."""
        kit, inner, rooms = self._app.kit, self._inner, [self._words.rect]
        if len(self._buttons) == 1:
            rooms.append(inner.move_to(width=self._buttons[0].rect.left - inner.left - kit.px(4)))
        self._text = tuple(part for line in lines for part in ("\n", *line))[1:]
        for room in rooms:
            self._words.rect = room
            self._style = largest_style(kit, self._text, room, (15, 14, 13, 12))
            self._cut = not fits(kit, self._text, self._style, room)
            if not self._cut:
                break

    def draw(self, surface: Surface) -> None:
        self._app.kit.text.draw_wrapped(surface, self._text, self._style, self._words.rect)
