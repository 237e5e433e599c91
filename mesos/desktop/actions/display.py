"""The setting that only a window has."""

from mesos.presentation.actions.model import Field, Option
from mesos.presentation.actions.settings import setting
from mesos.presentation.message import msg
from mesos.presentation.state import State


def _field(state: State) -> Field:
    value = "full" if state.preferences.current.display.fullscreen else "window"
    options = Option("window", msg("Window")), Option("full", msg("Full screen"))
    return Field("display", msg("Display"), value, options, msg("F11 switches at any time."))


ACTION = setting(
    "display",
    msg("whether the window fills the screen"),
    _field,
    lambda state, value: state.change_display(fullscreen=value == "full"),
    needs_pictures=True,
)
