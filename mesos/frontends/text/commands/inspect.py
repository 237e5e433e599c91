"""Commands that explain the game. None of them needs the server."""

from mesos.frontends.text.commands.actions import close_pages, unbound
from mesos.frontends.text.commands.arguments import one_of
from mesos.frontends.text.render.labels import card_labels, looks_like_move, move_named, move_words
from mesos.frontends.text.render.lines import BLANK, Line, styled
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.previews import card_line, described, preview
from mesos.frontends.text.render.qr import BLOCKS, qr_lines
from mesos.frontends.text.render.spoken import totals_text
from mesos.frontends.text.render.symbols import can_show
from mesos.frontends.text.render.table import table
from mesos.frontends.text.shell import Command, Shell, tidied
from mesos.presentation.actions.model import Field
from mesos.presentation.listing import Listing
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.game.cards import food, glossary, kind_count, tribe_summary
from mesos.presentation.words.game.forecasts import forecast_lines, to_come_events, to_come_lines
from mesos.presentation.words.game.guide import GUIDE
from mesos.protocol.errors import Code
from mesos.rules import CARDS
from mesos.rules.cards import ERAS
from mesos.rules.names import card_name

BOARD_KEY = (
    msg("f is food and pp is prestige. Highlighted labels are what you can choose now."),
    msg("A builder shows what it takes off the price of each building, then its prestige."),
    msg("An inventor shows its invention: inventors score most when theirs all differ."),
    msg("A building shows its price for you, then its prestige and its effect."),
    msg("An event shows what it would do to you as things stand: ±0 is nothing."),
    msg("On a tile, each ↑ is a pick from the upper row and each ↓ one from the lower."),
    msg("Order is the turn order, with the food that each slot gives or costs."),
    msg(
        "Tribes: Score is the prestige if the game ended now. Then come hunters, builders (with "
        "their discount), gatherers, artists, inventors × different inventions, shamans with their "
        "stars, buildings, and the food that a Sustenance would cost."
    ),
)


def look(shell: Shell, typed: str) -> None:
    typed, writer, board = tidied(typed), shell.writer, shell.find_board()
    words = move_words(typed)
    if not words:
        raise Problem(msg("Name a card (u1, Granary), a tile (C) or a player."), Code.MALFORMED)
    if board and all(map(looks_like_move, words)):
        moves = [move_named(board, word) for word in words]
        shell.console.show([line for move in moves for line in preview(writer, board, move)])
    elif typed.lower() in CARDS:
        shell.console.show([card_line(writer, typed.lower())])
    elif any(name.casefold().startswith(typed.casefold()) for name in _nicknames(shell)):
        tribe(shell, typed)
    else:
        cards(shell, typed)


def cards(shell: Shell, typed: str) -> None:
    """A card is found by its name in the player's language, or in English."""
    wanted, writer = tidied(typed).lower(), shell.writer
    lines = [
        described(writer, entry.card, entry.name, entry.facts, entry.text)
        for entry in glossary()
        if wanted in writer.text(entry.name).lower()
        or wanted in card_name(entry.card).lower()
        or entry.section.startswith(wanted)
        or writer.text(entry.section_name).lower().startswith(wanted)
    ]
    if not lines:
        text = msg("Nothing is called “{name}”. Type cards to see all.", name=wanted[:30])
        raise Problem(text, Code.NOT_FOUND)
    shell.console.show(lines)


def rules(shell: Shell, typed: str) -> None:
    writer, wanted = shell.writer, tidied(typed).lower()
    topics = [topic for topic in GUIDE if wanted in writer.text(topic.title).lower()]
    if not topics:
        chosen = one_of(wanted, [topic.id for topic in GUIDE])
        topics = [topic for topic in GUIDE if topic.id == chosen]
    lines: list[Line] = []
    for topic in topics:
        lines += [writer.line(topic.title, style="title"), *writer.lines(topic.paragraphs), BLANK]
    shell.console.show(lines[:-1])


def _seat(shell: Shell, name: str) -> int:
    board = shell.board
    if not name and board.seat is not None:
        return board.seat
    return board.position.nicknames.index(one_of(name, board.position.nicknames))


def tribe(shell: Shell, name: str) -> None:
    writer, player = shell.writer, shell.board.players[_seat(shell, name)]
    owned, lines = player.tribe, [writer.line(totals_text(player))]
    for kind, summary in tribe_summary(owned).items():
        if count := owned.counts[kind]:
            counted = writer.line(kind_count(kind, count), style=kind)
            lines.append([*counted, ("", ": "), *writer.line(summary)])
    lines += [card_line(writer, building.id) for building in owned.buildings]
    lines.append(
        writer.line(msg("A Sustenance would cost {food}.", food=food(owned.sustenance_bill())))
    )
    shell.console.show(lines)


def forecast(shell: Shell, _: str) -> None:
    board, writer, lines = shell.board, shell.writer, []
    for coming in board.forecasts.values():
        when, *tribes = writer.lines(forecast_lines(board.position, coming))
        lines += [card_line(writer, coming.card), when, *(styled("  ") + line for line in tribes)]
    undrawn = [] if board.seat is None else to_come_events(board.planned, board.seat)
    if later := [text for card, text in undrawn if card not in board.forecasts]:
        lines.append(
            writer.line(msg("Not drawn yet. If each struck your tribe now:"), style="title")
        )
        lines += [styled("  ") + line for line in writer.lines(later)]
    shell.console.show(lines or [writer.line(msg("No event is on the table."))])


def _show_table(shell: Shell, listing: Listing) -> None:
    shell.console.show(table(shell.writer, listing, shell.console.width))


def coming(shell: Shell, era: str) -> None:
    board, eras = shell.board, range(ERAS[0], ERAS[-1] + 1)
    asked = Field("era", msg("Era"), numbers=eras).accept(tidied(era) or str(board.position.era))
    title, *lines = to_come_lines(board.planned, int(asked), board.seat)
    shell.console.show([shell.writer.line(title, style="title"), *shell.writer.lines(lines)])


def log(shell: Shell, _: str) -> None:
    writer = shell.writer
    shell.console.show([entry_line(writer, entry) for entry in shell.board.log], from_end=True)


async def board(shell: Shell, _: str) -> None:
    presenter = shell.presenter
    if presenter.screen_name != "replay":
        close_pages(shell)
    if shell.board and presenter.screen_name == "tables" and unbound(shell, "results"):
        await presenter.perform("results")
    if presenter.screen_name not in ("match", "replay"):
        await presenter.perform("board")
    shell.console.present()


async def chat(shell: Shell, text: str) -> None:
    if text:
        await shell.presenter.perform("say", text)
        return
    said = [msg("<{player}> {text}", player=c.player, text=c.text) for c in shell.presenter.chat]
    lines = shell.writer.lines(said or [msg("Nobody has spoken here yet. To chat: say TEXT.")])
    shell.console.show(lines, from_end=True)


def watchers(shell: Shell, _: str) -> None:
    view = shell.presenter.match_view
    shell.say(view.watchers if view and view.watchers else msg("Nobody is watching."))


def qr(shell: Shell, _: str) -> None:
    presenter = shell.presenter
    invitation = getattr(presenter.screen, "invitation", None)
    if invitation is None:
        raise Problem(msg("There is no invitation here. Type create to open a table."))
    if not invitation.url:
        shell.say(*invitation.lines)
    elif can_show(BLOCKS, shell.console.encoding):
        shell.console.show([*qr_lines(invitation.qr), styled(invitation.url, "command")])
    else:
        shell.say(msg("This terminal cannot draw a QR code. Send the link:"), invitation.url)


def _nicknames(shell: Shell) -> tuple[str, ...]:
    board = shell.find_board()
    return board.position.nicknames if board else ()


def _sights(shell: Shell) -> list[str]:
    if (board := shell.find_board()) is None:
        return []
    labels, position = card_labels(board), board.position
    return [*(labels[card] for card in position.upper + position.lower), *position.setup.tiles]


COMMANDS = [
    Command(
        "look",
        msg("what it is, and what it would do for you"),
        "looking",
        look,
        "CARD|TILE|PLAYER",
        aliases=("preview", "card", "tile", "show"),
        words=_sights,
    ),
    Command("board", msg("the board, also after the match"), "looking", board),
    Command(
        "key",
        msg("how to read the board"),
        "looking",
        lambda shell, _: shell.say(*BOARD_KEY),
        aliases=("legend",),
    ),
    Command("tribe", msg("a tribe in full"), "looking", tribe, "[PLAYER]", words=_nicknames),
    Command(
        "forecast",
        msg("what each event would do to each tribe"),
        "looking",
        forecast,
        aliases=("events",),
    ),
    Command(
        "score",
        msg("the score sheet, as if the game ended now"),
        "looking",
        lambda shell, _: _show_table(shell, shell.board.sheet),
        aliases=("scores",),
    ),
    Command(
        "ledger",
        msg("every change of food and prestige, with its cause"),
        "looking",
        lambda shell, name: _show_table(shell, shell.board.ledger(_seat(shell, name))),
        "[PLAYER]",
        words=_nicknames,
    ),
    Command(
        "rounds",
        msg("the scores after each round"),
        "looking",
        lambda shell, _: _show_table(shell, shell.board.rounds),
    ),
    Command(
        "coming",
        msg("the cards that have not been drawn yet"),
        "looking",
        coming,
        "[ERA]",
        aliases=("deck",),
    ),
    Command("log", msg("the whole match so far"), "looking", log, aliases=("history",)),
    Command("chat", msg("what has been said at this table"), "talk", chat, "[TEXT]"),
    Command("watchers", msg("who is watching this match"), "talk", watchers),
    Command("qr", msg("the invitation, as a QR code"), "tables", qr, aliases=("invite",)),
    Command(
        "rules",
        msg("how to play, and how to play well"),
        "other",
        rules,
        "[TOPIC]",
        aliases=("guide",),
        words=lambda _: [topic.id for topic in GUIDE],
    ),
    Command(
        "cards",
        msg("every character, event and building"),
        "other",
        cards,
        "[NAME]",
        aliases=("glossary",),
    ),
]
