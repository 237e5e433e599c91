"""Commands for talk, rankings, settings and help."""

from collections.abc import Awaitable, Callable
from functools import partial
from os.path import expanduser
from pathlib import Path
from shlex import quote
from typing import get_args

from mesos.frontends.text.commands.tables import MAX_MATCH, player_count
from mesos.frontends.text.render.lines import Line, styled, table
from mesos.frontends.text.render.scenes import offers
from mesos.frontends.text.shell import Command, Group, Shell, number, one_of
from mesos.presentation.words.basics import listed
from mesos.presentation.words.tables import Page, page_listing
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import BOT_SUFFIX

GROUPS: tuple[Group, ...] = get_args(Group)


async def _show_page(shell: Shell, fetch: Callable[..., Awaitable[Page]], offset: int = 0) -> None:
    page = await fetch(offset=offset)
    lines, end = table(page_listing(page), shell.console.width), offset + len(page.results)
    shell.next_page = None
    if page.results and end < page.total:
        shell.next_page = partial(_show_page, shell, fetch, end)
        lines.append(styled("Type more for the next page.", "dim"))
    shell.console.show(lines)


async def ranking(shell: Shell, typed: str) -> None:
    match, words = shell.model.match, typed.split()
    players = len(match.position.seats) if match else 2
    practice = bool(match and match.practice and not words)
    for word in words:
        if word.isdecimal():
            players = player_count(word)
        else:
            practice = bool(one_of(word, ["practice"]))
    await _show_page(shell, partial(shell.client.ranking, players, practice))


async def more(shell: Shell, _: str) -> None:
    if shell.next_page is None:
        raise Refusal(Code.NOT_FOUND, "There is no further page.")
    await shell.next_page()


async def save(shell: Shell, typed: str) -> None:
    first, _, rest = typed.partition(" ")
    if first.isdecimal():
        match, name = number(first, 1, MAX_MATCH, "a match"), rest.strip()
    elif shell.model.result:
        match, name = shell.model.result.match, typed
    else:
        raise Refusal(Code.NOT_FOUND, "Only a finished match can be saved. Type matches for yours.")
    place = Path(expanduser(name.strip("\"'"))) if name else None  # noqa: PTH111 (never raises)
    path = await shell.client.save_record(match, place)
    shell.console.show([styled(f"Saved. To see it again: mesos replay --step {quote(str(path))}")])


def _company(shell: Shell) -> list[str]:
    model = shell.model
    names = [*(model.lobby.members if model.lobby else ()), *(c.nickname for c in model.chat)]
    names += model.match.position.nicknames if model.match else ()
    return [n for n in dict.fromkeys(names) if n != model.nickname and not n.endswith(BOT_SUFFIX)]


def mute(shell: Shell, name: str) -> None:
    if not name or name.lower() == "all":
        shell.model.mute(None)
        shell.model.note("All chat is muted. Type unmute to hear it again.")
    else:
        if not (company := _company(shell)):
            raise Refusal(Code.NOT_FOUND, "No other person is at your table.")
        nickname = one_of(name, company)
        shell.model.mute(nickname)
        shell.model.note(f"{nickname} is muted.")


def unmute(shell: Shell, name: str) -> None:
    model = shell.model
    everyone = not name or name.lower() == "all" or model.all_muted
    if not (everyone or model.muted):
        raise Refusal(Code.NOT_FOUND, "Nobody is muted.")
    nickname = None if everyone else one_of(name, list(model.muted.values()))
    model.mute(nickname, muted=False)
    model.note(f"You hear {nickname or 'everyone'} again.")


def _switch(preference: str, on: str, off: str) -> Callable[[Shell, str], None]:
    def run(shell: Shell, typed: str) -> None:
        preferences = shell.client.preferences
        if typed:
            preferences.change(**{preference: one_of(typed, ["on", "off"]) == "on"})
        shell.model.note(on if getattr(preferences.current, preference) else off)

    return run


_bell = _switch("bell", "The bell is on: it rings when your turn comes.", "The bell is off.")
_planning = _switch(
    "confirm_picks",
    "Planning is on: a turn of several picks waits for ok.",
    "Planning is off: picks are sent at once.",
)


def help_(shell: Shell, topic: str) -> None:
    if not topic:
        shell.console.show(_overview(shell))
        return
    name = topic.lower()
    groups = [group for group in GROUPS if name in (group.lower(), "all")]
    commands = [command for command in shell.commands if command.group in groups]
    lines: list[Line] = []
    for command in commands or [shell.command(name)]:
        also = f" (also {listed(command.aliases)})" if command.aliases and not commands else ""
        lines.append([("command", command.usage), ("", f": {command.summary}{also}")])
    shell.console.show(lines)


def _overview(shell: Shell) -> list[Line]:
    lines = offers(
        ("C", "put your totem on tile C"),
        ("u1 l2", "take card 1 of the upper row and card 2 of the lower"),
        ("pass", "buy nothing, where the rules allow it"),
        ("ok", "send a plan of several picks; undo takes one back"),
        ("look u1", "what a card or tile would do for you"),
        ("rules", "how to play; key tells how to read the board"),
    )
    for group in GROUPS:
        names = " ".join(command.name for command in shell.commands if command.group == group)
        lines.append([("title", f"{group:9}"), ("command", names)])
    return [*lines, styled("Type help and a command, a group or all, to learn more.")]


def quit_(shell: Shell, _: str) -> None:
    shell.finished = True


def _on_off(shell: Shell) -> tuple[str, str]:
    return "on", "off"


COMMANDS = [
    Command(
        "say",
        "TEXT",
        "chat with your table",
        "Talk",
        lambda s, text: s.client.say(text),
        aliases=("chat",),
    ),
    Command("mute", "[PLAYER]", "stop hearing one player, or all", "Talk", mute, words=_company),
    Command("unmute", "[PLAYER]", "hear them again", "Talk", unmute, words=_company),
    Command(
        "who",
        "",
        "who is online, and where",
        "Talk",
        lambda s, _: _show_page(s, s.client.players),
        aliases=("players",),
    ),
    Command(
        "ranking",
        "[PLAYERS] [practice]",
        "the best scores",
        "Rankings",
        ranking,
        aliases=("rankings",),
        words=lambda _: ["practice"],
    ),
    Command(
        "ratings", "", "the skill ratings", "Rankings", lambda s, _: _show_page(s, s.client.ratings)
    ),
    Command(
        "matches",
        "",
        "your past matches",
        "Rankings",
        lambda s, _: _show_page(s, s.client.past_matches),
    ),
    Command("more", "", "the next page", "Rankings", more, aliases=("next",)),
    Command("save", "[MATCH] [FILE]", "save a finished match as a record", "Match", save),
    Command(
        "planning",
        "[on|off]",
        "whether several picks wait for ok",
        "Other",
        _planning,
        words=_on_off,
    ),
    Command(
        "bell", "[on|off]", "whether to ring when your turn comes", "Other", _bell, words=_on_off
    ),
    Command(
        "reconnect",
        "",
        "try the server again now",
        "Other",
        lambda s, _: s.client.reconnect(),
        aliases=("retry",),
    ),
    Command(
        "help",
        "[TOPIC]",
        "these commands",
        "Other",
        help_,
        aliases=("?", "h"),
        words=lambda shell: [command.name for command in shell.commands],
    ),
    Command(
        "quit",
        "",
        "leave the program; a seat in a match is kept",
        "Other",
        quit_,
        aliases=("exit", "q"),
    ),
]
