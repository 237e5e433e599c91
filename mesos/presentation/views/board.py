"""The table in one position, of a match or a replay, and what each piece on it would do."""

from functools import cached_property, lru_cache

from attrs import field, frozen

from mesos.client.state.plan import Plan, WithPlan
from mesos.presentation.chart import Chart
from mesos.presentation.history import History, Narration
from mesos.presentation.listing import Listing
from mesos.presentation.message import Message, msg
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.words.game.cards import card_facts, card_label, card_text, tile_text
from mesos.presentation.words.game.forecasts import forecast_lines
from mesos.presentation.words.game.log import Entry
from mesos.presentation.words.game.previews import card_preview_lines, tile_preview_lines
from mesos.presentation.words.results import (
    ledger_listing,
    rounds_listing,
    scores_chart,
    sheet_listing,
)
from mesos.presentation.words.turns import round_text
from mesos.rules import BUILDINGS, TILES, Position, Tribe, score
from mesos.rules.foresight import Forecast, forecasts, forecasts_after, preview_card


@frozen(kw_only=True, cache_hash=True)
class PlayerView:
    """One tribe's totals. The viewer's own count their staged picks."""

    seat: int
    nickname: str
    food: int
    prestige: int
    score: int
    """The final score if the game ended now."""
    tribe: Tribe
    mine: bool
    to_move: bool


@frozen(kw_only=True)
class Slot:
    """A place in the turn order."""

    number: int
    food: int
    """What it gives. The last one's is negative."""
    seat: int | None


@frozen
class Preview:
    title: Message
    facts: Message
    text: Message
    """What it does, for anyone."""
    lines: list[Message]
    """What it would do for the viewer now. For an event: when it strikes, then a line a seat."""


def outlook(position: Position, plan: Plan | None) -> dict[str, Forecast]:
    """The forecast of each event by its card, with those that the staged picks would set off."""
    found = forecasts_after(plan.position, plan.events) if plan else _forecasts(position)
    return {forecast.card: forecast for forecast in found}


# The browsers at one table, whose clients share a process, all ask these of the same position.
_forecasts = lru_cache(64)(forecasts)


@lru_cache(256)
def _player_view(position: Position, seat: int, mine: bool, to_move: bool) -> PlayerView:
    return PlayerView(
        seat=seat,
        nickname=position.nicknames[seat],
        food=position.food[seat],
        prestige=position.prestige[seat],
        score=score(position, seat),
        tribe=position.tribes[seat],
        mine=mine,
        to_move=to_move,
    )


@frozen(kw_only=True)
class Board(WithPlan):
    position: Position
    rows: tuple[tuple[str, ...], tuple[str, ...]]
    """The upper and the lower row as this round began, so that a card keeps its place."""
    seat: int | None
    """The viewer's own."""
    version: int
    narration: Narration = field(eq=False, repr=False)
    plan: Plan | None = None

    @staticmethod
    def at(cursor: ReplayCursor, seat: int | None = None) -> "Board":
        return Board(
            position=cursor.position,
            rows=cursor.rows,
            seat=seat,
            version=cursor.version,
            narration=cursor.narration,
        )

    @property
    def round(self) -> Message:
        return round_text(self.position)

    @property
    def history(self) -> History:
        return self.narration.history[: self.version + 1]

    @cached_property
    def log(self) -> list[Entry]:
        return self.narration.entries(0, self.version + 1)

    @property
    def last_move(self) -> list[Entry]:
        """The lines of the log that led to this position."""
        return self.narration.entries(self.version, self.version + 1)

    @cached_property
    def forecasts(self) -> dict[str, Forecast]:
        return outlook(self.position, self.plan)

    @cached_property
    def players(self) -> tuple[PlayerView, ...]:
        def view(seat: int) -> PlayerView:
            mine = seat == self.seat
            position = self.planned if mine else self.position
            return _player_view(position, seat, mine, seat == self.position.turn)

        return tuple(map(view, self.position.seats))

    @property
    def slots(self) -> tuple[Slot, ...]:
        setup = self.position.setup
        foods = [*setup.slot_food[:-1], -setup.last_slot_food_cost]
        places = zip(foods, self.position.order, strict=True)
        return tuple(
            Slot(number=number, food=food, seat=seat)
            for number, (food, seat) in enumerate(places, 1)
        )

    @property
    def sheet(self) -> Listing:
        return sheet_listing(self.position, self.history)

    @property
    def rounds(self) -> Listing:
        return rounds_listing(self.history, self.position.nicknames)

    @property
    def scores(self) -> Chart:
        return scores_chart(self.history, self.position.nicknames)

    def ledger(self, seat: int) -> Listing:
        return ledger_listing(self.history, seat, self.position.nicknames[seat])

    def price(self, building: str) -> int:
        """What it costs the viewer, counting the builders that are staged before it."""
        if self.seat is None:
            return BUILDINGS[building].food_cost
        return self.before_taking(building).tribes[self.seat].price(building)

    def preview(self, move: str) -> Preview:
        """Of any tile or card, whoever's turn it is. Raises `KeyError` for anything else."""
        if move in TILES:
            lines = tile_preview_lines(self.position, self.seat, move)
            return Preview(msg("Tile {tile}", tile=move), msg("Offer tile"), tile_text(move), lines)
        if forecast := self.forecasts.get(move):
            lines = forecast_lines(self.position, forecast)
        else:
            lines = card_preview_lines(self.before_taking(move), self.seat, move)
        return Preview(card_label(move), card_facts(move), card_text(move), lines)

    def events_in_preview(self, move: str) -> list[str]:
        """Those whose forecast its preview gives."""
        if move in self.forecasts:
            return [move]
        position = self.before_taking(move)
        if self.seat is None or move not in position.upper + position.lower:
            return []
        return [before.card for before, _ in preview_card(position, self.seat, move).forecasts]
