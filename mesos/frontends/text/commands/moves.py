"""Commands that play a match."""

from mesos.frontends.text.commands.actions import close_pages
from mesos.frontends.text.commands.arguments import one_of
from mesos.frontends.text.shell import Shell, command
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.prose.blocks import Terms
from mesos.presentation.prose.labels import move_words, moves_named
from mesos.presentation.words.answers import tidied
from mesos.presentation.words.game.cards import move_label, tile_text
from mesos.protocol.errors import Code
from mesos.rules import TILES


async def _my_turn(shell: Shell) -> None:
    """In a script, wait until the player can move or it is plain that they never will."""
    model = shell.model

    def ready() -> bool:
        if model.place == "playing" and model.match:
            return model.match.my_turn and not model.match.paused and model.link.status == "online"
        return model.place != "lobby"

    await shell.console.until(ready)


def _moves_named(shell: Shell, words: list[str]) -> list[str]:
    """Raises `Refusal` unless it is the player's turn, and each word is a tile or a card."""
    shell.presenter.client.turn.at_turn()
    if shell.presenter.screen_name == "replay":
        raise Problem(msg("A replay is open. Type back to return to your match."))
    close_pages(shell)
    return moves_named(shell.board, words, shell.writer.text)


@command(
    "moves",
    msg("a tile (C), cards (u1 l2) or pass; the word take is optional"),
    "MOVE... [ok]",
    aliases=("pick", "place", "buy"),
    words=Shell.legal_labels,
)
async def take(shell: Shell, typed: str) -> None:
    words = move_words(tidied(typed))
    confirmed = words[-1:] == ["ok"]
    words = words[:-1] if confirmed else words
    if not words:
        raise Problem(msg("Name a tile, such as C, or cards, such as u1 l2."), Code.MALFORMED)
    await _my_turn(shell)
    moves = _moves_named(shell, words)
    for word, move in zip(words, moves, strict=True):
        if moves.count(move) > 1 or move in shell.board.staged:
            raise Problem(msg("You have already chosen {label}.", label=word), Code.ILLEGAL_MOVE)
    if confirmed:
        shell.presenter.client.turn.stage(*moves)
        await shell.presenter.perform("confirm")
    else:
        await shell.presenter.perform("take", " ".join(moves))


@command(
    "moves",
    msg("plan a tile or a card without sending it, or put it back"),
    "MOVE",
    words=Shell.legal_labels,
)
async def select(shell: Shell, typed: str) -> None:
    await _my_turn(shell)
    for move in _moves_named(shell, move_words(tidied(typed)) or [""]):
        await shell.presenter.perform("select", move)


@command("moves", msg("list what you can choose now"), aliases=("legal",))
async def moves_(shell: Shell, _: str) -> None:
    await _my_turn(shell)
    legal = shell.presenter.client.turn.at_turn().legal
    if not legal:
        shell.say(msg("Your plan is complete: type ok."))
        return
    names = [tile_text(move) if move in TILES else move_label(move) for move in legal]
    shell.say(Terms(list(zip(shell.legal_labels(), names, strict=True))))


@command("moves", msg("a good move and why, where hints are on"))
async def hint(shell: Shell, _: str) -> None:
    await _my_turn(shell)
    shell.presenter.find("hint")  # A page stays open if there is no match to give a hint in.
    close_pages(shell)
    shell.presenter.show_hint(shell.presenter.hint)  # One that was given before is told again.
    await shell.presenter.perform("hint")


@command("other", msg("the first legal moves, for this turn or, in a script, for all"), "[all]")
async def any_(shell: Shell, how_long: str) -> None:
    if how_long and one_of(how_long, ["all"]) and not shell.console.scripted:
        raise Problem(msg("Only a script can play all its turns at once."))
    turn = shell.presenter.client.turn
    await _my_turn(shell)
    while True:
        match = turn.at_turn()
        while match.legal:
            turn.stage(match.legal[0])
        await shell.presenter.perform("confirm")
        if how_long:
            await _my_turn(shell)
        if not (how_long and shell.model.place == "playing" and shell.legal_labels()):
            return


@command("other", msg("in a script, hold back the next command"), "[turn|full|start|end]")
async def wait(shell: Shell, what: str) -> None:
    model = shell.model
    if not shell.console.scripted:
        raise Problem(msg("Only a script has any need to wait."))
    conditions = {
        "full": lambda: not model.lobby or len(model.lobby.members) >= model.lobby.settings.players,
        "start": lambda: model.place != "lobby",
        "end": lambda: model.place in ("tables", "outside"),
    }
    awaited = one_of(what or "turn", ["turn", *conditions])
    await (_my_turn(shell) if awaited == "turn" else shell.console.until(conditions[awaited]))
