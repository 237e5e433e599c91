"""Actions as the commands that a player would type."""

from collections.abc import Callable, Iterable, Sequence

from mesos.presentation.actions.model import Action, Field
from mesos.presentation.message import Argument, msg
from mesos.presentation.prose.blocks import Block, Item, Terms, spaced, to_type

MOST_OPTIONS_SHOWN = 4


def field_usage(field: Field) -> str:
    """What may be typed for a field: "easy|normal|hard", "2-5" or "CODE"."""
    values = [option.value for option in field.options]
    if field.numbers:
        words = [value for value in values if not value.isdecimal()]
        return "|".join([f"{field.numbers[0]}-{field.numbers[-1]}", *words])
    return "|".join(values) if 0 < len(values) <= MOST_OPTIONS_SHOWN else field.name.upper()


def fields_usage(fields: Sequence[Field]) -> str:
    """What may be typed for the first, and a sign if there are more."""
    return field_usage(fields[0]) + (" …" if fields[1:] else "") if fields else ""


def usage(action: Action) -> str:
    return f"{action.id} {action.argument or fields_usage(action.fields)}".strip()


def explained_fields(fields: Sequence[Field]) -> Terms:
    def typed(field: Field) -> str:
        """A text needs no name before it in a command that begins with one."""
        unnamed = field.is_text and fields[0].is_text
        return field_usage(field) if unnamed else f"{field.name} {field_usage(field)}"

    return Terms([(typed(field), _with_note(field.label, field.note)) for field in fields])


def open_actions(actions: Iterable[Action], or_primary: bool = False) -> list[Action]:
    """Those that can be done now, one of each kind: that with no argument, or else the first."""
    kinds: dict[str, Action] = {}
    for action in actions:
        if action.shown and (not action.closed or (or_primary and action.style == "primary")):
            first = kinds.setdefault(action.id, action)
            if first.argument and not action.argument:
                kinds[action.id] = action
    return list(kinds.values())


def explained(actions: Iterable[Action]) -> Terms:
    """Each command with what it does, or a setting with its value."""

    def meaning(action: Action) -> Argument:
        if action.instant:
            return action.fields[0].statement
        return _with_note(action.label, action.closed or action.help)

    return Terms([(usage(action), meaning(action)) for action in actions])


def _with_note(label: Argument, note: Argument | None) -> Argument:
    return msg("{label}. {note}", label=label, note=note) if note else label


def offers(actions: Iterable[Action]) -> list[Block]:
    """A line for each main action, and one for all the others."""
    usable = open_actions(actions, or_primary=True)
    main = [action for action in usable if action.group in ("main", "row")]
    others = [action.id for action in usable if action not in main]
    return [explained(main), Item(spaced(msg("Also:"), to_type(", ".join([*others, "help"]))))]


def next_line(actions: Iterable[Action]) -> Argument:
    """The commands by name alone, the likeliest first."""
    ordered = sorted(open_actions(actions), key=lambda action: action.style != "primary")
    commands = [f"{action.id} {action.argument}".strip() for action in ordered]
    return spaced(msg("Next:"), to_type(", ".join(commands)))


def in_sentences(actions: Iterable[Action]) -> list[Argument]:
    """Each command with its label, where there is room for no more."""
    return [
        to_type(msg("Type {command}: {label}.", command=usage(action), label=action.label))
        for action in open_actions(actions)
    ]


def labelled_as(word: str, actions: Iterable[Action], text: Callable[[Argument], str]) -> list[str]:
    """The ids of the actions whose labels start with a word of the player's language."""
    found = (each.id for each in actions if text(each.label).lower().split()[:1] == [word])
    return list(dict.fromkeys(found))
