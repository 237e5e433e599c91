"""`mesos gui`: the graphical client."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from mesos.cli.options import client_options, language_option
from mesos.cli.usage import PlayerCommand, translate
from mesos.presentation.message import msg

if TYPE_CHECKING:
    from mesos.desktop.wanted_game import WantedGame
    from mesos.frontends.gui.app import App
    from mesos.presentation.preferences import Transport


@click.command(cls=PlayerCommand)
@client_options
@language_option
def command(
    address: str | None,
    transport: "Transport | None",
    nickname: str | None,
    plaintext: bool,
    language: str | None,
) -> None:
    """Play in a window: against bots, on a server, or as the host for friends.

    Given a host or an invitation, and a nickname, it signs in at once.
    """

    def begin(app: "App") -> None:
        from mesos.frontends.gui.startup import open_at_server

        open_at_server(app, address, transport, nickname)

    _run_window(begin, language, plaintext)


def run_practice(game: "WantedGame", language: str | None) -> None:
    def begin(app: "App") -> None:
        from mesos.frontends.gui.startup import open_at_practice

        open_at_practice(app, game)

    _run_window(begin, language, plaintext=False)


def _run_window(begin: Callable[["App"], object], language: str | None, plaintext: bool) -> None:
    _open_display()
    from mesos.cli.running import run
    from mesos.cli.wiring import make_desktop
    from mesos.frontends.gui.window import Window

    async def main(reactor: Any) -> None:
        desktop = make_desktop(reactor, language=language, plaintext=plaintext)
        try:
            await Window(reactor, desktop).run(begin)
        finally:
            await desktop.close()

    run(main)


def _open_display() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Without it, an input method on Windows shows no list of candidates.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    if "DISPLAY" in os.environ and "WAYLAND_DISPLAY" not in os.environ and sys.platform == "linux":
        # X11 takes our pixels as they are. Through OpenGL with no GPU, a frame is 15 times slower.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    import pygame

    try:
        pygame.display.init()
    except pygame.error:
        raise _no_display() from None
    # With no display, SDL falls back to a driver whose windows nobody can see.
    if (
        pygame.display.get_driver() in ("offscreen", "dummy")
        and "SDL_VIDEODRIVER" not in os.environ
    ):
        raise _no_display()


def _no_display() -> click.ClickException:
    advice = msg(
        "There is no display to open a window on. Use `mesos text`, or `mesos play --text`."
    )
    return click.ClickException(translate(advice))
