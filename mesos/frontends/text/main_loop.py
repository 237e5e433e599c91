"""From the first question to the last command."""

from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from mesos.client.faults import ClientError, Fault
from mesos.desktop.desktop import Desktop
from mesos.desktop.wanted_game import WantedGame
from mesos.frontends.text.commands import help, inspect, moves
from mesos.frontends.text.commands.actions import command_for
from mesos.frontends.text.shell import Command, IConsole, Shell
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.problem import Problem
from mesos.presentation.words.answers import agrees, tidied
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import clean_nickname
from mesos.rules import Record
from mesos.transports.dialing.address import parse_invitation

TYPE_AHEAD = 1.0
"""Seconds that a typed command waits for the one before it. A script's waits until that ends."""
SCRIPT_GIVES_UP_AFTER = 120.0
"""Seconds that a script waits for a lost server."""

_HOW_TO_JOIN = msg(
    "Paste your host's invitation, or type their address. "
    "With no server, quit and run mesos play for a game against bots."
)
_WHICH_TRANSPORT = msg("Transport, tcp or pb (either will do)")


class InputEnded(Exception):
    """A person has ended the input at a question, which is their way to quit."""


def make_shell(presenter: Presenter, console: IConsole) -> Shell:
    """Attaches the console. Each action has a command: its own, or one of the text client's."""
    if console.scripted:
        presenter.client.give_up_after = SCRIPT_GIVES_UP_AFTER
    for entry in presenter.log:  # Such as a complaint about the settings' file.
        console.logged(entry)
    presenter.attach(console)
    playing = _commands_in(moves)
    others = _commands_in(inspect) + _commands_in(help)
    taken = {name for command in playing + others for name in (command.name, *command.aliases)}
    actions = [command_for(kind) for kind in presenter.action_types if kind.id not in taken]
    return Shell(presenter, console, playing + actions + others)


def _commands_in(module: ModuleType) -> list[Command]:
    return [each for each in vars(module).values() if isinstance(each, Command)]


async def join_server(
    desktop: Desktop, shell: Shell, address: str | None, transport: str | None, nickname: str | None
) -> None:
    """Sign in, asking for whatever was not given. A person may try again after a refusal."""
    presenter = shell.presenter
    if address and nickname:
        values = {"address": address, "transport": transport or "tcp", "nickname": nickname}
        await presenter.perform("connect", values=values)
        return
    if not (address or shell.console.scripted):
        shell.say(_HOW_TO_JOIN)
    while True:
        fields = {field.name: field for field in presenter.find("connect").fields}
        where, how, who = fields["address"], fields["transport"], fields["nickname"]
        address = address or await _ask(shell, where.label, where.value)
        # A link says how it is reached, and perhaps whose it is.
        transport = transport or (how.value if "://" in address else None)
        transport = transport or await _ask(shell, _WHICH_TRANSPORT, how.value, how.accept)
        name = nickname or _named_in(address) or await _ask(shell, who.label, who.value)
        values = {"address": address, "transport": transport, "nickname": name}
        presenter.preferences.override(server=address, transport=transport, nickname=name)
        try:
            await presenter.perform("connect", values=values)
            return
        except Refusal as refusal:
            if shell.console.scripted:
                raise
            presenter.note(explain(refusal), "error")
            if refusal.code in (Code.BAD_NICKNAME, Code.NICKNAME_TAKEN):
                nickname = None
            else:
                address = transport = None


def _named_in(server: str) -> str | None:
    """A link for another device says whose it is."""
    with suppress(DialError):
        return parse_invitation(server).nickname
    return None


async def begin_practice(desktop: Desktop, shell: Shell, game: WantedGame) -> None:
    presenter, can_ask = shell.presenter, not shell.console.scripted
    if can_ask and (welcome := desktop.welcome(game)):
        name = {f.name: await _ask(shell, f.label, f.value, clean_nickname) for f in welcome.fields}
        shell.say(welcome.text)
        if await _agree(shell, welcome.question):
            await presenter.perform(welcome.accept.id, values=name)
            return
        await presenter.perform(welcome.decline.id, values=name)
    else:
        opening, owner = desktop.opening(game, can_ask), Player(desktop.unfinished() or "")
        question = msg("{player} has an unfinished game. Resume it? Yes or no", player=owner)
        if opening == "resume" or (opening == "ask" and await _agree(shell, question)):
            await desktop.resume(game.transport)
            return
        await desktop.deal_wanted(game)
    presenter.note(msg("Type hint for advice, or rules to learn the game."))


async def open_saved_match(
    desktop: Desktop, shell: Shell, *, record: Record, move: int, command: str
) -> None:
    """Show a record after some moves, and go on as if the player had typed a command."""
    shell.presenter.open_replay(record)
    await shell.presenter.perform("go-to", str(move))
    shell.presenter.attempt(shell.execute(command))


async def take_commands(clock: IReactorTime, shell: Shell) -> None:
    """Until the player quits or the input ends. A script fails if it loses the server for good."""
    presenter, console, model = shell.presenter, shell.console, shell.model
    while not shell.finished and (line := await _read(console, "")) is not None:
        if not console.scripted:
            await _at_most(clock, TYPE_AHEAD, presenter.attempt(shell.execute(line)))
        elif tidied(line).lower() == "quit":
            break
        else:
            await console.until(lambda: model.link.status != "rejoining")
            _require_link(presenter)
            await presenter.attempt(shell.execute(line))
    if console.scripted:
        if model.link.status == "online":
            await presenter.attempt(presenter.client.settle())
        if model.match and model.match.plan:
            presenter.note(msg("Your plan was not sent: it needed ok."), "error")
        _require_link(presenter)


async def _read(console: IConsole, prompt: str) -> str | None:
    """A script that is not in UTF-8 is stopped, rather than misread."""
    line = await console.read(prompt)
    garbled = line and ("\0" in line or "\N{REPLACEMENT CHARACTER}" in line)
    if line and garbled and console.scripted and not line.lstrip().startswith("#"):
        text = msg("The input is not UTF-8 text. Save the script as UTF-8, not as UTF-16 or ANSI.")
        raise Problem(text, Code.MALFORMED)
    return line


def _require_link(presenter: Presenter) -> None:
    link = presenter.model.link
    if link.status == "ended":
        raise link.cause or ClientError(Fault.NOT_CONNECTED)


async def _at_most(clock: IReactorTime, seconds: float, work: Deferred[Any]) -> None:
    """Wait for some work, which goes on if it takes longer."""
    timer: Deferred[None] = deferLater(clock, seconds)
    try:
        await DeferredList([work, timer], fireOnOneCallback=True, consumeErrors=True)
    finally:
        timer.cancel()


async def _ask(
    shell: Shell, question: Message, default: str, accept: Callable[[str], str] = str
) -> str:
    """A person is asked again for as long as `accept` refuses their answer."""
    console, prompt = shell.console, f"{shell.writer.text(question)} [{default}]:"
    while (answer := await _read(console, prompt)) is not None:
        try:
            return accept(answer.strip() or default)
        except Refusal as refusal:
            if console.scripted:
                raise
            shell.say(explain(refusal))
    text = msg("The input ended. Give a host and --nickname to be asked nothing.")
    raise Problem(text, Code.MALFORMED) if console.scripted else InputEnded


async def _agree(shell: Shell, question: Message) -> bool:
    translator = shell.presenter.translator

    def accept(answer: str) -> str:
        if agrees(translator, tidied(answer)) is None:
            raise Problem(msg("Answer yes or no."))
        return tidied(answer)

    answer = await _ask(shell, question, translator.text(msg("yes")), accept)
    return bool(agrees(translator, answer))
