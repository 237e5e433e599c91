"""The first screen."""

import pygame
from attrs import evolve
from pygame import Rect, Surface

from mesos import __version__
from mesos.frontends.gui.kit import Button, Icon, Label, Picture, Widget, draw_banner, theme
from mesos.frontends.gui.kit.widgets.containers import Grid
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.forms import FieldRow
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, msg

SMALL_PRINT = msg(
    "Version {version}. An unofficial implementation of Cranio Creations' game, "
    "with none of its art or text.",
    version=__version__,
)
_FRIENDS = msg("Only the host needs this program: friends can join from a browser.")


class Mural(StaticWidget):
    def draw(self, surface: Surface) -> None:
        surface.blit(self.kit.materials.mural(self.rect.size), self.rect)


class TitleScreen(Menu):
    """The fields of "play" are in plain sight, so that a game is one click away."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit = self.kit
        self.rows: dict[str, FieldRow] = {}
        self._play = Button(kit, "", self._deal)
        self._fields = Grid(kit, tallest=38, most_rows=4)
        self._playing, self._other_games = Grid(kit, 46, most_rows=1), Grid(kit, 34, most_rows=1)
        self._ways, self._more = Grid(kit, 54, most_rows=4), Grid(kit, 46, most_rows=7)
        self._advice = Label(kit, "", 15, theme.DUST, align="centre")
        self._quit = Button(kit, msg("Quit"), shell.quit, icon="leave")
        self.parts |= {
            "wordmark": Picture(kit, "wordmark"),
            "mural": Mural(kit),
            "bots_heading": self.section((Icon("bot"), " ", msg("Against bots"))),
            "fields": self._fields,
            "play": self._playing,
            "other_games": self._other_games,
            "friends_heading": self.section((Icon("people"), " ", msg("With friends"))),
            "ways": self._ways,
            "advice": self._advice,
            "more": self._more,
            "small_print": Label(kit, SMALL_PRINT, 12, theme.DUST, align="centre"),
        }

    @property
    def caption(self) -> Message:
        return self.presenter.busy or msg("Play")

    def arrange(self) -> layouts.Layout:
        return layouts.title(other_games=bool(self._other_games.widgets))

    def first_focus(self) -> Widget | None:
        return None if self.presenter.busy else super().first_focus()

    def refresh(self) -> None:
        view = self.presenter.home
        friends = in_group(view.actions, "friends")
        self._playing.widgets = [self._game_button(each) for each in in_group(view.actions, "play")]
        self._other_games.widgets = self.actions.of(in_group(view.actions, "main"))
        self._ways.widgets = self.actions.of(friends)
        self._more.widgets = [*self.actions.of(in_group(view.actions, "menu")), self._quit]
        self._advice.content = next((each.help for each in friends if each.help), _FRIENDS)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        if busy := self.presenter.busy:
            px, mural = self.kit.px, self.parts["mural"].rect
            place = Rect(0, 0, px(460), px(48)).move_to(center=mural.center)
            draw_banner(self.kit, surface, busy, place)

    def shortcut(self, key: int) -> bool:
        """With nothing to cancel, Escape leads to Quit, but does not press it."""
        if super().shortcut(key):
            return True
        if key == pygame.K_ESCAPE:
            self.group.by_keyboard = True
            self.group.focus(self._quit)
        return key == pygame.K_ESCAPE

    def _game_button(self, action: Action) -> Widget:
        button = self.actions.button(action)
        if not action.fields:
            return button
        nickname = [each for each in action.typed_fields if each.name == "nickname"]
        fields = [*nickname, *action.fields]
        for field in (evolve(each, note=None) for each in fields):
            # What the player has chosen here stays until the default itself changes.
            if field.name not in self.rows or self.rows[field.name].field != field:
                self.rows[field.name] = FieldRow(
                    self.kit, field, lambda value: None, lambda text: self._deal(), 0.28
                )
        self._fields.widgets = [self.rows[field.name] for field in fields]
        for name in ("label", "kind", "icon", "enabled"):
            setattr(self._play, name, getattr(button, name))
        return self._play

    def _deal(self) -> None:
        values = {name: row.control.value for name, row in self.rows.items()}
        self.shell.choose(self.presenter.find("play"), values)
