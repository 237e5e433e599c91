"""Saving a match as a file, and opening one."""

from collections.abc import Iterator
from os.path import expanduser
from pathlib import Path

from mesos.desktop.records import load_record, save_record
from mesos.presentation.actions.model import (
    HOMES,
    SIGNED_IN,
    Action,
    ActionType,
    Field,
    Request,
)
from mesos.presentation.actions.replay import listed_matches, named_match
from mesos.presentation.message import msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol.text import printable

_MAX_PATH = 1000


def _offer_save(state: State, screen: ScreenName) -> Iterator[Action]:
    path, label = Field("path", msg("File"), limit=_MAX_PATH), msg("Save the record")
    for number in listed_matches(state, screen):
        yield Action("save", label, number, typed_fields=(path,), group="row", icon="log")
    played = bool(state.model.result and state.model.result.standings)
    fields = Field("match", msg("Match")), path
    yield Action(
        "save", label, typed_fields=fields, shown=screen == "result" and played, icon="log"
    )


async def _save(state: State, request: Request) -> None:
    match = named_match(state, request.argument)
    path = save_record(await state.client.record(match), match, _typed_path(request))
    state.note(msg("Saved as {path}", path=printable(str(path))))


def _offer_load(state: State, screen: ScreenName) -> Iterator[Action]:
    path = Field("path", msg("File"), limit=_MAX_PATH)
    yield Action("load", msg("Open a saved match"), fields=(path,))


def _load(state: State, request: Request) -> None:
    if (path := _typed_path(request)) is None:
        raise Problem(msg("Name the file of a saved match."), field="path")
    state.open(ReplayPage.of(load_record(path)))


def _typed_path(request: Request) -> Path | None:
    typed = request["path"].strip().strip("\"'")
    return Path(expanduser(typed)) if typed else None  # noqa: PTH111 (never raises)


ACTIONS = (
    ActionType(
        "save",
        msg("save a finished match as a record"),
        "match",
        (*SIGNED_IN, "rankings"),
        _offer_save,
        _save,
        drawn_on=("result", "rankings"),
    ),
    ActionType(
        "load",
        msg("step through a saved match, review it or play on from it"),
        "replay",
        HOMES,
        _offer_load,
        _load,
        drawn_on=(),
    ),
)
