"""Running the text client, on the console that suits its input and output."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from typing import Any

import click
from twisted.internet import asyncioreactor
from twisted.internet.defer import CancelledError, Deferred

from mesos.cli.output import cannot_write
from mesos.cli.running import run
from mesos.cli.wiring import make_client
from mesos.client.client import Client
from mesos.frontends.text import has_full_screen
from mesos.frontends.text.consoles.plain import PlainConsole, read_line
from mesos.frontends.text.main_loop import InputEnded, make_shell, take_commands
from mesos.frontends.text.shell import Shell

Opening = Callable[[Shell], Awaitable[None]]


def run_text(opening: Opening, farewell: str, *, plain: bool, plaintext: bool = False) -> None:
    """Run `opening`, then take commands. `farewell` is for a player who leaves in mid-match."""
    if sys.stdin is None or sys.stdout is None:
        raise click.UsageError("The text client needs its input and its output open.")
    plain = plain or not has_full_screen()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if not plain:
        loop = asyncio.SelectorEventLoop()
        asyncio.set_event_loop(loop)
        asyncioreactor.install(loop)

    async def main(reactor: Any) -> None:
        client = make_client(reactor, plaintext=plaintext)
        try:
            await (_in_plain_lines if plain else _on_full_screen)(reactor, client, opening)
        finally:
            seated = client.model.place == "playing"
            await client.close()
            if seated:
                click.echo(farewell, err=True)

    run(main)


async def _in_plain_lines(reactor: Any, client: Client, opening: Opening) -> None:
    # Not sys.stdin, whose lock the interpreter wants back at exit from a thread that may hold it.
    stdin = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    next_line = partial(read_line, reactor, stdin)
    console = PlainConsole(reactor, client, next_line, sys.stdout, scripted=not stdin.isatty())
    client.model.attach(console)
    await _converse(reactor, make_shell(client, console), opening)
    if (error := console.write_error) and not isinstance(error, BrokenPipeError):
        raise cannot_write(error)


async def _on_full_screen(reactor: Any, client: Client, opening: Opening) -> None:
    from mesos.frontends.text.consoles.terminal import Terminal  # Slow to import.

    if sys.platform != "win32":
        from twisted.internet.process import reapAllProcesses

        # To hear of resizing, asyncio takes over the pipe by which Twisted hears of a worker's end.
        asyncio.get_event_loop().add_signal_handler(signal.SIGCHLD, reapAllProcesses)
    terminal = Terminal(client)
    shell = make_shell(client, terminal)
    terminal.completions = shell.completions
    client.model.attach(terminal)
    given_back = terminal.run()
    main_loop = Deferred.fromCoroutine(_converse(reactor, shell, opening))
    given_back.addCallback(lambda _: main_loop.cancel())
    try:
        await main_loop
    except CancelledError:
        pass
    finally:
        terminal.close()
        await given_back


async def _converse(reactor: Any, shell: Shell, opening: Opening) -> None:
    with suppress(InputEnded):
        await opening(shell)
        await take_commands(reactor, shell)
