"""Actions as the commands that a player would type."""

from collections.abc import Iterable

from mesos.frontends.text.render.lines import HANG, Line, cells, fit
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.actions.model import Action, Field
from mesos.presentation.message import Argument, msg

MOST_OPTIONS_SHOWN = 4


def field_usage(field: Field) -> str:
    """What may be typed for a field: "easy|normal|hard", "2-5" or "CODE"."""
    values = [option.value for option in field.options]
    if field.numbers:
        words = [value for value in values if not value.isdecimal()]
        return "|".join([f"{field.numbers[0]}-{field.numbers[-1]}", *words])
    return "|".join(values) if 0 < len(values) <= MOST_OPTIONS_SHOWN else field.name.upper()


def usage(action: Action) -> str:
    if action.argument:
        return f"{action.id} {action.argument}"
    if not action.fields:
        return action.id
    first, *others = action.fields
    return f"{action.id} {field_usage(first)}{' …' if others else ''}"


def open_actions(actions: Iterable[Action], or_primary: bool = False) -> list[Action]:
    """Those that can be done now, one of each kind: that with no argument, or else the first."""
    kinds: dict[str, Action] = {}
    for action in actions:
        if action.shown and (not action.closed or (or_primary and action.style == "primary")):
            first = kinds.setdefault(action.id, action)
            if first.argument and not action.argument:
                kinds[action.id] = action
    return list(kinds.values())


def explained(writer: Writer, commands: Iterable[tuple[str, Argument]]) -> list[Line]:
    """Commands, each with what it does."""
    rows = list(commands)
    size = max((cells(command) for command, _ in rows), default=0)
    return [
        [("command", f"  {fit(command, size)}  "), HANG, *writer.line(text)]
        for command, text in rows
    ]


def offers(writer: Writer, actions: Iterable[Action]) -> list[Line]:
    """A line for each main action, and one for all the others."""
    usable = open_actions(actions, or_primary=True)
    main = [action for action in usable if action.group in ("main", "row")]
    others = [action.id for action in usable if action not in main]
    return [
        *explained(writer, [(usage(action), meaning(action)) for action in main]),
        [("", "  "), *_named(writer, msg("Also:"), [*others, "help"])],
    ]


def meaning(action: Action) -> Argument:
    return with_note(action.label, action.closed or action.help)


def with_note(label: Argument, note: Argument | None) -> Argument:
    return msg("{label}. {note}", label=label, note=note) if note else label


def _named(writer: Writer, title: Argument, commands: Iterable[str]) -> Line:
    return [*writer.line(title), ("command", f" {', '.join(commands)}")]


def next_line(writer: Writer, actions: Iterable[Action]) -> Line:
    """The commands by name alone, the likeliest first."""
    ordered = sorted(open_actions(actions), key=lambda action: action.style != "primary")
    return _named(writer, msg("Next:"), [f"{a.id} {a.argument}".strip() for a in ordered])


def in_one_line(writer: Writer, actions: Iterable[Action]) -> Line:
    """Each command with its label, where there is room for no more."""
    line: Line = []
    for action in open_actions(actions):
        offer = msg("Type {command}: {label}.", command=usage(action), label=action.label)
        line += [("command", f"{' ' if line else ''}{writer.text(offer)}")]
    return line
