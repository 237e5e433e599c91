"""The server that "Host for friends" runs, in a real child process."""

import os
import socket
from pathlib import Path

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from mesos.desktop.hosted_server import HostedServer
from mesos.hosting.reach import hosted_log
from mesos.protocol.link_faults import DialError
from mesos.storage import default_database
from tests.transports.peers import StockLines, endpoint_for, until

FREE_PORTS = ["--tcp=0", "--pb=0", "--web=0"]


@ensureDeferred
async def test_it_serves_while_its_parent_is_held_and_says_goodbye_when_its_input_ends():
    server = HostedServer(reactor, FREE_PORTS, print, pytest.fail)
    await server.start()
    try:
        # The blocking socket holds this reactor, as a dragged window would.
        with socket.create_connection(("127.0.0.1", server.ports["tcp"]), 30) as link:
            assert b"HELLO" in link.recv(1000)
        friend = StockLines()
        await friend.open(endpoint_for(server.ports["tcp"]))
        await until(lambda: friend.messages)
    finally:
        await server.stop()
    await until(lambda: friend.gone)
    assert b"SHUTDOWN" in friend.messages[-1]
    assert "Stopped" in default_database().with_name("server.db.log").read_text("utf-8")


@ensureDeferred
async def test_a_taken_port_is_reported_with_its_reason():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(DialError) as raised:
            await HostedServer(reactor, [*FREE_PORTS, f"--tcp={port}"], print, pytest.fail).start()
    assert (raised.value.reason, raised.value.details) == ("port_in_use", {"port": str(port)})


@ensureDeferred
async def test_a_tunnel_that_is_asked_for_is_reported_on(monkeypatch):
    monkeypatch.setenv(
        "PATH",
        os.pathsep.join(
            folder for folder in os.get_exec_path() if not list(Path(folder).glob("cloudflared*"))
        ),
    )
    changes = []
    server = HostedServer(reactor, FREE_PORTS, changes.append, pytest.fail)
    await server.start()
    try:
        assert (server.reach.tunnel, server.reach.key) == ("off", None)
        server.open_tunnel()
        [reach] = await until(lambda: changes)
    finally:
        await server.stop()
    assert reach.tunnel == "missing"


@ensureDeferred
async def test_a_crashed_server_comes_back_as_it_was_but_not_for_ever(monkeypatch):
    monkeypatch.setattr("mesos.desktop.hosted_server.MOST_RESTARTS", 1)
    changes, lost = [], []
    server = HostedServer(reactor, FREE_PORTS, changes.append, lambda: lost.append(True))
    await server.start()
    ports = server.ports
    server.reach = evolve(server.reach, key="as after a tunnel")
    try:
        server.process.transport.signalProcess("KILL")
        [reach] = await until(lambda: changes)
        assert (server.ports, reach.key is not None, lost) == (ports, True, [])
        server.process.transport.signalProcess("KILL")
        await until(lambda: lost)
    finally:
        await server.stop()
    assert hosted_log(default_database()).read_text("utf-8").count("Listening for browsers") == 2
