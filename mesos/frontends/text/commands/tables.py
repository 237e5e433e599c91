"""Commands for finding a table and getting it ready."""

import re
from typing import Any

from attrs import evolve

from mesos.frontends.text.shell import Command, Shell, number, one_of
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.updates import Lobby
from mesos.protocol.values import LEVELS, Level, TableSettings
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS

MAX_MATCH = 10**12
OPTIONS = ("private", "public", "clock", "stand-in", "hints", "no-hints")
_OPTIONS_USAGE = "[PLAYERS] [private|public] [clock SECONDS|off] [stand-in LEVEL|off] [hints [off]]"


def player_count(typed: str) -> int:
    return number(typed, MIN_PLAYERS, MAX_PLAYERS, "the number of players")


def _changes(typed: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    tidy = re.sub(r"[,=]|\b(?:players?|seats?)\b", " ", typed.lower())
    tidy = re.sub(r"\bstand\s*in\b", "stand-in", re.sub(r"\bhints\s+off\b", "no-hints", tidy))
    words = iter(tidy.split())
    for word in words:
        if word.isdecimal():
            changes["players"] = player_count(word)
            continue
        match option := one_of(word, OPTIONS):
            case "private" | "public":
                changes["private"] = option == "private"
            case "hints" | "no-hints":
                changes["hints"] = option == "hints"
            case "clock":
                value = next(words, "").removesuffix("s")
                changes["clock"] = (
                    None if value == "off" else number(value, 1, 3600, "seconds a move")
                )
            case "stand-in":
                level = one_of(next(words, ""), [*LEVELS, "off"])
                changes["stand_in"] = None if level == "off" else level
    return changes


def _lobby(shell: Shell) -> Lobby:
    if shell.model.lobby is None:
        raise Refusal(Code.WRONG_PHASE, "You are not waiting at a table.")
    return shell.model.lobby


def _level(typed: str) -> Level:
    return one_of(typed or "normal", LEVELS)


async def tables(shell: Shell, _: str) -> None:
    if shell.model.place != "tables":
        raise Refusal(Code.WRONG_PHASE, "Leave this table to see the others, or type who.")
    await shell.client.list_tables()
    shell.console.present("tables")


async def create(shell: Shell, typed: str) -> None:
    await shell.client.create(TableSettings(**{"players": MAX_PLAYERS} | _changes(typed)))


async def configure(shell: Shell, typed: str) -> None:
    settings, changes = _lobby(shell).settings, _changes(typed)
    if not changes:
        raise Refusal(Code.MALFORMED, f"Type set {_OPTIONS_USAGE}.")
    await shell.client.configure(evolve(settings, **changes))


async def join(shell: Shell, code: str) -> None:
    if not code:
        await shell.client.list_tables()
        open_tables = _codes(shell, playing=False)
        if len(open_tables) != 1:
            raise Refusal(Code.MALFORMED, "Type join and the table's code.")
        [code] = open_tables
    await shell.client.join(code)


async def watch(shell: Shell, typed: str) -> None:
    await shell.client.list_tables()
    playing = {t.lobby.lower(): t.match for t in shell.model.tables if t.match is not None}
    if not typed and len(playing) == 1:
        [typed] = playing
    if typed.lower() not in playing and not typed.isdecimal():
        waiting = typed.lower() in map(str.lower, _codes(shell, playing=False))
        advice = "Type watch and the code of a table that is playing."
        raise Refusal(Code.NOT_FOUND, "That table has not started yet." if waiting else advice)
    await shell.client.watch(playing.get(typed.lower()) or number(typed, 1, MAX_MATCH, "a match"))


async def leave(shell: Shell, _: str) -> None:
    if shell.model.place == "playing":
        raise Refusal(Code.WRONG_PHASE, "Type quit to come back later, or resign to give up.")
    await shell.client.leave()


async def kick(shell: Shell, name: str) -> None:
    if len(_lobby(shell).members) == 1:
        raise Refusal(Code.NOT_FOUND, "Nobody else is seated.")
    await shell.client.remove(one_of(name, _others(shell)))


def _codes(shell: Shell, playing: bool) -> list[str]:
    return [table.lobby for table in shell.model.tables if table.playing == playing]


def _others(shell: Shell) -> list[str]:
    members = shell.model.lobby.members if shell.model.lobby else ()
    return [member for member in members if member != shell.model.nickname]


COMMANDS = [
    Command("tables", "", "the public tables", "Tables", tables, aliases=("list", "lobbies")),
    Command(
        "quick",
        "PLAYERS",
        "be seated with whoever else asks",
        "Tables",
        lambda shell, typed: shell.client.quick_match(player_count(typed)),
    ),
    Command(
        "create",
        _OPTIONS_USAGE,
        "open a table",
        "Tables",
        create,
        aliases=("new", "host"),
        words=lambda _: OPTIONS + LEVELS,
    ),
    Command(
        "join",
        "CODE",
        "sit down at a table",
        "Tables",
        join,
        words=lambda shell: _codes(shell, False),
    ),
    Command(
        "watch",
        "CODE",
        "follow a match",
        "Tables",
        watch,
        aliases=("spectate",),
        words=lambda shell: _codes(shell, True),
    ),
    Command(
        "leave",
        "",
        "leave a table before it starts, or stop watching",
        "Tables",
        leave,
        aliases=("unwatch",),
    ),
    Command("start", "", "deal the cards", "Tables", lambda shell, _: shell.client.start()),
    Command(
        "bot",
        "[easy|normal|hard]",
        "seat a bot",
        "Tables",
        lambda shell, level: shell.client.add_bot(_level(level)),
        words=lambda _: LEVELS,
    ),
    Command(
        "fill",
        "[easy|normal|hard]",
        "give every free seat to a bot",
        "Tables",
        lambda shell, level: shell.client.fill_with_bots(_level(level)),
        words=lambda _: LEVELS,
    ),
    Command(
        "kick",
        "PLAYER",
        "remove a player or a bot",
        "Tables",
        kick,
        aliases=("remove",),
        words=_others,
    ),
    Command(
        "set",
        _OPTIONS_USAGE,
        "change the table, as its host",
        "Tables",
        configure,
        words=lambda _: OPTIONS + LEVELS,
    ),
    Command(
        "rematch",
        "",
        "play the same people again",
        "Match",
        lambda shell, _: shell.client.rematch(),
        aliases=("again",),
    ),
]
