"""Use an installed Mesos as people would. Run it with that Python, in an empty folder."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

BIN, HERE = Path(sys.executable).parent, Path.cwd()
os.environ |= {"XDG_DATA_HOME": str(HERE), "XDG_CONFIG_HOME": str(HERE)}
os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

# More turns than any match has. Those left over are refused, and change nothing.
TURNS = "any\n" * 40


def start(stack: ExitStack, program: str, *arguments: str, typed: str = "") -> subprocess.Popen:
    command = ["timeout", "120", str(BIN / program), *arguments]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
    stack.enter_context(process)
    stack.callback(process.terminate)
    process.stdin.write(typed)
    process.stdin.close()
    return process


def read_until(process: subprocess.Popen, pattern: str) -> str:
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found[1]
    sys.exit(f"{process.args} ended without printing {pattern!r}")


def mesos(*arguments: str, typed: str = "") -> str:
    command = [BIN / "mesos", *arguments]
    return subprocess.check_output(command, input=typed, encoding="utf-8", timeout=120)


def play_match(addresses: dict[str, str], players: int) -> None:
    """A host on lines, and guests on alternate transports, the last of several being a bot."""
    record = HERE / f"match-{players}.json"
    with ExitStack() as stack:

        def client(command: str, number: int, *more: str, typed: str = "") -> subprocess.Popen:
            transport = ("tcp", "pb")[number % 2]
            where = [addresses[transport], f"--transport={transport}"]
            name = f"--nickname=Seat{number}of{players}"
            return start(stack, "mesos", command, *where, name, *more, typed=typed)

        script = f"create {players}\nwait full\nstart\n{TURNS}wait end\nsave {record}\n"
        clients = [client("text", 0, typed=script)]
        code = read_until(clients[0], r"\b([A-Z]{5})\b")
        for number in range(1, players):
            if number == players - 1 > 1:
                clients.append(client("bot", number, f"--lobby={code}"))
            else:
                clients.append(client("text", number, typed=f"join {code}\n{TURNS}wait end\n"))
        for process in clients:
            stack.enter_context(
                subprocess.Popen(["cat"], stdin=process.stdout, stdout=subprocess.DEVNULL)
            )
        assert [process.wait() for process in clients] == [0] * players
    replayed = json.loads(mesos("replay", "--json", str(record)))
    assert len(replayed["standings"]) == players and "unfinished" not in mesos(
        "replay", str(record)
    )
    print(f"{players} players:", [standing["prestige"] for standing in replayed["standings"]])


def open_first_page(url: str) -> None:
    """The page, in Italian, with the style sheet that it names."""
    opener = build_opener(ProxyHandler({}))
    page = opener.open(Request(url, headers={"Accept-Language": "it"})).read().decode()
    assert 'name="nickname"' in page and 'lang="it"' in page
    sheet = re.search(r'href="([^"]+\.css)"', page)[1]
    assert opener.open(urljoin(url, sheet)).read()


def check_that_every_file_was_packed() -> None:
    import mesos.resources

    checkout, installed = Path(__file__).parent.parent, Path(mesos.__file__).parent
    assert not installed.is_relative_to(checkout)
    tracked = subprocess.check_output(
        ["git", "ls-files", "mesos", "assets"], cwd=checkout, text=True
    )
    missing = [
        n for n in tracked.splitlines() if not (installed / n.removeprefix("mesos/")).exists()
    ]
    assert not missing, f"not in the wheel: {missing}"


check_that_every_file_was_packed()
with ExitStack() as stack:
    server = start(stack, "twistd", "-n", "--pidfile=", "mesos", "--tcp=0", "--pb=0", "--web=0")
    addresses = {
        "tcp": read_until(server, r"JSON lines on (\S+)"),
        "pb": read_until(server, r"Perspective Broker on (\S+)"),
    }
    open_first_page(read_until(server, r"(http://\S+)"))
    for players in 2, 3, 4, 5:
        play_match(addresses, players)
assert "Final" in mesos("play", "--text", "--nickname=Ada", typed=f"{TURNS}wait end\n")
print("The installed copy plays.")
