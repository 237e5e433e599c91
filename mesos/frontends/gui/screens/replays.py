"""Finding a saved match among the player's files."""

from os.path import expanduser, isdir
from pathlib import Path

from attrs import frozen
from pygame import Rect, Surface

from mesos.desktop.records import load_record, replay_folder
from mesos.frontends.gui.kit import (
    Button,
    Icon,
    Label,
    ListView,
    Panel,
    Picture,
    Styled,
    TextField,
    Widget,
    on_lines,
    theme,
)
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.message import Message, Player, msg, plural
from mesos.presentation.problem import Problem

_ADVICE = on_lines(
    msg("Save a replay from a match's results, or from My matches in the rankings."),
    msg("You can also drop a file on this window."),
    between="\n\n",
)


def open_file(shell: Shell, path: Path) -> None:
    try:
        shell.presenter.open_replay(load_record(path))
    except Problem as problem:
        shell.toast(problem.text, "error")


@frozen
class Item:
    path: Path
    is_folder: bool


def _items(folder: Path) -> list[Item]:
    """Records, the newest first, and then folders. Raises `OSError`."""
    paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    records = [path for path in paths if path.suffix.lower() == ".json" and path.is_file()]
    records.sort(key=lambda path: -path.stat().st_mtime)
    folders = sorted(filter(Path.is_dir, paths), key=lambda path: path.name.casefold())
    return [Item(path, False) for path in records] + [Item(path, True) for path in folders]


class ReplaysScreen(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.heading.content = self.caption
        kit = self.kit
        self.subheading.content = msg("Step through a saved match, move by move.")
        self.path = TextField(kit, limit=1000, on_submit=self._typed)
        self.files: ListView[Item] = ListView(
            kit, self._draw_item, on_select=self._describe, on_activate=self._open
        )
        self.summary = Label(kit, _ADVICE, 19, theme.INK, top=True)
        self._open_button = Button(
            kit, "", lambda: self._open(self.files.selected), kind="primary", icon="play"
        )
        self.parts |= {
            "up": Button(
                kit,
                "",
                lambda: self._browse(self._folder.parent),
                icon="back",
                tip=msg("Up a folder"),
            ),
            "back": Button(kit, msg("Back"), self.leave, icon="back"),
            "path": self.path,
            "saved": Button(kit, msg("Saved replays"), lambda: self._browse(replay_folder())),
            "files": self.files,
            "summary_panel": Panel(kit, "hide"),
            "picture": Picture(kit, "artist-scene", theme.INK),
            "summary": self.summary,
            "open": self._open_button,
        }
        self._browse(replay_folder())

    @property
    def caption(self) -> Message:
        return msg("Replays")

    def leave(self) -> None:
        self.closed = True

    def arrange(self) -> layouts.Layout:
        return layouts.replays()

    def first_focus(self) -> Widget:
        return self.files if self.files.items else self.path

    def refresh(self) -> None:
        item = self.files.selected
        self._open_button.enabled = item is not None
        self._open_button.label = msg("Open folder") if item and item.is_folder else msg("Watch")

    def _browse(self, folder: Path) -> None:
        self._folder, self.path.value = folder, str(folder)
        self.files.empty, self.summary.content = msg("There are no replays here."), _ADVICE
        try:
            self.files.items = _items(folder)
        except OSError as error:
            self.files.items = ()
            if folder != replay_folder():
                self.files.empty = msg(
                    "Cannot read this folder: {cause}.", cause=error.strerror or ""
                )
        self.files.scroll_to(0)

    def _typed(self, text: str) -> None:
        # Unlike pathlib's, these raise nothing for an unknown user or a name that is too long.
        path = self._folder / expanduser(text.strip().strip("\"'"))  # noqa: PTH111
        self._open(Item(path, isdir(path)))  # noqa: PTH112

    def _open(self, item: Item | None) -> None:
        if item and item.is_folder:
            self._browse(item.path)
        elif item:
            open_file(self.shell, item.path)

    def _describe(self, item: Item) -> None:
        try:
            record = None if item.is_folder else load_record(item.path)
        except Problem as problem:
            self.summary.content = problem.text
            return
        self.summary.content = _ADVICE
        if record:
            names = [(Styled(Player(name, seat)),) for seat, name in enumerate(record.players)]
            moves = plural("{count} move", "{count} moves", len(record.moves))
            self.summary.content = on_lines((Styled(moves, theme.RED, "Bold"), "\n"), *names)

    def _draw_item(self, surface: Surface, item: Item, rect: Rect) -> None:
        icon = Icon("deck", theme.DUST) if item.is_folder else Icon("play", theme.OCHRE)
        name = f"  {item.path.name}{'/' if item.is_folder else ''}"
        self.kit.text.draw(surface, (icon, name), self.kit.style(17), rect)
