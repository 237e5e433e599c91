"""The commands that are about the program itself: help and quit."""

from mesos.frontends.text.commands.actions import fields_of, unbound
from mesos.frontends.text.shell import Command, Shell, command
from mesos.presentation.actions.model import Field
from mesos.presentation.message import Argument, Listed, msg
from mesos.presentation.prose.blocks import Block, Terms, labelled, title, to_type
from mesos.presentation.prose.offers import explained, explained_fields, fields_usage, open_actions
from mesos.presentation.words.answers import tidied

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

_FIRST_STEPS: list[tuple[Argument, Argument]] = [
    ("C", msg("put your totem on tile C")),
    ("u1 l2", msg("take card 1 of the upper row and card 2 of the lower")),
    ("ok", msg("send a plan of several picks; undo takes one back")),
    ("look u1", msg("what a card or tile would do for you")),
    ("rules", msg("how to play; key tells how to read the board")),
]


@command(
    "other",
    msg("these commands"),
    "[TOPIC]",
    aliases=("?", "h"),
    words=lambda shell: [each.name for each in shell.commands],
)
def help_(shell: Shell, typed: str) -> None:
    topic, text = tidied(typed).lower(), shell.writer.text
    if not topic:
        shell.say(*_overview(shell))
        return
    groups = [id for id, name in GROUPS.items() if topic in (id, "all", text(name).lower())]
    listed = [_summary(shell, each) for each in shell.commands if each.group in groups]
    is_command = any(each.name == topic for each in shell.commands)
    named = _in_full(shell, shell.command(topic)) if is_command or not groups else []
    shell.say(*named, *(line for line in listed if line not in named))


def _fields(shell: Shell, command: Command) -> tuple[Field, ...]:
    """Those of a command's action, where it is on offer."""
    action = unbound(shell, command.name) if command.arguments is None else None
    return fields_of(action) if action else ()


def _summary(shell: Shell, command: Command) -> Argument:
    arguments = command.arguments or fields_usage(_fields(shell, command))
    return labelled(to_type(f"{command.name} {arguments}".strip()), command.summary)


def _in_full(shell: Shell, command: Command) -> list[Block]:
    fields = _fields(shell, command)
    blocks: list[Block] = [_summary(shell, command)]
    if fields[1:]:
        blocks.append(explained_fields(fields))
    if command.aliases:
        blocks.append(msg("Also typed as {words}.", words=Listed(command.aliases, "or")))
    return blocks


def _overview(shell: Shell) -> list[Block]:
    view = shell.presenter.screen
    first = Terms(_FIRST_STEPS if view.name == "match" else [])
    if view.name in ("result", "replay"):  # These have room only to name their commands.
        first = explained(each for each in open_actions(view.actions) if each.group == "main")
    # Of the actions, only those that mean something here.
    here = {action.id for action in shell.presenter.offered()}
    commands = [each for each in shell.commands if each.arguments is not None or each.name in here]
    groups = Terms([])
    for group, name in GROUPS.items():
        if words := " ".join(each.name for each in commands if each.group == group):
            groups.rows.append((title(name), to_type(words)))
    return [first, groups, msg("Type help and a command, a group or all, to learn more.")]


@command("other", msg("leave the program; your seats are kept"), aliases=("exit", "q"))
def quit_(shell: Shell, _: str) -> None:
    shell.finished = True
