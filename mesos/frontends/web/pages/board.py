"""The board of a match or a replay, laid out for its template."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from math import ceil

from markupsafe import Markup

from mesos.frontends.web.pages import pieces
from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.fragments import Fragments
from mesos.frontends.web.pages.pieces import State, joined, parts
from mesos.frontends.web.pages.to_come import to_come
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.message import Countdown, Message, msg
from mesos.presentation.views.board import PlayerView, Preview
from mesos.presentation.views.match import LessonView, MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.words.game.explanations import score_text
from mesos.presentation.words.game.forecasts import forecast_text, forecast_title
from mesos.presentation.words.game.log import Entry
from mesos.presentation.words.game.recent import Strikes, recent
from mesos.rules import BUILDINGS, CARDS, EVENTS, PASS, TILES
from mesos.rules.cards import ROUNDS

_FEWEST_PLACES = 6
_MOST_PLACES = 15
_LOG_MOVES = 10
_RECENT_MOVES = 6
# For a usual upright screen: how many cards a line may have, and the pixels that both rows share.
_PHONE = range(4, 8), (352, 290)
_TABLET = range(5, 10), (762, 420)


class Table:
    """One viewer's board. What is not Markup here is for the template to word."""

    def __init__(self, fragments: Fragments, view: MatchView | ReplayView, here: Address) -> None:
        self._writer = fragments.writer
        self._piece = fragments.piece
        self._line = fragments.line
        self._here = here
        self._board = board = view.board
        self._staged = board.staged
        self._choosable: Collection[str] = ()
        self._played: str | None = None
        self._hoped: Collection[str] = ()
        self.parts = fragments.parts
        self.absences: Mapping[int, Message] = {}
        self.lesson: LessonView | None = None
        self.clock: Countdown | None = None
        if isinstance(view, MatchView):
            self._choosable, self.absences = view.choosable, view.absences
            self._advised = view.hint.move if view.hint else None
            self.advice = view.hint.lines if view.hint else []
            self._hoped = view.hint.hoped if view.hint else ()
            self.lesson = view.lesson
            self.clock = None if view.clock is None else Countdown(view.clock)
        else:
            self._advised, self.advice = view.advised, view.remark
            self._played = view.played
        self.shown = board.players[int(here.seat) if here.seat else board.seat or 0]
        """The player whose tribe is laid out."""
        self.previewed = here.look or next((m for m in self._staged[::-1] if m != PASS), "")
        self._log = board.narration.entries(max(0, board.version - _LOG_MOVES), board.version + 1)

    # The table

    @property
    def shape(self) -> Markup:
        """The attributes from which the style sheet sizes the cards."""
        return _shape(*map(len, self._board.rows))

    def row_shape(self, row: int) -> Markup:
        """The attributes of one row: its cards in a line, and the viewer's picks from it."""
        planned, picks = self._board.planned, 0
        if self._choosable and planned.turn == self._board.seat and planned.phase == "pick":
            picks = (planned.upper_picks, planned.lower_picks)[row]
        return _row_shape(*map(len, self._board.rows), row, picks)

    def round(self) -> Markup:
        position = self._board.position
        title = msg("Round {number}/{last}", number=position.round, last=ROUNDS)
        return self.parts.round(position.round, position.era, ROUNDS, title, self._board.round)

    def row(self, row: int) -> Markup:
        return joined(map(self._card, self._board.rows[row]))

    def tiles(self) -> Markup:
        return joined(map(self._tile, self._board.position.setup.tiles))

    def order(self) -> Markup:
        order = self._board.position.order
        return joined(
            self._piece(pieces.slot, self._writer, len(order), index, seat, self._nickname(seat))
            for index, seat in enumerate(order)
        )

    def _card(self, card: str) -> Markup:
        board = self._board
        position, seat = board.position, board.seat
        if card not in position.upper and card not in position.lower:
            takers = (taker for taker in position.seats if card in position.tribes[taker].cards)
            return self.parts.gap(card, next(takers, None))
        price = outcome = None
        if seat is not None and card in BUILDINGS:
            price = board.price(card)
        elif seat is not None and card in board.forecasts:
            outcome = board.forecasts[card].outcomes[seat]
        return pieces.card(self._writer, card, self._state(card), self._here, price, outcome)

    def _tile(self, tile: str) -> Markup:
        seat = self._board.seat if tile in self._staged else self._board.position.track.get(tile)
        state, nickname = self._state(tile), self._nickname(seat)
        return self._piece(pieces.tile, self._writer, tile, state, self._here, seat, nickname)

    def _state(self, move: str) -> State:
        state: State = ()
        if move in self._choosable:
            state = ("open", "staged") if move in self._staged else ("open",)
        elif move in self._staged:
            state = ("staged",)
        elif self._choosable and self._board.position.phase != "place":
            state = () if move in EVENTS or move in TILES else ("dim",)
        if self.lesson and move == self.lesson.target:
            state += ("pointed",)
        if move == self._advised:
            state += ("advised", "better") if self._played else ("advised",)
        elif move in self._hoped:
            state += ("hoped",)
        if move == self._played:
            state += ("played",)
        return (*state, "looked") if move == self._here.look else state

    def _nickname(self, seat: int | None) -> str:
        return "" if seat is None else self._board.position.nicknames[seat]

    # The tribes

    def players(self) -> Markup:
        return joined(map(self._player, self._board.players))

    def counts(self, player: PlayerView) -> Markup:
        return self._piece(pieces.counts, self._writer, player.tribe.cards)

    def upkeep(self) -> Markup:
        return self._piece(pieces.upkeep, self._writer, self.shown.tribe.cards)

    def score_parts(self) -> Message:
        return score_text(self.shown.score, self.shown.prestige)

    def characters(self) -> Markup:
        groups = self._piece(pieces.by_type, self.shown.tribe.cards)
        return joined(self._piece(pieces.group, self._writer, *group) for group in groups.items())

    def buildings(self) -> Markup:
        cards = self.shown.tribe.cards
        return joined(pieces.building(self._writer, card) for card in cards if card in BUILDINGS)

    def _player(self, player: PlayerView) -> Markup:
        absence = self.absences.get(player.seat)
        states = {
            "mine": player.mine,
            "to-move": player.to_move,
            "away": absence is not None,
            "laid-open": player is self.shown,
        }
        return self.parts.player(
            player.seat,
            player.nickname,
            player.food,
            player.prestige,
            player.score,
            tuple(name for name, holds in states.items() if holds),
            absence,
            self.counts(player),
            self._piece(pieces.chips, self._writer, player.tribe.cards),
            self._here,
        )

    # What is told

    @property
    def lesson_is_folded(self) -> bool:
        """A preview needs the room, unless the lesson is about confirming it."""
        if self.lesson is None or self.lesson.target == "actions":
            return False
        return bool(self._board.plan or self._here.look)

    def preview(self) -> Markup:
        return preview_fragment(self._writer, self._preview)

    def spoken(self) -> list[Message]:
        """What a screen reader says in answer to a tap."""
        if not self.previewed:
            return self.advice
        return [self._preview.title, self._preview.text, *self._preview.lines]

    @cached_property
    def _preview(self) -> Preview:
        return self._board.preview(self.previewed)

    def previewed_face(self) -> Markup | None:
        return pieces.face(self._writer, self.previewed) if self.previewed in CARDS else None

    def other_forecasts(self) -> Markup:
        """The viewer's, without those that the preview gives."""
        given = self._board.events_in_preview(self.previewed) if self.previewed else []
        if given and self._board.forecasts.keys() <= set(given):
            return Markup()
        return self.forecasts(self._board.seat, given)

    def forecasts(self, seat: int | None, without: Collection[str] = ()) -> Markup:
        position = self._board.position
        lines = tuple(
            (
                EVENTS[card].type,
                forecast_title(position, forecast)
                if seat is None
                else forecast_text(position, forecast, seat),
            )
            for card, forecast in self._board.forecasts.items()
            if card not in without
        )
        return self.parts.forecasts(lines)

    def log(self) -> Markup:
        return self.entries(self._log)

    def recent(self, moves: int = _RECENT_MOVES) -> Markup:
        return joined(
            self.parts.strikes(item.lines) if isinstance(item, Strikes) else self.entries([item])
            for item in recent(self._log, moves, self._board.seat)
        )

    def entries(self, entries: Iterable[Entry]) -> Markup:
        draw = parts(self._writer).entry
        return joined([self._line(draw, entry.kind, entry.text) for entry in entries])

    def to_come(self) -> Markup:
        return to_come(self._writer, self._board.position, self._board.seat)


def preview_fragment(writer: Writer, preview: Preview) -> Markup:
    return parts(writer).preview(preview.title, preview.facts, preview.text, tuple(preview.lines))


@lru_cache(512)
def _shape(upper: int, lower: int) -> Markup:
    places = (max(_FEWEST_PLACES, min(length, _MOST_PLACES)) for length in (upper, lower))
    grids = *_best_grid(upper, lower, *_PHONE), *_best_grid(upper, lower, *_TABLET)
    attributes = 'data-upper="{}" data-lower="{}" data-phone="{} {}" data-tablet="{} {}"'
    return Markup(attributes).format(*places, *grids)


@lru_cache(1024)
def _row_shape(upper: int, lower: int, row: int, picks: int) -> Markup:
    length = (upper, lower)[row]

    def across(columns: int) -> int:
        """So that two lines are equally long."""
        return ceil(length / max(1, ceil(length / columns)))

    phone, tablet = (across(_best_grid(upper, lower, *each)[0]) for each in (_PHONE, _TABLET))
    return Markup('data-across="{} {}" data-picks="{}"').format(phone, tablet, picks)


@lru_cache(512)
def _best_grid(upper: int, lower: int, columns: range, room: tuple[int, int]) -> tuple[int, int]:
    """The cards in a line, and the lines that both rows then take, for the largest cards."""

    def lines(across: int) -> int:
        return max(1, ceil(upper / across)) + max(1, ceil(lower / across))

    def card_area(across: int) -> float:
        width, height = room[0] / across, room[1] / lines(across)
        return min(width, height * 0.8) * min(height, width * 1.45)

    within_two_lines = [across for across in columns if max(upper, lower) <= 2 * across]
    best = max(reversed(within_two_lines), key=card_area, default=columns[-1])
    return best, lines(best)
