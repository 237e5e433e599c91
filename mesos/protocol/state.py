"""The public position as the `state` of a GAME_UPDATE. What is not listed here is not sent."""

from typing import Any

from attrs import frozen

from mesos.rules import CARDS, EVENTS, Position, Tribe
from mesos.rules.cards import ERAS, ROUNDS, SETUPS
from mesos.rules.position import Phase


def state_of(position: Position) -> dict[str, Any]:
    return {
        "round": position.round,
        "era": position.era,
        "phase": position.phase,
        "turn": position.turn,
        "upper": position.upper,
        "lower": position.lower,
        "players": [
            {
                "nickname": nickname,
                "food": position.food[seat],
                "prestige": position.prestige[seat],
                "tribe": position.tribes[seat].cards,
            }
            for seat, nickname in enumerate(position.nicknames)
        ],
        "order": position.order,
        "track": position.track,
        "skipped": position.skipped,
        "upper_picks": position.upper_picks,
        "lower_picks": position.lower_picks,
        "discarded": position.discarded,
    }


@frozen
class PlayerState:
    nickname: str
    food: int
    prestige: int
    tribe: tuple[str, ...]


@frozen
class State:
    """A `state` as received, before it is known to be a position."""

    round: int
    era: int
    phase: Phase
    turn: int | None
    upper: tuple[str, ...]
    lower: tuple[str, ...]
    players: list[PlayerState]
    order: list[int | None]
    track: dict[str, int]
    skipped: tuple[int, ...]
    upper_picks: int
    lower_picks: int
    discarded: tuple[str, ...]

    def position(self) -> Position:
        """Raises `ValueError` for a state on which the rules could not run."""
        if not (self._seats_are_sound() and self._cards_are_sound()):
            raise ValueError("not a position of Mesos")
        return Position(
            nicknames=tuple(player.nickname for player in self.players),
            round=self.round,
            era=self.era,
            phase=self.phase,
            turn=self.turn,
            upper=self.upper,
            lower=self.lower,
            discarded=self.discarded,
            food=[player.food for player in self.players],
            prestige=[player.prestige for player in self.players],
            tribes=[Tribe.of(player.tribe) for player in self.players],
            order=self.order,
            track=self.track,
            skipped=self.skipped,
            upper_picks=self.upper_picks,
            lower_picks=self.lower_picks,
        )

    def _seats_are_sound(self) -> bool:
        seats = list(range(len(self.players)))
        on_order_tile = [seat for seat in self.order if seat is not None]
        return (
            len(self.order) == len(seats) in SETUPS
            and sorted([*on_order_tile, *self.track.values(), *self.skipped]) == seats
            and self.track.keys() <= set(SETUPS[len(seats)].tiles)
            and self.turn in ([None] if self.phase == "over" else seats)
            and self.phase != "refill"
            and (self.phase != "place" or self.turn in on_order_tile)
            and (self.phase != "pick" or self.turn in self.track.values())
        )

    def _cards_are_sound(self) -> bool:
        owned = [card for player in self.players for card in player.tribe]
        cards = [*owned, *self.upper, *self.lower, *self.discarded]
        return (
            1 <= self.round <= ROUNDS
            and self.era in ERAS
            and all(player.food >= 0 for player in self.players)
            and {self.upper_picks, self.lower_picks} <= {0, 1, 2}
            and len(CARDS.keys() & cards) == len(cards)
            and EVENTS.keys().isdisjoint(owned)
        )
