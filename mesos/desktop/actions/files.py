"""Saving a match as a file."""

from collections.abc import Iterator
from os.path import expanduser
from pathlib import Path

from mesos.desktop.records import save_record
from mesos.presentation.actions.model import (
    SIGNED_IN,
    Action,
    ActionType,
    Field,
    Request,
)
from mesos.presentation.actions.replay import listed_matches, named_match
from mesos.presentation.message import msg
from mesos.presentation.state import ScreenName, State
from mesos.protocol.text import printable

MAX_PATH = 1000


def _offer_save(state: State, screen: ScreenName) -> Iterator[Action]:
    path, label = Field("path", msg("File"), limit=MAX_PATH), msg("Save the match")
    for number in listed_matches(state, screen):
        yield Action("save", label, number, typed_fields=(path,), group="row", icon="log")
    played = bool(state.model.result and state.model.result.standings)
    fields = Field("match", msg("Match")), path
    yield Action(
        "save", label, typed_fields=fields, shown=screen == "result" and played, icon="log"
    )


async def _save(state: State, request: Request) -> None:
    match = named_match(state, request.argument)
    path = save_record(await state.client.record(match), match, typed_path(request["path"]))
    state.note(msg("Saved as {path}", path=printable(str(path))))


def typed_path(text: str) -> Path | None:
    typed = text.strip().strip("\"'")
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
)
