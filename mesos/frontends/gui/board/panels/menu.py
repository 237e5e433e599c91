"""The match's menu, and the questions that it asks before anything that cannot be undone."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from mesos.client.state.match_state import MatchState
from mesos.frontends.gui.kit import Button

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App


def open_menu(app: "App", match: MatchState) -> None:
    client = app.client
    items: dict[str, Callable[[], object]] = {
        "How to play": partial(app.open, "guide"),
        "Settings": partial(app.open, "settings"),
    }
    if not app.solo:
        items["Who is online"] = partial(app.open, "online")
    if not match.live:
        items["Leave the table"] = app.leave_results
    elif match.seat is None:
        items["Stop watching"] = lambda: app.attempt(client.leave())
    else:
        if may_abandon(app, match):
            items["End the match with no result"] = partial(ask_to_abandon, app)
        elif not (app.solo or match.my_turn or match.paused or match.settings.clock):
            items["Put a clock on a slow player"] = lambda: app.attempt(client.start_clock())
        items["Save and leave" if app.solo else "Leave, and keep my seat"] = app.to_title
        items["Resign"] = partial(_ask_to_resign, app)

    def choose(action: Callable[[], object]) -> None:
        app.close_dialog()
        action()

    buttons = [Button(app.kit, label, partial(choose, action)) for label, action in items.items()]
    app.ask("Menu", "", {}, cancel="Back", fields=buttons, width=380)


def may_abandon(app: "App", match: MatchState) -> bool:
    """Not while a forfeit is being counted down."""
    waiting = match.forfeit_left(app.client.model.now) is not None
    return match.paused and match.seat is not None and not waiting


def ask_to_abandon(app: "App") -> None:
    app.ask(
        "End the match?",
        "It ends for everyone, with no result.",
        {"End it": lambda: app.attempt(app.client.abandon_match())},
        kind="danger",
    )


def _ask_to_resign(app: "App") -> None:
    app.ask(
        "Resign?",
        "You will finish last, and cannot come back.",
        {"Resign": lambda: app.attempt(app.client.resign())},
        kind="danger",
    )
