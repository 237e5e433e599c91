"""The search behind hints and reviews. It gives the same answer on any machine, at any time.

Its thinking time is counted in steps of the search, and it imagines deals from a fixed seed. So all
that it finds depends on the public position alone.
"""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random

from mesos.bots.engine.deliberation import Line, deliberate
from mesos.rules import Position
from mesos.rules.cards import ROUNDS
from mesos.rules.guided import guided_moves

SECONDS = {2: 0.16, 3: 0.09, 4: 0.06, 5: 0.04}
"""To choose a move, by table size. With these, a whole game takes about seven seconds to review."""
_COMPARING_SHARE = 0.4
_LAST_ROUNDS_FACTOR = 5
"""The last two rounds hold no more luck, so the search can tell who wins if it is given longer."""
_LEAST_SECONDS = 0.001
"""Times the square of the players. With less, a move may be judged before it is answered."""
_STEP_SECONDS = 70e-6
"""What one step of the search takes for each player, on the machine of our benchmarks."""


def best_line(
    position: Position, seconds: float | None = None, guided: bool = False
) -> tuple[str, Line]:
    """The best move, and what it leads to. If `guided`, the best that keeps to the lesson."""
    among, allowed = guided_moves(position) if guided else (), _allowed(position, seconds)
    lines = deliberate(position, Random(0), allowed, step_clock(position), among)
    return next(iter(lines.items()))


def compare(
    position: Position, moves: Sequence[str], seconds: float | None = None
) -> dict[str, Line]:
    """What each of some moves leads to, however bad it is."""
    allowed = _allowed(position, seconds, _COMPARING_SHARE)
    return deliberate(position, Random(0), allowed, step_clock(position), moves)


def _allowed(position: Position, seconds: float | None, share: float = 1) -> float:
    players = len(position.seats)
    if seconds is None:
        seconds = SECONDS[players]
    if position.round >= ROUNDS - 1:
        share = _LAST_ROUNDS_FACTOR
    return max(share * seconds, _LEAST_SECONDS * players**2)


def step_clock(position: Position) -> Callable[[], float]:
    """A clock that goes on by one step of the search each time that it is read."""
    steps, step_seconds = count(), _STEP_SECONDS * len(position.seats)
    return lambda: next(steps) * step_seconds
