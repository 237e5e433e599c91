"""The actions that only a browser has."""

from collections.abc import Iterator

from mesos.presentation.actions.model import Action, ActionType
from mesos.presentation.message import Player, msg
from mesos.presentation.state import ScreenName, State

SIGN_OUT = "sign-out"


def _offer_sign_out(state: State, screen: ScreenName) -> Iterator[Action]:
    question = msg(
        "This browser will forget {player}. Unless another device has that nickname, "
        "you lose it, with its seats and results. Sign out?",
        player=Player(state.model.nickname),
    )
    yield Action(
        SIGN_OUT, msg("Sign out"), question=question, style="danger", group="menu", icon="leave"
    )


# The reply to it removes the cookie, so the presenter has nothing to do.
OWN_ACTIONS = (
    ActionType(
        SIGN_OUT,
        msg("have this browser forget you"),
        "other",
        ("title", "tables"),
        _offer_sign_out,
        lambda state, request: None,
    ),
)
