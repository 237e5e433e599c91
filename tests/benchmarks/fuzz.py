"""Coverage-guided fuzzing of our parsers. Needs atheris.

python -m tests.benchmarks.fuzz [SECONDS for each target]
"""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["mesos", "cattrs", "wsproto", "twisted.spread"]):
    from twisted.logger import LogLevel, formatEvent, globalLogPublisher

    from mesos.protocol.codec import COMMANDS, BadMessage, decode_command, decode_update, encode
    from mesos.protocol.records import decode_record, encode_record
    from mesos.protocol.updates import GameUpdate
    from mesos.rules import BadRecord, apply_move, legal_moves, replay, standings
    from mesos.rules.foresight import forecasts
    from tests.server.sessions.test_bad_input import message
    from tests.support.games import random_record
    from tests.support.wires import TRANSPORTS, feed, stream
    from tests.support.world import World


def command(data):
    with suppress(BadMessage):
        decoded = decode_command(data)
        assert decode_command(encode(*decoded)) == decoded


def update(data):
    with suppress(BadMessage):
        decoded, _ = decode_update(data)
        if isinstance(decoded, GameUpdate):
            forecasts(decoded.state)
            for move in legal_moves(decoded.state):
                apply_move(decoded.state, move)


def record(data):
    with suppress(BadRecord):
        decoded = decode_record(data)
        standings(replay(decoded)[-1].position, decoded.resigned, decoded.forfeit_winner)


def transport(world, name, errors, data):
    feed(world, name, data)
    assert not errors, formatEvent(errors[0]) + str(errors[0].get("log_failure"))
    assert not world.server.status()["connections"]


def targets(folder):
    """Each target's function and its seeds."""
    world, errors = World(folder / "mesos.db"), []
    globalLogPublisher.addObserver(lambda e: e["log_level"] >= LogLevel.error and errors.append(e))
    table = world.match(3)
    table[0].ask("SAY", text="hi")
    world.play(table)
    for player in table:
        player.drop()
    talk = [
        message("AUTHENTICATE", nickname="Zoë", token="t", bot=False),
        message("CREATE_LOBBY", players=2, private=True, clock=9, stand_in="easy"),
        message("SAY", text="hi"),
        message("ADD_BOT", level="easy"),
        message("START_LOBBY"),
        message("MOVE_TOTEM", tile="B", version=0),
        message("GET_RANKING", players=2, offset=0, limit=5),
        message("RESIGN"),
    ]
    return {
        "command": (command, talk + [message(name) for name in COMMANDS]),
        "update": (update, table[0].raw[:12] + table[0].raw[12::9] + table[0].raw[-3:]),
        "record": (record, [encode_record(random_record(n, 0, 0.1)) for n in (2, 5)]),
    } | {
        name: (partial(transport, world, name, errors), [stream(name, talk)]) for name in TRANSPORTS
    }


def fuzz(name, seconds, folder):
    function, seeds = targets(folder)[name]
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-max_len=20000", "-seed=1", "-verbosity=0"]
    options.append(f"-artifact_prefix={folder.parent}/mesos-")
    atheris.Setup([name, str(corpus), *options, "-print_final_stats=1"], lambda b: function(b))
    atheris.Fuzz()


if __name__ == "__main__":
    seconds, *child = sys.argv[1:] or ["60"]
    if child:
        fuzz(child[0], seconds, Path(child[1]))
    for name in ["command", "update", "record", *TRANSPORTS]:
        print(name, flush=True)
        with TemporaryDirectory() as folder:  # libFuzzer ends its process, so each gets one.
            subprocess.run([sys.executable, "-m", __spec__.name, seconds, name, folder], check=True)
