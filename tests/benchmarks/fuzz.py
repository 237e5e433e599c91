"""Coverage-guided fuzzing of our parsers. Needs atheris.

python -m tests.benchmarks.fuzz [SECONDS for each target] [TARGET]
"""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(
    include=["mesos", "cattrs", "wsproto", "twisted.spread", "twisted.web"]
):
    from twisted.logger import LogLevel, formatEvent, globalLogPublisher

    from mesos.presentation.actions.registry import STANDARD
    from mesos.protocol.codec import COMMANDS, BadMessage, decode_command, decode_update, encode
    from mesos.protocol.records import decode_record, encode_record
    from mesos.protocol.updates import GameUpdate
    from mesos.rules import BadRecord, apply_move, legal_moves, replay, standings
    from mesos.rules.foresight import forecasts
    from tests.frontends.web.hostile import FORMS, REQUESTS, send_bytes, send_form
    from tests.frontends.web.rig import Web
    from tests.server.sessions.test_bad_input import message
    from tests.support.games import random_record
    from tests.support.wires import TRANSPORTS, feed, stream
    from tests.support.world import World

WEB = ["http", "forms"]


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


def check_log(errors):
    assert not errors, formatEvent(errors[0]) + str(errors[0].get("log_failure"))


def transport(world, name, errors, data):
    feed(world, name, data)
    check_log(errors)
    assert not world.server.status()["connections"]


def http(tab, errors, data):
    assert send_bytes(tab, data) != 500
    check_log(errors)
    tab.web.world.skip(1)  # So that no limit by rate hides the rest.


def forms(tab, errors, data):
    for line in data.decode(errors="replace").splitlines()[:10]:
        assert send_form(tab, line) != 500
        check_log(errors)
        tab.web.world.skip(1)


def web_targets(world, errors):
    tab = Web(world).browser("127.0.0.1").enter("Visitor")
    posts = [*FORMS, "\n".join(FORMS), *(f"action={kind.id}%3A1" for kind in STANDARD)]
    posts += ["\n".join(f"pick={n * step}" for n in range(10)) for step in range(1, 30)]
    return {
        "http": (partial(http, tab, errors), REQUESTS),
        "forms": (partial(forms, tab, errors), [post.encode() for post in posts]),
    }


def target(name, folder):
    """A target's function and its seeds."""
    world, errors = World(folder / "mesos.db"), []
    globalLogPublisher.addObserver(lambda e: e["log_level"] >= LogLevel.error and errors.append(e))
    table = world.match(3)
    table[0].ask("SAY", text="hi")
    world.play(table)
    for player in table:
        player.drop()
    if name in WEB:
        return web_targets(world, errors)[name]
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
    targets = {
        "command": (command, talk + [message(name) for name in COMMANDS]),
        "update": (update, table[0].raw[:12] + table[0].raw[12::9] + table[0].raw[-3:]),
        "record": (record, [encode_record(random_record(n, 0, 0.1)) for n in (2, 5)]),
    } | {
        each: (partial(transport, world, each, errors), [stream(each, talk)]) for each in TRANSPORTS
    }
    return targets[name]


def fuzz(name, seconds, folder):
    function, seeds = target(name, folder)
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
    if len(child) == 2:
        fuzz(child[0], seconds, Path(child[1]))
    for name in child or ["command", "update", "record", *TRANSPORTS, *WEB]:
        print(name, flush=True)
        with TemporaryDirectory() as folder:  # libFuzzer ends its process, so each gets one.
            subprocess.run([sys.executable, "-m", __spec__.name, seconds, name, folder], check=True)
