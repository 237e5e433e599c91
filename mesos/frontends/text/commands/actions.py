"""A command for each of the presentation layer's actions. Its id is the command's word."""

from collections.abc import Mapping
from functools import partial

from mesos.frontends.text.commands.arguments import field_values, field_words, one_of
from mesos.frontends.text.shell import Command, Run, Shell, takes_nothing
from mesos.presentation.actions.model import Action, ActionType, Field
from mesos.presentation.message import msg
from mesos.presentation.prose.blocks import aside
from mesos.presentation.prose.screens import own_seats, review_blocks
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.words.answers import YES, tidied
from mesos.protocol.errors import Refusal

_ALIASES = {
    "confirm": ("ok",),
    "create": ("new",),
    "kick": ("remove",),
    "leave": ("unwatch",),
    "ranking": ("rankings",),
    "rematch": ("again",),
    "results": ("result",),
    "tables": ("list", "lobbies"),
    "watch": ("spectate",),
    "who": ("players",),
}
_SHOW_A_SCREEN = ("tables", "leave", "results")


def command_for(kind: ActionType) -> Command:
    run = _WITH_MORE.get(kind.id) or partial(perform, id=kind.id)
    aliases, words = _ALIASES.get(kind.id, ()), partial(_completions, kind.id)
    return Command(kind.id, kind.topic, kind.summary, None, run, aliases, words)


def fields_of(action: Action) -> tuple[Field, ...]:
    return (*action.fields, *action.typed_fields)


def unbound(shell: Shell, id: str) -> Action | None:
    """The action that a command with no argument names, if there is one now."""
    try:
        return shell.presenter.find(id)
    except Refusal:
        return None


def _completions(id: str, shell: Shell) -> list[str]:
    rows = [each.argument for each in shell.presenter.offered() if each.id == id and each.argument]
    action = unbound(shell, id)
    return rows + (field_words(fields_of(action)) if action else [])


async def perform(shell: Shell, typed: str, id: str) -> None:
    """Ask the action's question if it has one, unless the line ends in yes."""
    presenter, words = shell.presenter, tidied(typed).split()
    questioned = any(each.id == id and each.question for each in presenter.offered())
    agreed = questioned and bool(words) and words[-1].lower() in YES
    argument, values = _request(shell, id, " ".join(words[:-1]) if agreed else typed)
    action = presenter.find(id, argument)
    # A script has nobody to ask. Only resigning is grave enough to need its yes anyway.
    asked = not shell.console.scripted or id == "resign"
    if action.question and asked and not (agreed or action.closed):
        shell.if_agreed = partial(_perform, shell, id, argument, values)
        command = " ".join([id, *words, "yes"])
        shell.say(action.question, msg("Type {command}, or just yes.", command=command))
        return
    await _perform(shell, id, argument, values)


def _request(shell: Shell, id: str, typed: str) -> tuple[str, dict[str, str]]:
    """The argument and the values that some words stand for."""
    presenter, wanted = shell.presenter, tidied(typed).casefold()
    rows = [each for each in presenter.offered() if each.id == id and each.argument]
    named = [each.argument for each in rows if each.argument.casefold() == wanted]
    if named or not typed:
        return "".join(named[:1]), {}
    if rows and unbound(shell, id) is None:
        return tidied(typed), {}
    action = presenter.find(id)
    fields = fields_of(action)
    if not fields:
        raise takes_nothing(id)
    values = field_values(fields, typed)
    if len(fields) == 1 and not (fields[0].is_text or action.closed):
        return fields[0].accept(values[fields[0].name]), {}  # It may name a row, with a question.
    return "", values


async def _perform(shell: Shell, id: str, argument: str, values: Mapping[str, str]) -> None:
    presenter = shell.presenter
    kind = presenter.action_types_by_id[id]
    if kind.topic != "talk" and presenter.screen_name not in kind.screens:
        close_pages(shell)
    on_page = presenter.page is not None
    await presenter.perform(id, argument, values)
    after = unbound(shell, id)
    if after and after.instant and kind.topic == "settings":
        presenter.note(after.fields[0].statement)
    elif id in _SHOW_A_SCREEN or (kind.topic != "talk" and (on_page or presenter.page)):
        shell.console.present()


def close_pages(shell: Shell) -> None:
    while shell.presenter.page:
        shell.presenter.close_page()


async def _seats(shell: Shell, typed: str) -> None:
    await perform(shell, typed, "seats")
    view = shell.presenter.tables_view
    if not view.seats:
        shell.say(msg("You have no seat at any table."))
        return
    advice = msg("Type open and a code, or next for the one that has waited longest for you.")
    shell.say(own_seats(view), aside(advice))


async def _review(shell: Shell, typed: str) -> None:
    """The chances of winning as a table, and on a result the key moments."""
    presenter = shell.presenter
    if shell.console.plain and (typed or presenter.find("review").shown):
        shell.say(msg("The coach is going over the game…"))
    await perform(shell, typed, "review")
    if isinstance(view := presenter.screen, ReplayView):
        shell.say(*[view.chart.listing] if view.chart else [])
    elif presenter.review and presenter.result_view:
        shell.say(*review_blocks(presenter.result_view))


async def _save(shell: Shell, typed: str) -> None:
    """The match's number may be left out. A file goes to the current folder unless told."""
    first, *_ = [*typed.split(), ""]
    match = first if first.isdecimal() else ""
    path = typed.removeprefix(match).strip() or "."
    await shell.presenter.perform("save", values={"match": match, "path": path})


async def _round(shell: Shell, typed: str) -> None:
    """With a number, it goes to the start of that round."""
    view = shell.presenter.screen
    if not (typed and isinstance(view, ReplayView)):
        await perform(shell, "", "round")
        return
    steps = view.cursor.steps
    starts = {str(steps[move].position.round): move for move in view.cursor.round_starts}
    await perform(shell, str(starts[one_of(typed, list(starts))]), "go-to")


_WITH_MORE: dict[str, Run] = {
    "round": _round,
    "seats": _seats,
    "review": _review,
    "save": _save,
}
"""The actions whose commands have something to add."""
