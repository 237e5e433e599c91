"""The actions that only a browser has."""

from collections.abc import Iterator

from mesos.presentation.actions.model import Action, ActionType, Field, Request
from mesos.presentation.message import Player, msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.records import fault_text
from mesos.protocol.records import decode_record
from mesos.rules import BadRecord

SIGN_OUT = "sign-out"
_MAX_UPLOAD = 15_000
"""In bytes of a form. It leaves room in a request's body for the other fields."""


def _offer_sign_out(state: State, screen: ScreenName) -> Iterator[Action]:
    question = msg(
        "This browser will forget {player}. Unless another device has that nickname, "
        "you lose it, with its seats and results. Sign out?",
        player=Player(state.model.nickname),
    )
    yield Action(
        SIGN_OUT, msg("Sign out"), question=question, style="danger", group="menu", icon="leave"
    )


def _offer_load(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "load",
        msg("Open a saved match"),
        fields=(Field("record", msg("File"), limit=_MAX_UPLOAD, file=True),),
        group="menu",
        icon="again",
        help=msg("Step through it, have it reviewed, or play on from any move."),
    )


def _load(state: State, request: Request) -> None:
    if not request["record"]:
        raise Problem(msg("That file is empty, or too large to be a saved match."))
    try:
        state.open(ReplayPage.of(decode_record(request["record"].encode())))
    except BadRecord as fault:
        raise Problem(msg("Cannot replay that file: {cause}", cause=fault_text(fault))) from None


OWN_ACTIONS = (
    ActionType(
        "load",
        msg("step through a saved match, review it or play on from it"),
        "replay",
        ("tables",),
        _offer_load,
        _load,
    ),
    # The reply to it removes the cookie, so the presenter has nothing to do.
    ActionType(
        SIGN_OUT,
        msg("have this browser forget you"),
        "other",
        ("title", "tables"),
        _offer_sign_out,
        lambda state, request: None,
    ),
)
