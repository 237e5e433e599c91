"""The board and a saved match in sentences, with no column to follow."""

from mesos.client.state.record_result import result_of
from mesos.presentation.message import Listed, Message, Ordinal, Player, msg, plural
from mesos.presentation.prose.blocks import Block, Item, sentence, spaced
from mesos.presentation.prose.labels import card_labels
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.views.board import Board, PlayerView
from mesos.presentation.words.game.cards import (
    card_label,
    card_text,
    food,
    kind_count,
    prestige,
    stars,
    tile_text,
)
from mesos.presentation.words.game.forecasts import forecast_text, forecast_title
from mesos.presentation.words.results import result_sheet_listing, standings_listing
from mesos.rules import BUILDINGS, Record
from mesos.rules.cards import CHARACTER_TYPES


def spoken_board(board: Board) -> list[Block]:
    position, labels = board.position, card_labels(board)
    blocks: list[Block] = [sentence(board.round)]
    for title, empty, row in (
        (msg("Upper row:"), msg("Upper row: empty."), position.upper),
        (msg("Lower row:"), msg("Lower row: empty."), position.lower),
    ):
        blocks.append(title if row else empty)
        blocks += [Item(spaced(labels[card], _described(board, card))) for card in row]
    if undrawn := [card for card, forecast in board.forecasts.items() if not forecast.drawn]:
        blocks += [msg("Sure to come:"), *(Item(_described(board, card)) for card in undrawn)]
    return [*blocks, *_tiles(board), *_order(board), *map(totals_text, board.players)]


def spoken_move(board: Board, number: int) -> list[Block]:
    """One step of a replay: its move, and the board after it."""
    return [msg("Move {number}:", number=number), *board.last_move, *spoken_board(board)]


def spoken_result(cursor: ReplayCursor, record: Record, file: str) -> list[Block]:
    """How far a saved match goes, its places and its score sheet."""
    last = cursor.steps[-1].position
    over = result_of(record, last)
    title = plural(
        "{file}: {count} move, to round {number}",
        "{file}: {count} moves, to round {number}",
        cursor.last,
        file=file,
        number=last.round,
    )
    return [title, standings_listing(over), result_sheet_listing(over, cursor.narration.history)]


def _described(board: Board, card: str) -> Message:
    position, seat = board.position, board.seat
    if (forecast := board.forecasts.get(card)) and seat is not None:
        return sentence(forecast_text(position, forecast, seat))
    if forecast:
        return sentence(forecast_title(position, forecast))
    if building := BUILDINGS.get(card):
        return msg(
            "{card}, {price}, {points}. {effect}",
            card=card_label(card),
            price=food(board.price(card)),
            points=prestige(building.prestige),
            effect=card_text(card),
        )
    return sentence(card_label(card))


def _tiles(board: Board) -> list[Message]:
    position, lines = board.position, []
    for tile in position.setup.tiles:
        effect = tile_text(tile)
        if (seat := position.track.get(tile)) is not None:
            owner = Player(position.nicknames[seat], seat)
            lines.append(
                msg("Tile {tile}, {player}: {effect}", tile=tile, player=owner, effect=effect)
            )
        elif position.phase == "place":
            lines.append(msg("Tile {tile}, free: {effect}", tile=tile, effect=effect))
    return lines


def _order(board: Board) -> list[Message]:
    names = board.position.nicknames
    order = [
        msg(
            "{place} {player}",
            place=Ordinal(slot.number),
            player=Player(names[slot.seat], slot.seat),
        )
        for slot in board.slots
        if slot.seat is not None
    ]
    return [msg("Turn order: {order}.", order=Listed(order, "comma"))] if order else []


def totals_text(player: PlayerView) -> Message:
    tribe = player.tribe
    owned = [kind_count(kind, tribe.counts[kind]) for kind in CHARACTER_TYPES if tribe.counts[kind]]
    owned += [stars(tribe.stars)] if tribe.stars else []
    owned += [kind_count("building", len(tribe.buildings))] if tribe.buildings else []
    score = msg("score {score}", score=player.score)
    return msg(
        "{player}: {totals}.",
        player=Player(player.nickname, player.seat),
        totals=Listed([food(player.food), prestige(player.prestige), score, *owned], "comma"),
    )
