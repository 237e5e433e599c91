"""The board in sentences, with no column to follow."""

from mesos.frontends.text.render.labels import card_labels
from mesos.frontends.text.render.lines import Line, styled
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import Listed, Message, Ordinal, Player, msg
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
from mesos.rules import BUILDINGS
from mesos.rules.cards import CHARACTER_TYPES


def spoken_board(writer: Writer, board: Board) -> list[Line]:
    position, labels = board.position, card_labels(board)
    lines = [writer.line(sentence(board.round))]
    for title, empty, row in (
        (msg("Upper row:"), msg("Upper row: empty."), position.upper),
        (msg("Lower row:"), msg("Lower row: empty."), position.lower),
    ):
        lines.append(writer.line(title if row else empty))
        lines += [styled("  ") + writer.line(labels[card], _described(board, card)) for card in row]
    if undrawn := [card for card, forecast in board.forecasts.items() if not forecast.drawn]:
        lines.append(writer.line(msg("Sure to come:")))
        lines += [styled("  ") + writer.line(_described(board, card)) for card in undrawn]
    return lines + writer.lines([*_tiles(board), *_order(board), *map(totals_text, board.players)])


def spoken_move(writer: Writer, board: Board, number: int) -> list[Line]:
    """One step of a replay: its move, and the board after it."""
    told = [entry_line(writer, entry) for entry in board.last_move]
    return [writer.line(msg("Move {number}:", number=number)), *told, *spoken_board(writer, board)]


def sentence(words: Message) -> Message:
    return msg("{words}.", words=words)


def _described(board: Board, card: str) -> Message:
    position, seat = board.position, board.seat
    if (forecast := board.forecasts.get(card)) and seat is not None:
        return sentence(forecast_text(position, forecast, seat))
    if forecast:
        return sentence(forecast_title(position, forecast))
    if building := BUILDINGS.get(card):
        price = building.food_cost if seat is None else position.tribes[seat].price(card)
        return msg(
            "{card}, {price}, {points}. {effect}",
            card=card_label(card),
            price=food(price),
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
