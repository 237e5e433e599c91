"""A saved match on the full screen, move by move."""

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.board import board_lines
from mesos.frontends.text.render.colours import STYLE, coloured
from mesos.frontends.text.render.lines import Line, fit, styled, wrap_all
from mesos.frontends.text.render.log import packed
from mesos.presentation.words.events import narrate
from mesos.rules import Step

_KEYS = "←→ move  ↑↓ round  Home End  q quits"


class Stepper:
    def __init__(self, steps: list[Step], number: int) -> None:
        self.number = number
        self._steps = steps

    def go(self, moves: int) -> None:
        self.number = max(0, min(len(self._steps) - 1, self.number + moves))

    def go_round(self, direction: int) -> None:
        """To the nearest start of a round, or the end."""
        self.go(direction)
        while 0 < self.number < len(self._steps) - 1 and not self._begins_round():
            self.go(direction)

    def lines(self, width: int, height: int) -> list[Line]:
        match = MatchState.replayed(self._steps[: self.number + 1])
        names = match.position.nicknames
        told = wrap_all(packed(narrate(match.history[-1], names), names), width)
        body = [*board_lines(match, width, height - 1 - len(told)), *told][: height - 1]
        status = fit(f" Move {self.number} of {len(self._steps) - 1}   {_KEYS}", width)
        return [*body, *[styled("")] * (height - 1 - len(body)), styled(status, "status-calm")]

    def application(self) -> Application[None]:
        def draw() -> StyleAndTextTuples:
            size = app.output.get_size()
            return coloured(self.lines(max(size.columns, 20), size.rows))

        keys, everything = KeyBindings(), len(self._steps)
        for names, action in {
            ("right", " ", "enter", "n"): lambda event: self.go(1),
            ("left", "backspace", "p"): lambda event: self.go(-1),
            ("down", "pagedown"): lambda event: self.go_round(1),
            ("up", "pageup"): lambda event: self.go_round(-1),
            ("home",): lambda event: self.go(-everything),
            ("end",): lambda event: self.go(everything),
            ("q", "c-c", "c-d"): lambda event: app.exit(),
        }.items():
            for key in names:
                keys.add(key)(action)
        layout = Layout(Window(FormattedTextControl(draw, show_cursor=False)))
        app: Application[None] = Application(layout, STYLE, key_bindings=keys, full_screen=True)
        return app

    def _begins_round(self) -> bool:
        return any(event.kind == "round" for event in self._steps[self.number].events)
