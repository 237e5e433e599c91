"""Search to the end of a round, within which nothing is hidden. Each seat plays for its lead."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from mesos.bots.engine.model import FACES
from mesos.bots.engine.table import Draft, End, Table

WITHIN = 6.0
"""Among several rivals, a card is tried if its gain is within so many points of the best card's,
plus the slack. Against one rival, any card may be worth taking just to deny it."""
NEXT_ROUND = "next round"
"""Stands for the move from the end of a round to the start of the next."""

_STARS = {card for card, face in FACES.items() if face.stars}


class OutOfTime(Exception):
    pass


class Node:
    """A point in the round, the moves tried from it, and the end that the best of them leads to."""

    __slots__ = ("children", "draft", "end", "moves", "seat", "slack")

    def __init__(self, draft: Draft, end: End) -> None:
        self.draft, self.end, self.seat = draft, end, draft.seat
        self.moves: dict[str, float] = {}
        self.children: dict[str, Node] = {}
        self.slack = -1.0
        """The most with which it has been searched."""

    def best_move(self) -> str:
        seat, children = self.seat, self.children
        if seat is None:
            return NEXT_ROUND
        return max(children, key=lambda move: children[move].end.leads[seat])


class RoundSearch:
    """Best-first search. A move is first judged by playing the round out greedily.

    The search then follows every line on which the seats together give up no more than a slack,
    in points, against their best moves so far.
    """

    def __init__(self, table: Table, draft: Draft, expired: Callable[[], bool] = bool) -> None:
        self._table, self._expired = table, expired
        self._nodes: dict[Draft, Node] = {}
        self.root = self._node(draft)

    def _node(self, draft: Draft) -> Node:
        node = self._nodes.get(draft)
        if node is None:
            node = self._nodes[draft] = Node(draft, self._table.play_out(draft))
        return node

    def _add_move(self, node: Node, move: str) -> Node:
        child = node.children[move] = self._node(self._table.after(node.draft, move))
        return child

    def restrict(self, node: Node, moves: Iterable[str]) -> None:
        """Try these moves from a node, and no others."""
        node.moves = dict.fromkeys(moves, 0.0)
        self.expand(node, 0)

    def expand(self, node: Node, within: float) -> None:
        """Try the moves whose gain is within some points of the best."""
        if not node.moves:
            node.moves = self._table.moves(node.draft)
        # What stars gain depends on the rivals' answers, so it is no guide.
        gains = {m: gain for m, gain in node.moves.items() if m not in _STARS}
        floor = max(gains.values(), default=0) - within
        for move in node.moves:
            if gains.get(move, floor) >= floor and move not in node.children:
                self._add_move(node, move)

    def best_moves(self, node: Node) -> Iterator[str]:
        """From a node to the end of the round. Where the search stopped short, they are greedy."""
        while node.seat is not None:
            if not node.children:
                self._add_move(node, next(iter(self._table.moves(node.draft))))
            move = node.best_move()
            yield move
            node = node.children[move]

    def carry_on(self, leaf: Node, next_round: Node) -> None:
        """Join the root of a search of the next round to the end of a line."""
        for move in self.best_moves(leaf):
            leaf = leaf.children[move]
        leaf.children = {NEXT_ROUND: next_round}

    def grow(self, node: Node, slack: float) -> None:
        """Raises `OutOfTime`, and leaves the tree fit for use."""
        seat = node.seat
        if seat is None or node.slack >= slack:
            return
        if self._expired():
            raise OutOfTime
        self.expand(node, WITHIN + slack if len(node.draft.holdings) > 2 else inf)
        children = list(node.children.values())
        while True:
            children.sort(key=lambda child: -child.end.leads[seat])
            node.end = children[0].end
            best = node.end.leads[seat]
            for child in children:
                left = slack - (best - child.end.leads[seat])
                if child.seat is not None and left >= 0 and left > child.slack:
                    # A little more than is needed, so that a small change asks for no new pass.
                    self.grow(child, left if child.slack < 0 else min(slack, left + 0.5))
                    break
            else:
                break
        node.slack = slack


def likely_end(table: Table, draft: Draft, expired: Callable[[], bool] = bool) -> End:
    """A quick idea of how a round will go: totems are placed with care, and cards greedily."""
    return _place(table, draft, table.play_out(draft), expired)


def _place(table: Table, draft: Draft, greedy: End, expired: Callable[[], bool]) -> End:
    """A tile mostly gets worse once the rivals answer it, so only the best so far is followed."""
    if not draft.waiting:
        return greedy
    if expired():
        raise OutOfTime
    seat = draft.waiting[0]
    drafts = [table.after(draft, tile) for tile in table.moves(draft)]
    options = [(greedy, drafts[0]), *[(table.play_out(after), after) for after in drafts[1:]]]
    options.sort(key=lambda option: -option[0].leads[seat])
    best = _place(table, options[0][1], options[0][0], expired)
    for hoped, after in options[1:]:
        if hoped.leads[seat] > best.leads[seat] and len(draft.waiting) == 2:
            end = _place(table, after, hoped, expired)
            if end.leads[seat] > best.leads[seat]:
                best = end
    return best
