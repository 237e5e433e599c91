import re
import sys
from itertools import count
from pathlib import Path

from mesos.rules import replay
from tests.support.games import random_record

DOCS_EXAMPLES = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/bots.md").read_text("utf-8"), re.S
)


def example(words):
    """The Python example in the docs that has some words."""
    (found,) = [source for source in DOCS_EXAMPLES if words in source]
    return found


def positions(players, seed, skips=0.0):
    """Each position of a random game in which someone is to move."""
    return [step.position for step in replay(random_record(players, seed, skips))[:-1]]


def counting_clock():
    """Reads 1 ms more each time, so that a thinking time is an exact amount of search."""
    ticks = count()
    return lambda: next(ticks) / 1000


def program(folder, source, name="bot.py"):
    """A Python program, as the arena names it."""
    (folder / name).write_text(source, "utf-8")
    return f'exec:"{sys.executable}" -S "{folder / name}"'


def on_its_turn(statement, before=""):
    """The source of a program that runs one statement whenever it is to move."""
    return f"""
import json, os, sys, time
{before}
for line in sys.stdin:
    message = json.loads(line)
    payload = message["payload"]
    if message["type"] == "GAME_STARTED":
        seat, match = payload["seat"], payload["match"]
    elif message["type"] == "GAME_UPDATE" and payload["state"]["turn"] == seat:
        legal = payload["legal"]
        {statement}
        sys.stdout.flush()
"""
