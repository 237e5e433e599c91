"""The program behind `py:MODULE:FUNCTION`: it calls the function whenever its seat is to move.

In a process of its own, a function that hangs or crashes loses one game and no more.
"""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import signature
from random import Random

from mesos.protocol.codec import decode_update
from mesos.protocol.updates import GameStarted, GameUpdate
from mesos.rules import Position


def _load(folder: str, module: str, name: str) -> Callable[[Position, Random], object]:
    sys.path.insert(0, folder)
    function = getattr(import_module(module), name, None)
    if not callable(function):
        sys.exit(f"{module} has no function {name}")
    try:
        signature(function).bind(None)
    except TypeError:
        return lambda position, random: function(position, random)
    return lambda position, _: function(position)


def main(folder: str, module: str, name: str) -> None:
    # Whatever the function prints goes to stderr, so that it is not taken for a move.
    moves = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    choose, seat, random = _load(folder, module, name), None, Random()
    for line in sys.stdin.buffer:
        update, _ = decode_update(line)
        if isinstance(update, GameStarted):
            seat, random = update.seat, Random(f"{update.match} {update.seat}")
        elif isinstance(update, GameUpdate) and update.state.turn == seat:
            move = str(choose(update.state, random))
            print(
                move if move.isprintable() and move.strip() else repr(move), file=moves, flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
