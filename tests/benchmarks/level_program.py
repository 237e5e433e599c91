"""A level as a program, so that the arena can set it against the level of another checkout.

    mesos arena "exec:python tests/benchmarks/level_program.py hard 0.05" \
                "exec:OTHER/.venv/bin/python tests/benchmarks/level_program.py hard 0.05"

Each plays with the Mesos that its Python has installed. Thinking is counted in processor time,
and each process reports at its end how much it used.
"""

import sys
from random import Random
from time import process_time

from mesos.bots import levels
from mesos.protocol.codec import decode_update
from mesos.protocol.updates import GameStarted, GameUpdate
from mesos.rules import set_up, shuffle


def main(level, seconds=1.0):
    times = []
    levels.normal(set_up("AB", shuffle(2, Random(0)))[0], Random(0))  # Reads the weights.
    for line in sys.stdin.buffer:
        update, _ = decode_update(line)
        if isinstance(update, GameStarted):
            seat, random = update.seat, Random(f"{update.match} {update.seat}")
        elif isinstance(update, GameUpdate) and update.state.turn == seat:
            start = process_time()
            move = levels.choose(level, update.state, random, float(seconds), process_time)
            times.append(1000 * (process_time() - start))
            print(move, flush=True)
    times.sort()
    spent = f"mean {sum(times) / len(times):.1f} ms, p99 {times[len(times) * 99 // 100]:.1f} ms"
    spent += f", worst {times[-1]:.1f} ms"
    print(f"{levels.__file__}: {len(times)} moves, {spent}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
