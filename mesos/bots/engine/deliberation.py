"""Spending a thinking time: first on this round, then on the next, over sampled deals."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf, sqrt
from random import Random
from typing import NamedTuple

from mesos.bots.engine.contenders import is_settled, leaves, narrow
from mesos.bots.engine.evaluation import TIE_BREAK
from mesos.bots.engine.leads import leads
from mesos.bots.engine.network import Networks, read_networks
from mesos.bots.engine.rounds import Draw, NextRound, open_table
from mesos.bots.engine.search import Node, OutOfTime, RoundSearch, likely_end
from mesos.bots.engine.table import End
from mesos.rules import Position, apply_move
from mesos.rules.cards import ROUNDS

SLACKS = (0.0, 2.0, 5.0, 10.0, 20.0)
"""A round is searched with each in turn, while there is time."""
ROUND_SHARE = 0.3
"""Of the thinking time. If the next round's cards are known, it has as much again."""
THINKING_SHARE = 0.78
"""Of the time allowed. Freeing what the search has made takes the rest."""
PRIOR_DEALS = 2.5
"""The evaluation at the end of a round counts for as much as so many deals of the next."""
ENOUGH_DEALS = 200
THOROUGH_SECONDS = 0.003
"""From this thinking time, times the cube of the players, the effort is thorough."""
WIDTH = 0.9
"""At most so many ends are tried, times the root of the rounds that there is time to play."""


class _Effort(NamedTuple):
    """How the rounds to come are looked at."""

    search: bool
    """Whether a sampled round is searched, or only has its totems placed with care."""
    trust: float
    """How much of a sampled round's surprise is believed. The rest is its own error."""
    margin: float
    """A line is followed into a sampled round if it is within so many points of the best."""
    known_margin: float
    """Likewise into a known round, whose luck does not even out."""


_QUICK = _Effort(search=False, trust=0.6, margin=7.5, known_margin=7.5)
_THOROUGH = _Effort(search=True, trust=0.9, margin=10.0, known_margin=16.0)


class Line(NamedTuple):
    lead: float
    end: Position
    """The end of the round, with the best play that the search found."""
    worths: list[float]
    """Each seat's expected final score, give or take a constant."""


def deliberate(
    position: Position,
    random: Random,
    seconds: float,
    clock: Callable[[], float],
    compared: Sequence[str] = (),
) -> dict[str, Line]:
    """The best move first, then any that were still close to it.

    With `compared`, it looks at those moves alone, and keeps them however badly they do.
    """
    with _collector_paused():
        deliberation = _Deliberation(position, read_networks(), seconds, clock, compared)
        deliberation.run(random)
        return deliberation.lines()


def best_move(
    position: Position,
    random: Random,
    seconds: float,
    clock: Callable[[], float],
    networks: Networks,
) -> str:
    with _collector_paused():
        return _Deliberation(position, networks, seconds, clock).run(random)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes many objects and no cycles, and a full collection could take all its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def settle(position: Position, seat: int) -> Line:
    """A seat's line from any position, by a quick search of this round alone."""
    if position.phase == "over":
        worths = [p + TIE_BREAK * f for p, f in zip(position.prestige, position.food, strict=True)]
        return Line(leads(worths, ROUNDS)[seat], position, worths)
    search = RoundSearch(*open_table(position, read_networks()[len(position.seats)]))
    search.grow(search.root, 0)
    return _line(search, search.root, position, seat)


def slip(position: Position, move: str) -> float | None:
    """The lead that a move gives away, by a quick search of this round. None with no choice."""
    assert position.turn is not None
    table, draft = open_table(position, read_networks()[len(position.seats)])
    choices = table.moves(draft)
    if len(choices) == 1:
        return None
    search = RoundSearch(table, draft)
    search.restrict(search.root, [*choices, move])
    played = search.root.children[move]
    search.grow(played, 0)
    search.grow(search.root, 0)
    return search.root.end.leads[position.turn] - played.end.leads[position.turn]


def plain_worths(position: Position, move: str) -> list[float]:
    """Each seat's worth after a move if nobody thinks hard, for as long as the cards are known."""
    table, draft = open_table(position, read_networks()[len(position.seats)])
    end = likely_end(table, table.after(draft, move))
    if position.round < ROUNDS and (next_round := NextRound.after(position, table)).known:
        end = likely_end(*next_round.open(end, next(next_round.draws(Random(0)))))
    return end.worths


def _line(search: RoundSearch, node: Node, position: Position, seat: int) -> Line:
    """`node` is the search's node for the position."""
    for move in search.best_moves(node):
        position, _ = apply_move(position, move)
    return Line(node.end.leads[seat], position, node.end.worths)


class _Deliberation:
    def __init__(
        self,
        position: Position,
        networks: Networks,
        seconds: float,
        clock: Callable[[], float],
        compared: Sequence[str] = (),
    ) -> None:
        assert position.turn is not None
        self._position, self._seat, self._compared = position, position.turn, compared
        self._timer = _Timer(clock, THINKING_SHARE * seconds)
        thorough = seconds >= THOROUGH_SECONDS * len(position.seats) ** 3
        self._effort = _THOROUGH if thorough else _QUICK
        self._table, draft = open_table(position, networks[len(position.seats)])
        self._search = RoundSearch(self._table, draft, self._timer.expired)
        self._root = self._search.root

    def run(self, random: Random) -> str:
        """Think, and return the best move."""
        root = self._root
        if self._compared:
            self._search.restrict(root, self._compared)
        else:
            self._search.expand(root, inf)
        if len(root.children) > 1 or self._compared:
            self._search_this_round()
            if self._position.round < ROUNDS:
                self._look_ahead(NextRound.after(self._position, self._table), random)
        return root.best_move()

    def lines(self) -> dict[str, Line]:
        lines = {
            move: _line(self._search, node, apply_move(self._position, move)[0], self._seat)
            for move, node in self._root.children.items()
        }
        return dict(sorted(lines.items(), key=lambda item: -item[1].lead))

    def _search_this_round(self) -> None:
        """The first pass may take all the time."""
        last = self._position.round == ROUNDS
        with suppress(OutOfTime):
            for slack in SLACKS:
                self._search.grow(self._root, slack)
                for move in self._compared:
                    self._search.grow(self._root.children[move], slack)
                self._timer.allow(1 if last else ROUND_SHARE)
        if self._root.slack < 0:
            # Cut short, it would prefer the tiles that no rival has yet had the chance to answer.
            for child in self._root.children.values():
                if child.slack < 0 and child.draft.waiting:
                    child.children, child.end = {}, likely_end(self._table, child.draft)

    def _narrow(self, margin: float, most: float = inf) -> list[End]:
        """The ends that are still worth trying: none, once the move is clear."""
        ends = narrow(self._root, margin, most, self._compared)
        return [] if is_settled(self._root) and not self._compared else ends

    def _look_ahead(self, next_round: NextRound, random: Random) -> None:
        if next_round.known:
            draw = next(next_round.draws(random))
            if not self._search_known_round(next_round, draw) or next_round.number == ROUNDS:
                return
            next_round = next_round.following(draw)
        if len(self._compared) == 1:
            return  # Sampled deals tell moves apart, but add little to the worth of a single one.
        self._timer.allow(1)
        with suppress(OutOfTime):
            self._race(next_round, random)

    def _search_known_round(self, next_round: NextRound, draw: Draw) -> bool:
        """Carry the tree on through a round whose cards are known. Returns whether it did."""
        last, margin = next_round.number == ROUNDS, self._effort.known_margin
        self._timer.allow(1 if last else 2 * ROUND_SHARE)
        if not self._narrow(margin):
            return False
        try:
            # The first search shows how many more there is time for.
            before, first = self._timer.left(), self._root.end
            searches = {first: self._searched(next_round, first, draw)}
            ends = self._narrow(margin, max(2, self._timer.repeats(before) / 2))
            searches |= {e: self._searched(next_round, e, draw) for e in ends if e is not first}
        except OutOfTime:
            return False
        if not ends:
            return False
        for leaf in leaves(self._root):
            self._search.carry_on(leaf, searches[leaf.end].root)
        with suppress(OutOfTime):
            for slack in SLACKS[1:]:
                for end in ends:
                    searches[end].grow(searches[end].root, slack)
        narrow(self._root, margin, keep=self._compared)
        return True

    def _searched(self, next_round: NextRound, end: End, draw: Draw) -> RoundSearch:
        search = RoundSearch(*next_round.open(end, draw), self._timer.expired)
        search.grow(search.root, 0)
        return search

    def _race(self, next_round: NextRound, random: Random) -> None:
        """Play the next round from each end, on the same deals, until one move is left."""
        search, trust, margin, _ = self._effort
        ends, before = self._narrow(margin), self._timer.left()
        priors = {end: end.worths for end in ends}
        deals, played = PRIOR_DEALS, 0

        def play(end: End, draw: Draw) -> list[float]:
            nonlocal played
            if search:
                found = self._searched(next_round, end, draw).root.end
            else:
                found = likely_end(*next_round.open(end, draw), self._timer.expired)
            played += 1
            return _blend(priors[end], found.worths, trust)

        def most() -> float:
            return max(2, WIDTH * sqrt(played * self._timer.repeats(before)))

        for draw in next_round.draws(random):
            if not ends or deals >= ENOUGH_DEALS:
                return
            results = {self._root.end: play(self._root.end, draw)}
            if played == 1:  # That shows how many ends there is time for.
                ends = self._narrow(margin, most())
            results |= {end: play(end, draw) for end in ends if end not in results}
            deals += 1
            for end, worths in results.items():
                end.revise(_blend(end.worths, worths, 1 / deals), next_round.number - 1)
            ends = self._narrow(margin * trust * sqrt(PRIOR_DEALS / deals), most())


def _blend(old: list[float], new: list[float], share: float) -> list[float]:
    return [before + share * (after - before) for before, after in zip(old, new, strict=True)]


class _Timer:
    """A thinking time, of which only a share may be allowed for now."""

    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self._clock, self._start, self._seconds = clock, clock(), seconds
        self._deadline = self._start + seconds

    def allow(self, share: float) -> None:
        self._deadline = self._start + share * self._seconds

    def left(self) -> float:
        return self._deadline - self._clock()

    def expired(self) -> bool:
        return self._clock() > self._deadline

    def repeats(self, left_before: float) -> float:
        """How many times over there is time for what has been done since `left` gave that."""
        left = self.left()
        return left / max(left_before - left, 1e-4) if left > 0 else 0
