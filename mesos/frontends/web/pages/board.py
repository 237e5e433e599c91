"""The board of a match or a replay, laid out for its template."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import ceil
from typing import Any

from attrs import frozen
from markupsafe import Markup

from mesos.frontends.web.pages import labels
from mesos.frontends.web.pages.cards import face
from mesos.frontends.web.pages.templates import environment
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.lessons import Lesson, next_lesson
from mesos.presentation.board.pictograms import (
    chip_pictogram,
    group_pictogram,
    slot_pictogram,
    tile_pictogram,
)
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Amount, Argument, Listed, Message, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.views.board import Board
from mesos.presentation.views.match import MatchView
from mesos.presentation.words.game.cards import (
    card_label,
    card_text,
    kind_count,
    kind_name,
    tile_text,
)
from mesos.presentation.words.game.forecasts import forecast_text, forecast_title, outcome_text
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Tribe
from mesos.rules.cards import CHARACTER_TYPES
from mesos.rules.foresight import Outcome

_FEWEST_PLACES = 6
_MOST_PLACES = 15
# The width and height that both rows have between them on a usual upright screen.
_PHONE_ROWS = 352, 320
_TABLET_ROWS = 796, 450


@frozen(kw_only=True)
class Marks:
    """What is picked out on the board."""

    choosable: Collection[str] = ()
    advised: str | None = None
    looked: str = ""


@frozen(kw_only=True)
class Spot:
    """A card's place in a row, or an offer tile."""

    id: str
    label: str
    classes: str
    open: bool
    staged: bool
    face: Markup | None
    """None where a card has been taken."""
    seat: int | None = None
    """Whose totem stands on a tile, or who has taken a card."""
    tag: Argument | None = None
    harmful: bool = False


class Table:
    """The pieces of a board as one viewer sees them."""

    def __init__(self, writer: Writer, board: Board, marks: Marks) -> None:
        self._writer = writer
        self._board = board
        self._marks = marks
        self._staged = board.staged
        self.upper, self.lower = ([self._card(card) for card in row] for row in board.rows)
        self.tiles = [self._tile(tile) for tile in board.position.setup.tiles]

    @property
    def shape(self) -> dict[str, object]:
        """What the style sheet needs in order to size the cards."""
        lengths = len(self.upper), len(self.lower)
        upper, lower = (max(_FEWEST_PLACES, min(length, _MOST_PLACES)) for length in lengths)
        return {
            "data-upper": upper,
            "data-lower": lower,
            "data-phone": _best_grid(lengths, range(4, 8), _PHONE_ROWS),
            "data-tablet": _best_grid(lengths, range(7, 10), _TABLET_ROWS),
        }

    def slot_caption(self, number: int) -> Message:
        return slot_pictogram(len(self._board.position.seats), number - 1)

    def forecasts(self, seat: int | None) -> list[tuple[str, Message]]:
        """Each coming event's icon, and what it would do to a seat."""
        position = self._board.position
        return [
            (
                EVENTS[card].type,
                forecast_title(position, forecast)
                if seat is None
                else forecast_text(position, forecast, seat),
            )
            for card, forecast in self._board.forecasts.items()
        ]

    def _card(self, card: str) -> Spot:
        board, text = self._board, self._writer.text
        position, seat = board.position, board.seat
        if card not in position.upper and card not in position.lower:
            takers = (taker for taker in position.seats if card in position.tribes[taker].cards)
            return self._spot(card, "", None, seat=next(takers, None))
        label = text(card_label(card))
        if card in BUILDINGS and seat is not None:
            price = board.planned.tribes[seat].price(card)
            label = f"{label}, {text(Amount(price, 'food'))}"
            return self._spot(card, label, face(self._writer, card, price))
        if seat is None or card not in board.forecasts:
            return self._spot(card, label, face(self._writer, card))
        result = board.forecasts[card].outcomes[seat]
        return self._spot(
            card,
            f"{label}, {text(outcome_text(result))}",
            face(self._writer, card),
            tag=_tag(result),
            harmful=result.prestige < 0,
        )

    def _tile(self, tile: str) -> Spot:
        position, text = self._board.position, self._writer.text
        seat = self._board.seat if tile in self._staged else position.track.get(tile)
        label = msg("Tile {tile}: {text}", tile=tile, text=tile_text(tile))
        if seat is not None:
            label = msg("{player} is here. {tile}", tile=label, player=position.nicknames[seat])
        return self._spot(tile, text(label), self._writer.html(tile_pictogram(tile)), seat=seat)

    def _spot(self, move: str, label: str, drawn: Markup | None, **more: Any) -> Spot:
        marks, staged = self._marks, move in self._staged
        is_open = move in marks.choosable
        picking = bool(marks.choosable) and self._board.position.phase != "place"
        states = {
            "open": is_open,
            "staged": staged,
            "dim": picking and not is_open and (move in CHARACTERS or move in BUILDINGS),
            "advised": move == marks.advised,
            "looked": move == marks.looked,
        }
        classes = " ".join(name for name, holds in states.items() if holds)
        return Spot(
            id=move, label=label, classes=classes, open=is_open, staged=staged, face=drawn, **more
        )


@lru_cache(512)
def _best_grid(lengths: tuple[int, int], columns: range, room: tuple[int, int]) -> str:
    """The cards in a line, and the lines that both rows then take, for the largest cards."""

    def lines(across: int) -> int:
        return sum(max(1, ceil(length / across)) for length in lengths)

    def card_area(across: int) -> float:
        width, height = room[0] / across, room[1] / lines(across)
        return min(width, height * 0.8) * min(height, width * 1.45)

    best = max(reversed(columns), key=card_area)
    return f"{best} {lines(best)}"


def _tag(result: Outcome) -> Argument:
    """One figure, for the foot of a small card: the prestige, or else the food."""
    if result.prestige or not result.food:
        return Amount(result.prestige, "prestige", signed=True)
    return Amount(result.food, "food", signed=True)


def due_lesson(presenter: Presenter, view: MatchView) -> Lesson | None:
    """A staged move's preview needs the room, so there is none then."""
    display, board = presenter.preferences.current.display, view.board
    if not (display.prompts and view.choosable) or board.plan or board.seat is None:
        return None
    snapshot = Snapshot(board.position, board.rows)
    scene = Scene(snapshot=snapshot, seat=board.seat, shown=board.seat, legal=view.choosable)
    return next_lesson(scene, display.prompts_seen)


def preview_fragment(writer: Writer, board: Board, move: str) -> Markup:
    return Markup(_parts(writer).preview(board.preview(move)))


@lru_cache(4096)
def counts_fragment(writer: Writer, cards: Sequence[str]) -> Markup:
    """How many of each kind a tribe has."""
    tribe = Tribe.of(cards)
    kinds: list[Any] = [*tribe.counts.items(), ("building", len(tribe.buildings))]
    label = Listed([kind_count(kind, count) for kind, count in kinds], "comma")
    return Markup(_parts(writer).counts(kinds, tribe.stars, label))


@lru_cache(1024)
def tribe_fragment(writer: Writer, cards: Sequence[str]) -> Markup:
    """A tribe's cards, laid out by kind."""
    tribe = Tribe.of(cards)
    groups = [
        {
            "kind": kind,
            "name": kind_name(kind),
            "summary": group_pictogram(tribe, kind, tribe.counts[kind]),
            "cards": [
                {"id": card, "label": card_label(card), "detail": chip_pictogram(CHARACTERS[card])}
                for card in cards
                if card in CHARACTERS and CHARACTERS[card].type == kind
            ],
        }
        for kind in CHARACTER_TYPES
    ]
    buildings = [
        (card, card_label(card), card_text(card), chip_pictogram(BUILDINGS[card]))
        for card in cards
        if card in BUILDINGS
    ]
    return Markup(_parts(writer).tribe(groups, buildings))


@lru_cache(16)
def _parts(writer: Writer) -> Any:
    context = {"w": writer, "say": labels, "face": lambda card: face(writer, card)}
    return environment().get_template("board_parts.html").make_module(context)
