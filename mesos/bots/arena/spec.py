"""Bots as they are named on the command line."""

from attrs import frozen

from mesos.bots.arena.program import PREFIX, parse_command
from mesos.bots.levels import HARD_SECONDS
from mesos.protocol.values import LEVELS

MAX_SECONDS = 60
FORMS = "easy, normal, hard, hard:SECONDS, random or exec:COMMAND"


@frozen
class BotSpec:
    name: str
    """As it was typed."""
    kind: str
    """A level, "random" or "exec"."""
    seconds: float = HARD_SECONDS
    command: tuple[str, ...] = ()


def parse_bot_spec(typed: str) -> BotSpec:
    """Raises `ValueError`, whose text is for the user."""
    name = typed.strip()
    if name.lower().startswith(PREFIX):
        return BotSpec(name, "exec", command=tuple(parse_command(name[len(PREFIX) :])))
    kind, colon, time = name.lower().partition(":")
    if kind not in (*LEVELS, "random"):
        raise ValueError(f"{name[:40]!r} is not a bot. Choose {FORMS}")
    if not colon:
        return BotSpec(name, kind)
    if kind != "hard":
        raise ValueError(f"only hard takes a thinking time, not {kind}")
    try:
        seconds = float(time)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_SECONDS:
        raise ValueError(
            f"a thinking time is in seconds, above 0 and up to {MAX_SECONDS}: hard:0.2"
        )
    return BotSpec(name, kind, seconds)
