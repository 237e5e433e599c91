"""Narrowing a search's tree to the lines that could still turn out best."""

from collections.abc import Collection
from math import inf

from mesos.bots.engine.search import Node
from mesos.bots.engine.table import End

LATER_MOVES = 2.5
"""What is given up after the first move counts so many times over, since it can be thought over
again, and only the first move has to be chosen now."""


def narrow(root: Node, margin: float, most: float = inf, keep: Collection[str] = ()) -> list[End]:
    """Drop the lines that give up more than a margin, or lead to any but the `most` best ends.

    The first moves in `keep` stay in any case. Returns the ends that are left.
    """
    _back_up(root, set())
    regrets: dict[Node, float] = {}
    for move, child in root.children.items():
        _add_regrets(child, 0 if move in keep else _given_up(root, child), margin, regrets)
    by_regret = sorted(regrets, key=regrets.__getitem__)
    first_moves = set(root.children.values())
    # However few there is time for, the ends of the two best first moves are among them.
    rivals = list(dict.fromkeys(node.end for node in by_regret if node in first_moves))[:2]
    ends = {*rivals, *[root.children[move].end for move in keep]}
    for node in by_regret:
        if len(ends) + 1 <= most:
            ends.add(node.end)
    for node in (root, *regrets):
        node.children = {
            move: child
            for move, child in node.children.items()
            if child in regrets and child.end in ends
        }
    return list(_ends_below(root))


def is_settled(root: Node) -> bool:
    """Whether the best move leaves open every end that the others do, as the same picks would."""
    return len(_ends_below(root.children[root.best_move()])) == len(_ends_below(root))


def leaves(node: Node) -> list[Node]:
    """The nodes at which the lines from a node stop, each once."""
    found, seen, waiting = [], {node}, [node]
    while waiting:
        node = waiting.pop()
        if not node.children:
            found.append(node)
        fresh = [child for child in node.children.values() if child not in seen]
        seen.update(fresh)
        waiting += fresh
    return found


def _ends_below(node: Node) -> dict[End, None]:
    return dict.fromkeys(leaf.end for leaf in leaves(node))


def _given_up(node: Node, child: Node) -> float:
    return 0 if node.seat is None else node.end.leads[node.seat] - child.end.leads[node.seat]


def _add_regrets(node: Node, regret: float, margin: float, regrets: dict[Node, float]) -> None:
    """A node's regret is the least that is given up on any way to it."""
    if regret <= margin and regret < regrets.get(node, inf):
        regrets[node] = regret
        for child in node.children.values():
            _add_regrets(child, regret + LATER_MOVES * _given_up(node, child), margin, regrets)


def _back_up(node: Node, done: set[Node]) -> None:
    if node.children and node not in done:
        done.add(node)
        for child in node.children.values():
            _back_up(child, done)
        node.end = node.children[node.best_move()].end
