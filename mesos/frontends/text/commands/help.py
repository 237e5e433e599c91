"""The commands that are about the program itself: help and quit."""

from mesos.frontends.text.commands.actions import fields_of, unbound
from mesos.frontends.text.commands.arguments import is_text
from mesos.frontends.text.render.lines import HANG, Line, cells, fit
from mesos.frontends.text.render.offers import (
    explained,
    field_usage,
    meaning,
    open_actions,
    usage,
    with_note,
)
from mesos.frontends.text.shell import Command, Shell, tidied
from mesos.presentation.actions.model import Field
from mesos.presentation.message import Listed, msg

GROUPS = {
    "moves": msg("Moves"),
    "looking": msg("Looking"),
    "match": msg("Match"),
    "tables": msg("Tables"),
    "talk": msg("Talk"),
    "rankings": msg("Rankings"),
    "replay": msg("Replay"),
    "settings": msg("Settings"),
    "other": msg("Other"),
}

_FIRST_STEPS = (
    ("C", msg("put your totem on tile C")),
    ("u1 l2", msg("take card 1 of the upper row and card 2 of the lower")),
    ("ok", msg("send a plan of several picks; undo takes one back")),
    ("look u1", msg("what a card or tile would do for you")),
    ("rules", msg("how to play; key tells how to read the board")),
)


def help_(shell: Shell, typed: str) -> None:
    topic, writer = tidied(typed).lower(), shell.writer
    if not topic:
        shell.console.show(_overview(shell))
        return
    groups = [id for id, name in GROUPS.items() if topic in (id, "all", writer.text(name).lower())]
    listed = [_summary(shell, command) for command in shell.commands if command.group in groups]
    is_command = any(command.name == topic for command in shell.commands)
    named = _in_full(shell, shell.command(topic)) if is_command or not groups else []
    shell.console.show(named + [line for line in listed if line not in named])


def _fields(shell: Shell, command: Command) -> tuple[Field, ...]:
    """Those of a command's action, where it is on offer."""
    action = unbound(shell, command.name) if command.arguments is None else None
    return fields_of(action) if action else ()


def _summary(shell: Shell, command: Command) -> Line:
    fields, arguments = _fields(shell, command), command.arguments or ""
    if fields:
        arguments = field_usage(fields[0]) + (" …" if fields[1:] else "")
    typed = f"{command.name} {arguments}".strip()
    return [("command", typed), ("", ": "), *shell.writer.line(command.summary)]


def _in_full(shell: Shell, command: Command) -> list[Line]:
    fields, writer = _fields(shell, command), shell.writer
    lines = [_summary(shell, command)]
    if fields[1:]:
        lines += explained(
            writer,
            [(_usage(field, fields), with_note(field.label, field.note)) for field in fields],
        )
    if command.aliases:
        lines.append(
            writer.line(msg("Also typed as {words}.", words=Listed(command.aliases, "or")))
        )
    return lines


def _usage(field: Field, fields: tuple[Field, ...]) -> str:
    """A text needs no name before it in a command that begins with one."""
    unnamed = is_text(field) and is_text(fields[0])
    return field_usage(field) if unnamed else f"{field.name} {field_usage(field)}"


def _overview(shell: Shell) -> list[Line]:
    writer = shell.writer
    view = shell.presenter.screen
    lines = explained(writer, _FIRST_STEPS) if view.name == "match" else []
    if view.name in ("result", "replay"):  # These have room only to name their commands.
        main = [action for action in open_actions(view.actions) if action.group == "main"]
        lines = explained(writer, [(usage(action), meaning(action)) for action in main])
    size = 1 + max(cells(writer.text(name)) for name in GROUPS.values())
    # Of the actions, only those that mean something here.
    here = {action.id for action in shell.presenter.offered()}
    commands = [each for each in shell.commands if each.arguments is not None or each.name in here]
    for group, name in GROUPS.items():
        if words := " ".join(command.name for command in commands if command.group == group):
            lines.append([("title", fit(writer.text(name), size)), HANG, ("command", words)])
    return [*lines, writer.line(msg("Type help and a command, a group or all, to learn more."))]


def quit_(shell: Shell, _: str) -> None:
    shell.finished = True


COMMANDS = [
    Command(
        "help",
        msg("these commands"),
        "other",
        help_,
        "[TOPIC]",
        aliases=("?", "h"),
        words=lambda shell: [command.name for command in shell.commands],
    ),
    Command(
        "quit", msg("leave the program; your seats are kept"), "other", quit_, aliases=("exit", "q")
    ),
]
