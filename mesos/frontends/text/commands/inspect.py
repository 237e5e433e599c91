"""Commands that explain the game. None of them needs the server."""

from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.board import card_style
from mesos.frontends.text.render.labels import card_labels, looks_like_move, move_named, move_words
from mesos.frontends.text.render.lines import Line, paragraphs, styled, table
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.scenes import totals_text
from mesos.frontends.text.shell import Command, Shell, number, one_of
from mesos.presentation.words.cards import card_facts, card_label, glossary, tribe_summary
from mesos.presentation.words.foresight import (
    card_preview_lines,
    forecast_lines,
    tile_preview_lines,
    to_come_lines,
)
from mesos.presentation.words.guide import GUIDE
from mesos.presentation.words.scores import ledger_listing, rounds_listing, sheet_listing
from mesos.protocol.errors import Code, Refusal
from mesos.rules import CARDS, PASS, TILES
from mesos.rules.cards import ERAS
from mesos.rules.foresight import forecasts
from mesos.rules.wording import card_text, counted, tile_text

BOARD_KEY = (
    "f is food and pp is prestige. Highlighted labels are what you can choose now.",
    "A building shows its price for you, then its prestige and its effect.",
    "An event shows what it would do to you as things stand.",
    "On a tile, each ↑ is a pick from the upper row and each ↓ one from the lower.",
    "Order is the turn order, with the food that each slot gives or costs.",
    "Tribes: Score is the prestige if the game ended now. Then come hunters, builders (with their "
    "discount), gatherers, artists, inventors × different inventions, shamans with their stars, "
    "buildings, and the food that a Sustenance would cost.",
)


def preview(match: MatchState, move: str) -> list[Line]:
    """What a card or tile is, and what it would do for the player."""
    if move == PASS:
        return [styled("Pass: take no more cards in this turn.")]
    if move in TILES:
        head = [("title", f"Tile {move}"), ("", f": {tile_text(move)}")]
        in_play = move in match.position.setup.tiles
        details = tile_preview_lines(match.position, match.seat, move) if in_play else []
        return [head, *paragraphs(details)]
    details = card_preview_lines(match.planned, match.seat, move)
    return [_card_line(move), *paragraphs(details)]


def _card_line(card: str) -> Line:
    return [
        (card_style(card), card_label(card)),
        ("dim", f" [{card_facts(card)}] "),
        ("", card_text(card)),
    ]


def look(shell: Shell, typed: str) -> None:
    words, match = move_words(typed), shell.model.match
    if not words:
        raise Refusal(Code.MALFORMED, "Name a card (u1, Granary), a tile (C) or a player.")
    if match and all(map(looks_like_move, words)):
        shell.console.show([line for w in words for line in preview(match, move_named(match, w))])
    elif typed.lower() in CARDS:
        shell.console.show([_card_line(typed.lower())])
    elif match and any(n.casefold().startswith(typed.casefold()) for n in _nicknames(shell)):
        tribe(shell, typed)
    else:
        cards(shell, typed)


def cards(shell: Shell, typed: str) -> None:
    wanted = " ".join(typed.lower().split())
    lines = [
        [(card_style(entry.card), entry.name), ("dim", f" [{entry.facts}] "), ("", entry.text)]
        for entry in glossary()
        if wanted in entry.name.lower() or entry.section.lower().startswith(wanted)
    ]
    if not lines:
        raise Refusal(Code.NOT_FOUND, f"Nothing is called {typed[:30]!r}. Type cards to see all.")
    shell.console.show(lines)


def rules(shell: Shell, topic: str) -> None:
    lines = []
    for title in [one_of(topic, list(GUIDE))] if topic else GUIDE:
        lines += [styled(title, "title"), *paragraphs(GUIDE[title]), styled("")]
    shell.console.show(lines[:-1])


def _seat(shell: Shell, name: str) -> int:
    match = shell.match
    if not name and match.seat is not None:
        return match.seat
    return match.position.nicknames.index(one_of(name, match.position.nicknames))


def tribe(shell: Shell, name: str) -> None:
    position, seat = shell.match.position, _seat(shell, name)
    owned = position.tribes[seat]
    lines = [styled(totals_text(position, seat), f"seat{seat}")]
    for kind, summary in tribe_summary(owned).items():
        if count := sum(card_style(card) == kind for card in owned.cards):
            lines.append([(kind, counted(count, kind)), ("", f": {summary}.")])
    lines += [_card_line(building.id) for building in owned.buildings]
    lines.append(styled(f"A Sustenance would cost {owned.sustenance_bill()} food."))
    shell.console.show(lines)


def forecast(shell: Shell, _: str) -> None:
    position, lines = shell.match.planned, []
    for coming in forecasts(position):
        when, *tribes = forecast_lines(position, coming)
        lines += [_card_line(coming.card), styled(when), *paragraphs(f"  {t}" for t in tribes)]
    shell.console.show(
        lines or [styled("No event is on the table. Type coming to see what is left.")]
    )


def score(shell: Shell, _: str) -> None:
    shell.console.show(table(sheet_listing(shell.match.position), shell.console.width))


def ledger(shell: Shell, name: str) -> None:
    match, seat = shell.match, _seat(shell, name)
    listing = ledger_listing(match.history, seat, match.position.nicknames[seat])
    shell.console.show(table(listing, shell.console.width))


def rounds(shell: Shell, _: str) -> None:
    listing = rounds_listing(shell.match.history, shell.match.position.nicknames)
    shell.console.show(table(listing, shell.console.width))


def coming(shell: Shell, era: str) -> None:
    position = shell.match.position
    asked = number(era, ERAS[0], ERAS[-1], "an era") if era else position.era
    title, *lines = to_come_lines(position, asked)
    shell.console.show([styled(title, "title"), *paragraphs(lines)])


def log(shell: Shell, _: str) -> None:
    shell.console.show([entry_line(entry) for entry in shell.match.log], from_end=True)


def board(shell: Shell, _: str) -> None:
    if shell.match:
        shell.console.present("board")


def result(shell: Shell, _: str) -> None:
    if shell.model.result is None:
        raise Refusal(Code.NOT_FOUND, "No match has just ended. Type matches for earlier ones.")
    shell.console.present("result")


def _nicknames(shell: Shell) -> tuple[str, ...]:
    return shell.model.match.position.nicknames if shell.model.match else ()


def _sights(shell: Shell) -> list[str]:
    match = shell.model.match
    if match is None:
        return []
    labels, position = card_labels(match), match.position
    return [*(labels[card] for card in position.upper + position.lower), *position.setup.tiles]


COMMANDS = [
    Command(
        "look",
        "CARD|TILE|PLAYER",
        "what it is, and what it would do for you",
        "Looking",
        look,
        aliases=("preview", "card", "show"),
        words=_sights,
    ),
    Command("board", "", "the board, also after the match", "Looking", board),
    Command(
        "key",
        "",
        "how to read the board",
        "Looking",
        lambda shell, _: shell.console.show(paragraphs(BOARD_KEY)),
        aliases=("legend",),
    ),
    Command("tribe", "[PLAYER]", "a tribe in full", "Looking", tribe, words=_nicknames),
    Command(
        "forecast",
        "",
        "what each event would do to each tribe",
        "Looking",
        forecast,
        aliases=("events",),
    ),
    Command(
        "score",
        "",
        "the score sheet, as if the game ended now",
        "Looking",
        score,
        aliases=("scores",),
    ),
    Command(
        "ledger",
        "[PLAYER]",
        "every change of food and prestige, with its cause",
        "Looking",
        ledger,
        words=_nicknames,
    ),
    Command("rounds", "", "the scores after each round", "Looking", rounds),
    Command(
        "coming",
        "[ERA]",
        "the cards that have not been drawn yet",
        "Looking",
        coming,
        aliases=("deck",),
    ),
    Command("log", "", "the whole match so far", "Looking", log, aliases=("history",)),
    Command("result", "", "how the last match ended", "Match", result, aliases=("results",)),
    Command(
        "rules", "[TOPIC]", "how to play", "Other", rules, words=lambda _: map(str.lower, GUIDE)
    ),
    Command(
        "cards",
        "[NAME]",
        "every character, event and building",
        "Other",
        cards,
        aliases=("glossary",),
    ),
]
