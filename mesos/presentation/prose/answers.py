"""What a player is told who asks about a card, a tribe, the events or the rules."""

from collections.abc import Callable, Iterable

from mesos.presentation.message import Argument, Marked, msg
from mesos.presentation.problem import Problem
from mesos.presentation.prose.blocks import Block, Item, aside, labelled, spaced, title
from mesos.presentation.prose.labels import looks_like_move, move_named, move_words
from mesos.presentation.prose.spoken import totals_text
from mesos.presentation.views.board import Board, PlayerView
from mesos.presentation.views.match import MatchView
from mesos.presentation.words.game.cards import (
    card_facts,
    card_kind,
    card_label,
    card_text,
    food,
    glossary,
    kind_count,
    tribe_summary,
)
from mesos.presentation.words.game.forecasts import forecast_lines, to_come_events
from mesos.presentation.words.game.guide import Topic
from mesos.protocol.errors import Code, Refusal
from mesos.rules import PASS, TILES
from mesos.rules.names import card_name


def about_card(card: str) -> Argument:
    return _described(card, card_label(card), card_facts(card), card_text(card))


def _described(card: str, name: Argument, facts: Argument, text: Argument) -> Argument:
    return spaced(Marked(name, card_kind(card)), aside(msg("[{facts}]", facts=facts)), text)


def about_move(board: Board, move: str) -> list[Block]:
    """What a card or a tile is, and what it would do for the viewer."""
    if move == PASS:
        return [msg("Pass: take no more cards in this turn.")]
    seen = board.preview(move)
    if move not in TILES:
        return [about_card(move), *seen.lines]
    in_play = move in board.position.setup.tiles
    return [labelled(title(seen.title), seen.text), *(seen.lines if in_play else ())]


def about_typed(view: MatchView, typed: str) -> list[Block]:
    """Of the last move in a line that is being typed."""
    words, match = move_words(typed), view.match
    if not (match.live and words and all(map(looks_like_move, words))):
        return []
    if len(words[-1]) == 1 and match.position.phase != "place":
        return []  # More likely the start of a command than a tile.
    try:
        move = move_named(view.board, words[-1])
    except Refusal:
        return []
    taken = move in match.position.track  # The preview says by whom.
    warning = None if taken else view.warning(move)
    return [*about_move(view.board, move), *([Marked(warning, "error")] if warning else [])]


def about_cards(wanted: str, text: Callable[[Argument], str]) -> list[Block]:
    """Those with a name or a section, in the player's language or in English. In lower case."""
    found: list[Block] = [
        _described(entry.card, entry.name, entry.facts, entry.text)
        for entry in glossary()
        if wanted in text(entry.name).lower()
        or wanted in card_name(entry.card).lower()
        or entry.section.startswith(wanted)
        or text(entry.section_name).lower().startswith(wanted)
    ]
    if not found:
        advice = msg("Nothing is called “{name}”. Type cards to see all.", name=wanted[:30])
        raise Problem(advice, Code.NOT_FOUND)
    return found


def about_tribe(player: PlayerView) -> list[Block]:
    tribe = player.tribe
    characters = [
        labelled(Marked(kind_count(kind, tribe.counts[kind]), kind), summary)
        for kind, summary in tribe_summary(tribe).items()
        if tribe.counts[kind]
    ]
    buildings = [about_card(building.id) for building in tribe.buildings]
    bill = msg("A Sustenance would cost {food}.", food=food(tribe.sustenance_bill()))
    return [totals_text(player), *characters, *buildings, bill]


def about_events(board: Board) -> list[Block]:
    """What each coming event would do to each tribe, and each undrawn one to the viewer."""
    blocks: list[Block] = []
    for forecast in board.forecasts.values():
        when, *tribes = forecast_lines(board.position, forecast)
        blocks += [about_card(forecast.card), when, *map(Item, tribes)]
    undrawn = [] if board.seat is None else to_come_events(board.planned, board.seat)
    if later := [Item(text) for card, text in undrawn if card not in board.forecasts]:
        blocks += [title(msg("Not drawn yet. If each struck your tribe now:")), *later]
    return blocks or [msg("No event is on the table.")]


def about_topics(topics: Iterable[Topic]) -> list[Block]:
    blocks: list[Block] = []
    for topic in topics:
        blocks += ["", title(topic.title), *topic.paragraphs]
    return blocks[1:]
