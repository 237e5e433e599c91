"""Finding a saved match among the player's files, and opening it."""

from collections.abc import Iterator
from os import sep
from os.path import isdir
from pathlib import Path

from attrs import field, frozen

from mesos.client.faults import ClientErrorCode
from mesos.desktop.actions.files import MAX_PATH, typed_path
from mesos.desktop.records import load_record, replay_folder
from mesos.presentation.actions.model import HOMES, Action, ActionType, Field, Request
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Date, Listed, Player, msg
from mesos.presentation.pages import ReplayPage, ReportPage
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.records import fault_text
from mesos.protocol.records import read_record
from mesos.protocol.text import printable
from mesos.rules import BadRecord

_MOST_DESCRIBED = 100
"""Older files are listed by name alone, so that a crowded folder opens at once."""


@frozen
class FolderPage(ReportPage):
    folder: Path = field(kw_only=True)


def _folder_page(folder: Path) -> FolderPage:
    """Records, the newest first, and then folders."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        files = [path for path in paths if path.suffix.lower() == ".json" and path.is_file()]
        dates = {path: path.stat().st_mtime for path in files}
    except OSError as error:
        if folder != replay_folder():  # That one is made when the first match is saved.
            text = msg("Cannot read this folder: {cause}.", cause=fault_text(error))
            raise Problem(text, ClientErrorCode.FILE) from None
        paths, dates = [], {}
    rows: dict[Path, tuple[Argument, ...]] = {}
    for number, path in enumerate(sorted(dates, key=lambda path: -dates[path])):
        contents = _contents(path) if number < _MOST_DESCRIBED else ("", "")
        rows[path] = (printable(path.name), Date(dates[path]), *contents)
    for path in sorted(filter(isdir, paths), key=lambda path: path.name.casefold()):
        rows[path] = (printable(path.name) + sep, "", "", "")
    headings = msg("File"), msg("Date"), msg("Players"), msg("Moves", context="how many")
    title = msg("In {folder}", folder=printable(str(folder)))
    advice = msg("Save a replay from a match's results, or from Your matches in the rankings.")
    return FolderPage(
        msg("Replays"),
        (advice,)
        if dates
        else (msg("There are no replays here. One that is elsewhere opens by its name."), advice),
        listings=(Listing(title, headings, list(rows.values())),),
        choices=tuple(map(str, rows)),
        folder=folder,
    )


def _contents(path: Path) -> tuple[Argument, Argument]:
    """A record's players and its length. What is wrong with a file is told when it is opened."""
    try:
        record = read_record(path)
    except (OSError, BadRecord):
        return "", ""
    return Listed((Player(printable(name)) for name in record.players), "comma"), len(record.moves)


def _offer(state: State, screen: ScreenName) -> Iterator[Action]:
    path, page = Field("path", msg("File or folder"), limit=MAX_PATH), state.page
    if screen != "report":
        yield Action("load", msg("Replays"), typed_fields=(path,), group="menu", icon="again")
    elif isinstance(page, FolderPage):
        for choice in page.choices:
            yield Action("load", msg("Open", context="a file"), choice, group="row")
        if page.folder != page.folder.parent:
            yield Action("load", msg("Up a folder"), str(page.folder.parent), icon="upper")
        if page.folder != replay_folder():
            yield Action("load", msg("Saved replays"), str(replay_folder()))
        advice = msg("You can also drop a file on this window.") if state.pictures else None
        yield Action("load", msg("Open by name"), fields=(path,), help=advice)


def _open(state: State, request: Request) -> None:
    page, typed = state.page, typed_path(request.argument)
    here = page.folder if isinstance(page, FolderPage) else Path.cwd()
    path = here / typed if typed else replay_folder()
    if path == replay_folder() or isdir(path):  # noqa: PTH112 (never raises)
        state.open(_folder_page(path))
    else:
        state.open(ReplayPage.of(load_record(path)))


ACTIONS = (
    ActionType(
        "load",
        msg("step through a saved match, review it or play on from it"),
        "replay",
        (*HOMES, "report"),
        _offer,
        _open,
        drawn_on=("title", "report"),
    ),
)
