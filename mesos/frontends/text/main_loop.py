"""From the first question to the last command."""

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from mesos.client.client import Client
from mesos.client.link.connection import ClientErrorCode
from mesos.client.state.model import Model
from mesos.desktop.preferences import TRANSPORTS, Transport
from mesos.frontends.text.commands import inspect, misc, moves, tables
from mesos.frontends.text.render.lines import styled
from mesos.frontends.text.shell import IConsole, Shell, one_of
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import nickname_key
from mesos.protocol.values import Level

TYPE_AHEAD = 1.0
"""Seconds that a typed command waits for the one before it. A script's waits until that ends."""
SCRIPT_GIVES_UP_AFTER = 120.0
"""Seconds that a script waits for a lost server."""
WHICH_SERVER = (
    "The server is the address that your host gives you, and either transport will do. "
    "With no server, quit and run mesos play for a game against bots."
)


class InputEnded(Exception):
    """A person has ended the input at a question, which is their way to quit."""


def make_shell(client: Client, console: IConsole) -> Shell:
    if console.scripted:
        client.give_up_after = SCRIPT_GIVES_UP_AFTER
    commands = [*moves.COMMANDS, *inspect.COMMANDS, *tables.COMMANDS, *misc.COMMANDS]
    return Shell(client, console, commands)


async def join_server(
    shell: Shell, address: str | None, transport: Transport | None, nickname: str | None
) -> None:
    """Sign in, asking for whatever was not given. A person may try again after a refusal."""
    client, console = shell.client, shell.console
    if address and nickname:
        await client.connect(address, transport or "tcp", nickname)
    elif not (address or console.scripted):
        client.model.note(WHICH_SERVER)
    while client.model.link.status != "online":
        kept = client.preferences.current
        server = address or await _ask(console, "Server", kept.server)
        try:
            question = "Transport, tcp or pb"
            way = transport or one_of(await _ask(console, question, kept.transport), TRANSPORTS)
            name = nickname or await _ask(console, "Nickname", client.practice.default_nickname())
            client.preferences.override(server=server, transport=way, nickname=name)
            await client.connect(server, way, name)
        except Refusal as refusal:
            if console.scripted:
                raise
            client.model.note(refusal.message, "error")
            if refusal.code in (Code.BAD_NICKNAME, Code.NICKNAME_TAKEN):
                address, transport, nickname = server, way, None
            else:
                address = transport = None


async def begin_practice(
    shell: Shell,
    *,
    nickname: str | None,
    players: int | None,
    level: Level | None,
    transport: Transport,
    resume: bool | None,
) -> None:
    """Resume or deal. A script is asked nothing: it resumes, and drops a game only if told to."""
    client, console = shell.client, shell.console
    practice, kept = client.practice, client.preferences.current
    waiting = practice.unfinished()
    if resume is None and waiting and console.scripted:
        if players or level or nickname_key(nickname or waiting) != nickname_key(waiting):
            problem = f"{waiting} has an unfinished game. Add --resume, or --new to drop it."
            raise Refusal(Code.NOT_ALLOWED, problem)
        resume = True
    elif resume is None and waiting:
        resume = await _agree(console, f"{waiting} has an unfinished game. Resume it? Yes or no")
    if resume:
        await practice.resume(transport)
        return
    name = nickname or practice.default_nickname()
    level = level or kept.practice_level
    await practice.start(name, players or kept.practice_players, level, transport)
    client.model.note(f"The bots are {level}. Type hint for advice, or rules to learn the game.")


async def take_commands(clock: IReactorTime, shell: Shell) -> None:
    """Until the player quits or the input ends. A script fails if it loses the server for good."""
    client, console, model = shell.client, shell.console, shell.model
    while not shell.finished and (line := await console.read("")) is not None:
        if not console.scripted:
            await _at_most(clock, TYPE_AHEAD, client.attempt(shell.execute(line)))
        elif line.strip().lower() == "quit":
            break
        else:
            await console.until(lambda: model.link.status != "rejoining")
            _require_link(model)
            await client.attempt(shell.execute(line))
    if console.scripted:
        if model.link.status == "online":
            await client.attempt(client.settle())
        if model.match and model.match.plan:
            model.note("Your plan was not sent: it needed ok.", "error")
        _require_link(model)


def _require_link(model: Model) -> None:
    if model.link.status == "ended":
        raise Refusal(ClientErrorCode.DISCONNECTED, model.link.reason)


async def _at_most(clock: IReactorTime, seconds: float, work: Deferred[Any]) -> None:
    """Wait for some work, which goes on if it takes longer."""
    enough: Deferred[None] = Deferred()
    timer = clock.callLater(seconds, enough.callback, None)
    work.addCallback(lambda _: None if enough.called else enough.callback(None))
    try:
        await enough
    finally:
        if timer.active():
            timer.cancel()


async def _ask(console: IConsole, question: str, default: str) -> str:
    answer = await console.read(f"{question} [{default}]:")
    if answer is None and not console.scripted:
        raise InputEnded
    if answer is None:
        raise Refusal(
            Code.MALFORMED, "The input ended. Give a host and --nickname to be asked nothing."
        )
    return answer.strip() or default


async def _agree(console: IConsole, question: str) -> bool:
    while True:
        answer = (await _ask(console, question, "yes")).lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")
        console.show([styled("Answer yes to go on with that game, or no to deal a new one.")])
