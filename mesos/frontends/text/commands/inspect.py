"""Commands that explain the game. None of them needs the server."""

from mesos.frontends.text.commands.actions import close_pages, unbound
from mesos.frontends.text.commands.arguments import one_of
from mesos.frontends.text.render.board import BOARD_KEY
from mesos.frontends.text.render.qr import BLOCKS, qr_rows
from mesos.frontends.text.render.symbols import can_show
from mesos.frontends.text.shell import Shell, command
from mesos.presentation.actions.model import Field
from mesos.presentation.message import Marked, msg
from mesos.presentation.problem import Problem
from mesos.presentation.prose import answers
from mesos.presentation.prose.blocks import title, to_type
from mesos.presentation.prose.labels import looks_like_move, move_labels, move_named, move_words
from mesos.presentation.words.answers import tidied
from mesos.presentation.words.game.forecasts import to_come_lines
from mesos.presentation.words.game.guide import GUIDE
from mesos.protocol.errors import Code
from mesos.rules import CARDS
from mesos.rules.cards import ERAS

_TOPICS = [topic.id for topic in GUIDE]


def _nicknames(shell: Shell) -> tuple[str, ...]:
    board = shell.presenter.board
    return board.position.nicknames if board else ()


def _sights(shell: Shell) -> list[str]:
    if (board := shell.presenter.board) is None:
        return []
    position = board.position
    return move_labels(board, [*position.upper, *position.lower, *position.setup.tiles])


def _seat(shell: Shell, name: str) -> int:
    board = shell.board
    if not name and board.seat is not None:
        return board.seat
    return board.position.nicknames.index(one_of(name, board.position.nicknames))


@command(
    "looking",
    msg("what it is, and what it would do for you"),
    "CARD|TILE|PLAYER",
    aliases=("preview", "card", "tile", "show"),
    words=_sights,
)
def look(shell: Shell, typed: str) -> None:
    typed, board = tidied(typed), shell.presenter.board
    words = move_words(typed)
    if not words:
        raise Problem(msg("Name a card (u1, Granary), a tile (C) or a player."), Code.MALFORMED)
    if board and all(map(looks_like_move, words)):
        moves = [move_named(board, word) for word in words]
        shell.say(*(block for move in moves for block in answers.about_move(board, move)))
    elif typed.lower() in CARDS:
        shell.say(answers.about_card(typed.lower()))
    elif any(name.casefold().startswith(typed.casefold()) for name in _nicknames(shell)):
        tribe.run(shell, typed)
    else:
        cards.run(shell, typed)


@command("looking", msg("the board, also after the match"))
async def board(shell: Shell, _: str) -> None:
    presenter = shell.presenter
    if presenter.screen_name != "replay":
        close_pages(shell)
    if shell.board and presenter.screen_name == "tables" and unbound(shell, "results"):
        await presenter.perform("results")
    if presenter.screen_name not in ("match", "replay"):
        await presenter.perform("board")
    shell.console.present()


@command("looking", msg("how to read the board"), aliases=("legend",))
def key(shell: Shell, _: str) -> None:
    shell.say(*BOARD_KEY)


@command("looking", msg("a tribe in full"), "[PLAYER]", words=_nicknames)
def tribe(shell: Shell, name: str) -> None:
    shell.say(*answers.about_tribe(shell.board.players[_seat(shell, name)]))


@command("looking", msg("what each event would do to each tribe"), aliases=("events",))
def forecast(shell: Shell, _: str) -> None:
    shell.say(*answers.about_events(shell.board))


@command("looking", msg("the score sheet, as if the game ended now"), aliases=("scores",))
def score(shell: Shell, _: str) -> None:
    shell.say(shell.board.sheet)


@command(
    "looking",
    msg("every change of food and prestige, with its cause"),
    "[PLAYER]",
    words=_nicknames,
)
def ledger(shell: Shell, name: str) -> None:
    shell.say(shell.board.ledger(_seat(shell, name)))


@command("looking", msg("the scores after each round"))
def rounds(shell: Shell, _: str) -> None:
    shell.say(shell.board.rounds)


@command("looking", msg("the cards that have not been drawn yet"), "[ERA]", aliases=("deck",))
def coming(shell: Shell, era: str) -> None:
    board, eras = shell.board, range(ERAS[0], ERAS[-1] + 1)
    asked = Field("era", msg("Era"), numbers=eras).accept(tidied(era) or str(board.position.era))
    heading, *lines = to_come_lines(board.planned, int(asked), board.seat)
    shell.say(title(heading), *lines)


@command("looking", msg("the whole match so far"), aliases=("history",))
def log(shell: Shell, _: str) -> None:
    shell.say(*shell.board.log, from_end=True)


@command("talk", msg("what has been said at this table"), "[TEXT]")
async def chat(shell: Shell, text: str) -> None:
    if text:
        await shell.presenter.perform("say", text)
        return
    said = [msg("<{player}> {text}", player=c.player, text=c.text) for c in shell.presenter.chat]
    shell.say(*said or [msg("Nobody has spoken here yet. To chat: say TEXT.")], from_end=True)


@command("talk", msg("who is watching this match"))
def watchers(shell: Shell, _: str) -> None:
    view = shell.presenter.match_view
    shell.say(view.watchers if view and view.watchers else msg("Nobody is watching."))


@command("tables", msg("the invitation, as a QR code"), aliases=("invite",))
def qr(shell: Shell, _: str) -> None:
    invitation = getattr(shell.presenter.screen, "invitation", None)
    if invitation is None and shell.presenter.solo:
        raise Problem(msg("This game is private. To invite friends, run mesos serve --public."))
    if invitation is None:
        raise Problem(msg("There is no invitation here. Type create to open a table."))
    if not invitation.url:
        shell.say(*invitation.lines)
    elif can_show(BLOCKS, shell.console.encoding):
        shell.say(*(Marked(row, "qr") for row in qr_rows(invitation.qr)), to_type(invitation.url))
    else:
        shell.say(msg("This terminal cannot draw a QR code. Send the link:"), invitation.url)


@command(
    "other",
    msg("how to play, and how to play well"),
    "[TOPIC]",
    aliases=("guide",),
    words=lambda shell: _TOPICS,
)
def rules(shell: Shell, typed: str) -> None:
    wanted = tidied(typed).lower()
    topics = [topic for topic in GUIDE if wanted in shell.writer.text(topic.title).lower()]
    shell.say(*answers.about_topics(topics or [GUIDE[_TOPICS.index(one_of(wanted, _TOPICS))]]))


@command("other", msg("every character, event and building"), "[NAME]", aliases=("glossary",))
def cards(shell: Shell, typed: str) -> None:
    shell.say(*answers.about_cards(tidied(typed).lower(), shell.writer.text))
