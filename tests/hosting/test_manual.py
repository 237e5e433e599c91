"""The manual's table of limits says what the code does."""

from pathlib import Path

import pytest
from attrs import asdict

from mesos.protocol.rates import Rate
from mesos.server.config import Limits

ROWS = {
    "sign_in_time": "Time to sign in, handshakes included",
    "connections": "Connections",
    "connections_per_address": "Connections, by address",
    "lobbies": "Lobbies",
    "seats": "Unfinished seats of one player",
    "heartbeats": "`PING` and `PONG`, by connection",
    "costly": "Whole matches, lists of tables or players, and `LOOKING`, by connection",
    "wrong_codes": "Wrong table codes, by address",
    "log_lines": "Log lines about closed connections and a failing disk",
    "floods": "Connections closed as `RATE_LIMITED`, by address",
    "bots": "The server's bots, at all tables",
    "spectators": "Spectators of a match",
    "listed_tables": "Tables in the list",
    "backlog_bytes": "Sent while an earlier request is being answered",
    "prompt": (
        "Messages other than legal moves, by connection. A refused or costly one counts as five"
    ),
    "chat": "Chat, by connection",
    "requests": "Requests other than moves and heartbeats, by address",
    "new_tables": "New tables, by address",
    "refusals": "Refused messages, by connection",
    "failed_sign_ins": "Failed sign-ins, by address",
}


def as_written(name, limit):
    if isinstance(limit, Rate):
        steady = f"1 in {limit.every:g} s" if limit.every > 1 else f"{1 / limit.every:g} a second"
        return f"{limit.burst:,}, then {steady}"
    return f"{limit // 1024} KiB" if name.endswith("bytes") else f"{limit:,}"


@pytest.mark.parametrize(("name", "limit"), asdict(Limits(), recurse=False).items())
def test_each_of_the_servers_limits_is_in_the_table(name, limit):
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    row = f"| {ROWS[name]} | {as_written(name, limit)}"
    assert f"{row} " in manual or f"{row}, " in manual
