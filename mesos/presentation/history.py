"""What can be read from a match's history: its log, a seat's ledger and the scores by round."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from attrs import frozen

from mesos.presentation.words.game.log import Entry, narrate
from mesos.rules import Event, Tribe
from mesos.rules.scoring import tribe_score

History = Sequence[Sequence[Event]]
"""The events of each version, from the setup's."""

_narrate = lru_cache(256)(narrate)
"""So that the browsers at one table, whose clients share a process, share their lines too."""


class Narration:
    """The log of a history that may grow. Each move is put into words once."""

    def __init__(self, history: History, nicknames: Sequence[str]) -> None:
        self.history = history
        self._nicknames = tuple(nicknames)
        self._by_version: list[list[Entry]] = []

    def entries(self, start: int = 0, stop: int | None = None) -> list[Entry]:
        """The lines of a range of versions."""
        for events in self.history[len(self._by_version) : stop]:
            self._by_version.append(_narrate(tuple(events), self._nicknames))
        return list(chain.from_iterable(self._by_version[start:stop]))


@frozen
class LedgerLine:
    round: int
    change: Event
    food_after: int
    prestige_after: int


def ledger(history: History, seat: int) -> Iterator[LedgerLine]:
    """Every change of a seat's food and prestige."""
    round_, food, prestige = 1, 0, 0
    for event in chain.from_iterable(history):
        if event.kind == "round":
            round_ = event.number
        elif event.kind == "change" and event.seat == seat:
            food, prestige = food + event.food, prestige + event.prestige
            yield LedgerLine(round_, event, food, prestige)


def scores_by_round(history: History, players: int) -> list[list[int]]:
    """For each finished round, each seat's "if it ended now" score. The tenth is the final one."""
    prestige, tribes = [0] * players, [Tribe.of(())] * players
    rounds = []
    for event in chain.from_iterable(history):
        if event.kind == "scoring" or (event.kind == "round" and event.number > 1):
            rounds.append([p + tribe_score(t) for p, t in zip(prestige, tribes, strict=True)])
        elif event.seat is not None:
            prestige[event.seat] += event.prestige
            if event.kind == "take" and event.card:
                tribes[event.seat] = tribes[event.seat].plus(event.card)
    return rounds


def prestige_by_cause(history: History, seat: int) -> dict[str, int]:
    """What a seat won and lost before the final scoring."""
    totals: dict[str, int] = {}
    for event in takewhile(lambda event: event.kind != "scoring", chain.from_iterable(history)):
        if event.seat == seat and event.cause and event.prestige:
            totals[event.cause] = totals.get(event.cause, 0) + event.prestige
    return totals
