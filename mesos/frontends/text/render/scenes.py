"""The four things that a player may have before them, as lines that both consoles can show."""

from typing import TYPE_CHECKING, Literal

from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.labels import card_labels, move_labels
from mesos.frontends.text.render.lines import Line, paragraphs, styled, table
from mesos.presentation.words.basics import figure, ordinal
from mesos.presentation.words.cards import card_label
from mesos.presentation.words.foresight import forecast_text, plan_lines
from mesos.presentation.words.scores import result_sheet_listing, standings_listing
from mesos.presentation.words.tables import (
    lobby_status,
    may_start,
    member_text,
    round_text,
    settings_text,
    tables_listing,
)
from mesos.protocol.updates import GameOver, Lobby
from mesos.rules import BUILDINGS, Position, score
from mesos.rules.cards import CHARACTER_TYPES
from mesos.rules.foresight import forecasts
from mesos.rules.wording import card_text, counted, tile_text

if TYPE_CHECKING:  # A replay needs no network, and starts faster without.
    from mesos.client.client import Client
    from mesos.client.state.model import Model

Scene = Literal["tables", "lobby", "board", "result"]


def scene_of(model: "Model") -> Scene:
    """What goes with where the player is."""
    if model.lobby:
        return "lobby"
    return "board" if model.place in ("playing", "watching") else "tables"


def offers(*choices: tuple[str, str]) -> list[Line]:
    """Commands, each with what it does."""
    size = max(len(command) for command, _ in choices)
    return [[("command", f"  {command:{size}}"), ("", f"  {text}")] for command, text in choices]


def welcome_lines() -> list[Line]:
    return [[("title", "Mesos"), ("", ": grow a Stone Age tribe, ten rounds, 2 to 5 players.")]]


def tables_lines(model: "Model", width: int, most: int | None = None) -> list[Line]:
    shown = model.tables[:most]
    if not shown:
        return [styled("No public table is open yet.", "title")]
    unseen = model.table_count - len(shown)
    more = [styled(f"and {counted(unseen, 'more table')}", "dim")] if unseen > 0 else []
    return table(tables_listing(shown), width) + more


def tables_offers() -> list[Line]:
    return offers(
        ("quick 3", "play whoever else asks for 3 players (2 to 5)"),
        ("create 4", "open a table for friends or bots"),
        ("join CODE", "sit down at a table; watch CODE follows a match"),
        ("help", "all commands; rules tells how to play"),
    )


def lobby_lines(lobby: Lobby, nickname: str) -> list[Line]:
    seats = [member_text(lobby, member) for member in lobby.members]
    seats += ["(free)"] * (lobby.settings.players - len(seats))
    return [
        [("title", f"Table {lobby.lobby}"), ("", f": {settings_text(lobby.settings)}")],
        *paragraphs(f"  {number}. {seat}" for number, seat in enumerate(seats, 1)),
        styled(lobby_status(lobby, nickname)),
    ]


def lobby_offers(lobby: Lobby, nickname: str) -> list[Line]:
    free = len(lobby.members) < lobby.settings.players
    hosting = nickname == lobby.host and not lobby.quick
    choices = [
        (may_start(lobby, nickname), "start", "deal the cards"),
        (free and not lobby.quick, f"join {lobby.lobby}", "is what your friends type to sit here"),
        (free and hosting, "bot", "seat a bot: easy, normal or hard"),
        (free and (hosting or lobby.bots_offered), "fill", "give every free seat to a bot"),
        (hosting, "set", "change the table: set 4 private clock 90 stand-in normal hints"),
        (hosting and len(lobby.members) > 1, "kick NAME", "remove a player or a bot"),
        (True, "say TEXT", "chat"),
        (True, "leave", "back to the list of tables"),
    ]
    return offers(*((command, text) for offered, command, text in choices if offered))


def result_lines(over: GameOver, width: int) -> list[Line]:
    lines = table(standings_listing(over), width)
    return lines + table(result_sheet_listing(over), width) if over.standings else lines


def result_advice(client: "Client") -> str:
    review = "review, " if client.practice.can_review else ""
    match = client.model.match
    rematch = "rematch, " if match and match.seat is not None else ""
    return f"Next: {rematch}{review}board, ledger, ranking, save, tables or quit."


def plan_panel(match: MatchState, confirm: str) -> list[Line]:
    """The staged picks' outcome, and what may be typed next."""
    assert match.plan is not None
    first, *rest = plan_lines(match.plan)
    more = f"Add one of {' '.join(move_labels(match, match.plan.legal))}"
    advice = f"{f'{confirm} confirms' if match.plan.complete else more}; undo or cancel takes back."
    return [styled(first, "staged"), styled(" ".join(rest)), styled(advice, "command")]


def spoken_board(match: MatchState) -> list[Line]:
    """The board in sentences, with no column to follow."""
    position, labels = match.position, card_labels(match)
    coming = {forecast.card: forecast for forecast in forecasts(position)}

    def described(card: str) -> str:
        if card in coming and match.seat is not None:
            return forecast_text(position, coming[card], match.seat)
        if card in BUILDINGS:
            building = BUILDINGS[card]
            mine = match.seat is not None
            price = position.tribes[match.seat or 0].price(card) if mine else building.food_cost
            figures = f"{price} food, {building.prestige} prestige"
            return f"{card_label(card)}, {figures}. {card_text(card).removesuffix('.')}"
        return card_label(card)

    lines = [f"{round_text(position)}."]
    for name, row in (("Upper", position.upper), ("Lower", position.lower)):
        lines += [f"{name} row:" if row else f"{name} row: empty."]
        lines += [f"  {labels[card]} {described(card)}." for card in row]
    for tile in position.setup.tiles:
        if tile in position.track:
            lines.append(
                f"Tile {tile}, {position.nicknames[position.track[tile]]}: {tile_text(tile)}"
            )
        elif position.phase == "place":
            lines.append(f"Tile {tile}, free: {tile_text(tile)}")
    order = [
        f"{ordinal(slot)} {position.nicknames[seat]}"
        for slot, seat in enumerate(position.order, 1)
        if seat is not None
    ]
    lines += [f"Turn order: {', '.join(order)}."] if order else []
    return paragraphs(lines + [totals_text(position, seat) for seat in position.seats])


def totals_text(position: Position, seat: int) -> str:
    tribe = position.tribes[seat]
    counts = [(tribe.counts[kind], kind) for kind in CHARACTER_TYPES]
    counts_and_more = [*counts, (tribe.stars, "star"), (len(tribe.buildings), "building")]
    owned = "".join(f", {counted(number, noun)}" for number, noun in counts_and_more if number)
    return (
        f"{position.nicknames[seat]}: {position.food[seat]} food, "
        f"{figure(position.prestige[seat])} prestige, score {figure(score(position, seat))}{owned}."
    )
