"""The server's CPU time for each page of the browser client, at the usual size and at ten times.

python -m tests.benchmarks.web_screens
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from tests.frontends.web.rig import Web, play
from tests.support.world import World

USUAL = {"public tables": 10, "own seats": 5, "lines of chat": 40, "finished matches": 3}
REPEATS = 5


def milliseconds(work):
    start = process_time()
    work()
    return (process_time() - start) * 1000


def again(tab):
    """A page after some change elsewhere on it: the presenter's view is made anew."""
    core = tab.web.front._cores.find(tab.credentials)

    def once():
        core.presenter.changed("page")
        return milliseconds(tab.refresh)

    return min(once() for _ in range(REPEATS))


def timed(tab, action=None, url=None, **values):
    first = milliseconds(lambda: tab.post(action, **values) if action else tab.visit(url))
    assert tab.state("refused") is None, tab.notices
    return first, again(tab), len(tab.html)


def say(web, speaker, lines):
    for number in range(lines):
        speaker.ask("SAY", text=f"This is line {number} of the chat")
        web.world.advance(2)


def pages(web, scale):
    size = {name: count * scale for name, count in USUAL.items()}
    ada = web.browser("127.0.0.1").enter("Ada")
    for _ in range(size["finished matches"]):
        play([ada.post("solo:", players=2, level="easy")])
    for _ in range(size["own seats"] - 1):
        ada.post("create:").post("tables:")
    for number in range(size["public tables"]):
        host = web.world.sign_in(f"Host {number}")
        host.ask("CREATE_LOBBY", players=4, private=False, patience=3600)
    web.world.advance(1)
    yield "tables", timed(ada, url="/")
    for action in ("ranking", "matches", "who", "record", "settings", "guide"):
        yield action, timed(ada, f"{action}:")
        ada.visit("/")

    yield "lobby, new", timed(ada, "create:", players=5)
    ben = web.world.sign_in("Ben")
    ben.ask("JOIN_LOBBY", lobby=ada.state("version"))
    say(web, ben, size["lines of chat"])
    yield "lobby", timed(ada.refresh(), "fill:")
    ada.post("start:")
    random = Random(0)

    def play_while(going_on):
        while ada.refresh().screen == "match" and (ben.to_move or going_on()):
            if ben.to_move:
                ben.move(random.choice(ben.update["legal"]))
            else:
                ada.move(random.choice(ada.moves))

    play_while(lambda: ben.update["state"]["round"] < 10)
    yield "board, round 10", timed(ada, f"select:{ada.moves[0]}")
    for sheet in ("menu", "score", "ledger", "to-come", "log"):
        yield sheet, timed(ada, url=f"/?sheet={sheet}")
    ada.visit("/").post("undo:")
    play_while(lambda: True)
    yield "result", timed(ada, url="/")
    yield "replay", timed(ada, "replay:")
    yield "replay, a step", timed(ada, "step:")


def measure(scale):
    with TemporaryDirectory() as folder:
        web = Web(World(Path(folder) / "mesos.db"))
        return dict(pages(web, scale))


def cells(first, later, size):
    return f"{first:10.1f}{later:8.1f}{size / 1000:6.0f}"


def main():
    usual, large = measure(1), measure(10)
    print("Usual:", ", ".join(f"{count} {name}" for name, count in USUAL.items()))
    print(f"{'':16}{'first, again (ms), kB':>24}{'at ten times':>24}")
    for name in usual:
        print(f"{name:16}{cells(*usual[name])}{cells(*large[name])}")


if __name__ == "__main__":
    main()
