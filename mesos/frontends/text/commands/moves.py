"""Commands that play a match."""

from mesos.frontends.text.render.labels import move_labels, move_named, move_words
from mesos.frontends.text.render.lines import paragraphs, styled
from mesos.frontends.text.shell import Command, Shell, one_of
from mesos.presentation.translator import Translator
from mesos.presentation.words.cards import move_label
from mesos.presentation.words.game.hints import hint_lines
from mesos.presentation.words.scores import review_lines
from mesos.protocol.errors import Code, Refusal
from mesos.rules import PASS


async def _my_turn(shell: Shell) -> None:
    """In a script, wait until the player can move or it is plain that they never will."""
    model = shell.model

    def ready() -> bool:
        if model.place == "playing" and model.match:
            return model.match.my_turn and not model.match.paused and model.link.status == "online"
        return model.place != "lobby"

    await shell.console.until(ready)


async def take(shell: Shell, typed: str) -> None:
    words = move_words(typed)
    confirmed = words[-1:] == ["ok"]
    words = words[: len(words) - confirmed]
    if not words:
        raise Refusal(Code.MALFORMED, "Name a tile, such as C, or cards, such as u1 l2.")
    await _my_turn(shell)
    turn = shell.client.turn
    match = turn.at_turn()
    moves = [move_named(match, word) for word in words]
    for word, move in zip(words, moves, strict=True):
        if moves.count(move) > 1 or (match.plan and move in match.plan.moves):
            raise Refusal(Code.ILLEGAL_MOVE, f"You have already chosen {word}.")
    if confirmed:
        turn.stage(*moves)
        await turn.confirm()
    else:
        await turn.choose(*moves)


async def take_any(shell: Shell, how_long: str) -> None:
    if how_long:
        one_of(how_long, ["all"])
        if not shell.console.scripted:
            raise Refusal(Code.NOT_ALLOWED, "Only a script can play all its turns at once.")
    await _my_turn(shell)
    await _play_first_moves(shell)
    while how_long:
        await _my_turn(shell)
        if shell.model.place != "playing" or not shell.match.legal:
            break
        await _play_first_moves(shell)


async def _play_first_moves(shell: Shell) -> None:
    turn = shell.client.turn
    match = turn.at_turn()
    while match.legal:
        turn.stage(match.legal[0])
    await turn.confirm()


async def list_moves(shell: Shell, _: str) -> None:
    await _my_turn(shell)
    match = shell.client.turn.at_turn()
    lines = [
        [("command", f"{label:5}"), ("", "" if move == PASS else move_label(move))]
        for move, label in zip(match.legal, move_labels(match, match.legal), strict=True)
    ]
    shell.console.show(lines or [styled("Your plan is complete: type ok.")])


async def hint(shell: Shell, _: str) -> None:
    await _my_turn(shell)
    advice = await shell.client.practice.hint()
    [label] = move_labels(shell.match, [advice.move])
    reason = " ".join(map(Translator().text, hint_lines(advice)))
    shell.console.show([[("", "Hint: "), ("command", label), ("", f" — {reason}")]])


async def review(shell: Shell, _: str) -> None:
    if shell.client.practice.can_review:
        shell.console.show([styled("Going through your choices…")])
    lines = review_lines(await shell.client.practice.review())
    shell.console.show([styled("Your costliest choices", "title"), *paragraphs(lines)])


async def resign(shell: Shell, answer: str) -> None:
    if shell.model.place == "playing" and answer.lower() != "yes":
        warning = "You would place last, for good. Type resign yes if you mean it."
        shell.console.show([styled(f"{warning} To come back later, type quit.")])
    else:
        await shell.client.resign()
        shell.model.note("You have resigned.")


async def hurry(shell: Shell, _: str) -> None:
    if shell.model.match and shell.model.match.my_turn:
        raise Refusal(Code.NOT_ALLOWED, "The table is waiting for you.")
    await shell.client.start_clock()


async def wait(shell: Shell, what: str) -> None:
    model = shell.model
    if not shell.console.scripted:
        raise Refusal(Code.NOT_ALLOWED, "Only a script has any need to wait.")
    conditions = {
        "full": lambda: not model.lobby or len(model.lobby.members) >= model.lobby.settings.players,
        "start": lambda: model.place != "lobby",
        "end": lambda: model.place in ("tables", "outside"),
    }
    awaited = one_of(what or "turn", ["turn", *conditions])
    await (_my_turn(shell) if awaited == "turn" else shell.console.until(conditions[awaited]))


def _legal(shell: Shell) -> list[str]:
    match = shell.model.match
    return move_labels(match, match.legal) if match else []


COMMANDS = [
    Command(
        "take",
        "MOVE... [ok]",
        "a tile (C), cards (u1 l2) or pass; the word take is optional",
        "Moves",
        take,
        aliases=("pick", "place", "buy", "tile"),
        words=_legal,
    ),
    Command(
        "ok",
        "",
        "send the picks that you have planned",
        "Moves",
        lambda s, _: s.client.turn.confirm(),
        aliases=("confirm", "yes"),
    ),
    Command(
        "undo", "", "take back the last planned pick", "Moves", lambda s, _: s.client.turn.undo()
    ),
    Command("cancel", "", "drop the whole plan", "Moves", lambda s, _: s.client.turn.abandon()),
    Command("moves", "", "list what you can choose now", "Moves", list_moves, aliases=("legal",)),
    Command("hint", "", "a good move and why, in a practice match", "Moves", hint),
    Command("any", "[all]", "the first legal moves, for this turn or all", "Moves", take_any),
    Command("review", "", "your costliest choices, after a practice match", "Match", review),
    Command("resign", "[yes]", "give up your seat and place last", "Match", resign),
    Command(
        "abandon",
        "",
        "end a paused match with no result",
        "Match",
        lambda s, _: s.client.abandon_match(),
    ),
    Command(
        "hurry", "", "put a clock on a player who has been idle for five minutes", "Match", hurry
    ),
    Command(
        "wait", "[turn|full|start|end]", "in a script, hold back the next command", "Other", wait
    ),
]
