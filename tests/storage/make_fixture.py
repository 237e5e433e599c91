"""Have a real server write a fixture: python -m tests.storage.make_fixture NAME [PYTHON]

PYTHON is that of the installation whose server is to run. Beside the database goes a JSON file of
the players' tokens and of what that server told them, which every later version must tell them too.
"""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

FIXTURES = Path(__file__).parent / "fixtures"
MOVES = {
    "place": ("MOVE_TOTEM", "tile"),
    "pick": ("CHOOSE_CARD", "card"),
    "extra": ("EXTRA_DRAW", "card"),
}
QUERIES = [
    ("GET_RATINGS", {}),
    ("GET_MATCHES", {}),
    *(("GET_RANKING", {"players": n, "practice": p}) for n in (2, 3) for p in (False, True)),
]


class Player:
    def __init__(self, port, nickname, token=None):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.lines = self.socket.makefile("rb")
        self.last = {}
        self.nickname = nickname
        self.token = self.ask("AUTHENTICATE", nickname=nickname, token=token)["token"]

    def ask(self, kind, **payload):
        self.socket.sendall(
            json.dumps({"type": kind, "id": 1, "payload": payload}).encode() + b"\n"
        )
        while True:
            message = json.loads(self.lines.readline())
            self.last[message["type"]] = message.get("payload")
            if message.get("id"):
                assert message["type"] != "ERROR", message
                return message.get("payload")

    def catch_up(self):
        self.ask("PING")
        return self.last

    def move(self, move):
        update = self.last["GAME_UPDATE"]
        kind, field = MOVES[update["state"]["phase"]]
        if move == "pass":
            self.ask("PASS", version=update["version"])
        else:
            self.ask(kind, version=update["version"], **{field: move})

    def close(self):
        self.lines.close()
        self.socket.close()


def start(players, bots=0, **settings):
    host, *guests = players
    for player in players:
        player.catch_up().clear()
    code = host.ask("CREATE_LOBBY", players=len(players) + bots, **settings)["lobby"]
    for guest in guests:
        guest.ask("JOIN_LOBBY", lobby=code)
    for _ in range(bots):
        host.ask("ADD_BOT", level="easy")
    host.ask("START_LOBBY")
    return players


def play(players, random, moves=1000):
    while moves and "GAME_OVER" not in players[0].catch_up():
        time.sleep(0.02)  # Within the server's limit on messages.
        for player in players:
            heard = player.catch_up()
            update = heard["GAME_UPDATE"]
            if (
                "GAME_OVER" not in heard
                and update["state"]["turn"] == heard["GAME_STARTED"]["seat"]
            ):
                player.move(random.choice(update["legal"]))
                moves -= 1
                break


@contextmanager
def server(python, database):
    command = [python, "-m", "mesos", "serve", f"--database={database}", "--tcp=0", "--pb=0"]
    log = database.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--heartbeat=600"], stdout=output, stderr=output, cwd=database.parent
        )
    try:
        while not (found := re.search(r"JSON lines on \S+:(\d+)", log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        yield int(found[1])
    finally:
        process.terminate()
        process.wait()


def first_evening(port, random):
    names = ["Ada", "Bo", "Cy", "Dì 李", "Ed", "Flo", "Gus", "Hal", "Flint"]
    everyone = ada, bo, cy, di, ed, flo, gus, hal, flint = [Player(port, name) for name in names]
    play(start([ada, bo]), random)
    play(start([ada, cy, flint], private=True), random)
    play(start([ada], bots=1), random)
    play(start([bo, cy]), random, 20)
    cy.ask("RESIGN")
    play(start([di, ed, flo]), random, 9)
    flo.ask("RESIGN")
    play(start([gus, hal], private=True, clock=600), random, 5)
    return {player.nickname: player.token for player in everyone}, everyone


def second_evening(port, random, tokens):
    """Its moves follow a restart, and Cy misses the end of a match."""
    players = {nickname: Player(port, nickname, token) for nickname, token in tokens.items()}
    ada, bo, cy = players["Ada"], players["Bo"], players["Cy"]
    play([players["Gus"], players["Hal"]], random, 6)
    play(start([bo, cy]), random, 12)
    told = {"tokens": tokens, "server": ada.last["HELLO"]["server"]}
    cy.close()
    del players["Cy"]
    bo.ask("RESIGN")
    told["missed"] = {"Cy": bo.last["GAME_OVER"]}
    play(start([ada], bots=2), random, 4)
    time.sleep(5)  # For the bots to move.
    told["queries"] = [[kind, query, ada.ask(kind, **query)] for kind, query in QUERIES]
    told["records"] = {
        match: ada.ask("GET_RECORD", match=match)["record"] for match in (1, 2, 3, 4)
    }
    told["seated"] = {}
    for nickname in ("Ada", "Dì 李", "Ed", "Gus", "Hal"):
        heard = players[nickname].catch_up()
        started, update = heard["GAME_STARTED"], heard["GAME_UPDATE"]
        told["seated"][nickname] = {
            **{name: started[name] for name in ("match", "seat", "settings", "practice", "bots")},
            **{name: update[name] for name in ("version", "legal")},
            "turn": update["state"]["turn"],
        }
    return told, players


def main(name, python=sys.executable):
    random = Random(1)
    with TemporaryDirectory() as folder:
        database = Path(folder, "server.db")
        with server(python, database) as port:
            tokens, _still_connected = first_evening(port, random)
        with server(python, database) as port:
            told, _still_connected = second_evening(port, random, tokens)
        shutil.copyfile(database, FIXTURES / f"{name}.db")
    (FIXTURES / f"{name}.json").write_text(json.dumps(told) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
