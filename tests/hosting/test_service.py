import socket

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.endpoints import UNIXClientEndpoint
from twisted.internet.selectreactor import SelectReactor
from twisted.logger import capturedLogs, formatEvent

from mesos.hosting import machine
from mesos.hosting.certificate import credentials_for
from mesos.hosting.settings import HostingError, HostSettings
from tests.hosting.guests import Guest
from tests.support.systems import is_private, not_on_windows
from tests.transports.peers import StockLines, StockWebSocket, endpoint_for, until


def log_of(action):
    with capturedLogs() as events:
        result = action()
    return result, "\n".join(map(formatEvent, events))


def test_by_default_only_this_machine_gets_in_and_the_log_says_how_to_change_that(host):
    service, log = log_of(lambda: host(web="0"))
    assert f"open http://127.0.0.1:{service.ports['web']}/" in log
    assert f"JSON lines on 127.0.0.1:{service.ports['tcp']}" in log
    assert f"Perspective Broker on 127.0.0.1:{service.ports['pb']}" in log
    assert "--public" in log
    assert service.addresses_to_share() == []
    assert HostSettings().endpoints() == {
        "tcp": "tcp:7460:interface=127.0.0.1",
        "pb": "tcp:7461:interface=127.0.0.1",
    }


def test_a_clear_port_on_every_interface_is_warned_of(host):
    _, log = log_of(lambda: host(tcp="TCP:0"))
    assert "--tcp is open to other machines without TLS" in log
    assert "--pb is open" not in log


@ensureDeferred
async def test_every_way_in_leads_to_one_table_and_all_hear_the_shutdown(host):
    service = host(public=True, public_port=0, websocket="0")
    ways = ["tcp", "pb", "public-tcp", "public-pb"]
    guests = [await Guest.of(service, way, nickname=way) for way in ways]
    guests[0].send("CREATE_LOBBY", players=5)
    lobby = (await guests[0].hear("LOBBY"))["lobby"]
    for guest in guests[1:]:
        guest.send("JOIN_LOBBY", lobby=lobby)
        members = (await guest.hear("LOBBY"))["members"]
    assert members == ways
    page = StockWebSocket()
    await page.open(endpoint_for(service.ports["websocket"]))
    await service.stopService()
    await until(lambda: page.gone and all(guest.losses for guest in guests))
    assert all(b"SHUTDOWN" in client.messages[-1] for client in [*guests, page])


@ensureDeferred
async def test_a_public_server_keeps_its_certificate_and_tells_its_address(
    host, tmp_path, monkeypatch
):
    monkeypatch.setattr(
        "mesos.hosting.service.network_addresses", lambda: ["192.168.1.20", "fd00::2"]
    )
    first, log = log_of(lambda: host(public=True, public_port=0))
    port = first.ports["public-tcp"]
    assert first.addresses_to_share() == [f"192.168.1.20:{port}", f"[fd00::2]:{port}"]
    assert f"mesos gui 192.168.1.20:{port}" in log
    assert first.fingerprint in log
    assert is_private(tmp_path / "server.db.pem")
    await first.stopService()
    assert host(public=True, public_port=0).fingerprint == first.fingerprint


@not_on_windows("Twisted has no UNIX sockets there")
@ensureDeferred
async def test_a_unix_socket_is_an_endpoint_too(host, tmp_path_factory):
    path = tmp_path_factory.mktemp("u") / "s"
    service = host(tcp=f"unix:{path}")
    client = StockLines()
    await client.open(UNIXClientEndpoint(reactor, str(path)))
    assert b"HELLO" in (await until(lambda: client.messages))[0]
    await service.stopService()
    await until(lambda: client.gone)
    assert not path.exists()


@ensureDeferred
async def test_a_failed_start_is_one_line_and_leaves_nothing_open(host, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = str(probe.getsockname()[1])
    taken = host(database=tmp_path / "taken.db").ports["tcp"]
    (tmp_path / "notes.txt").write_text("These are not the cards.")
    for settings, problem in [
        ({"pb": str(taken)}, f"port {taken}: it is already in use.*--pb"),
        ({"pb": "udp:7"}, "--pb 'udp:7' is no endpoint"),
        ({"pb": "70000"}, "--pb .* is no endpoint"),
        ({"pb": "ssl:0:privateKey=missing.pem"}, "--pb .*No such file"),
        ({"database": tmp_path / "taken.db"}, "Another Mesos server"),
        ({"database": tmp_path / "notes.txt", "public": True}, "not a Mesos database"),
        ({"public": True, "public_port": taken}, f"port {taken}: .*--public-port"),
    ]:
        with pytest.raises(HostingError, match=problem) as raised:
            host(tcp=free, **settings)
        assert "\n" not in str(raised.value)
        await until(lambda: is_free(int(free)))
    assert not (tmp_path / "notes.txt.pem").exists()


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_a_supplied_certificate_is_used_or_its_fault_is_named(tmp_path):
    def supplied(certificate, key=None):
        key = key and tmp_path / key
        return credentials_for(HostSettings(certificate=tmp_path / certificate, private_key=key))

    made = credentials_for(HostSettings(database=tmp_path / "a"))
    credentials_for(HostSettings(database=tmp_path / "b"))
    chain, mark, key = (tmp_path / "a.pem").read_text().partition("-----BEGIN PRIVATE")
    (tmp_path / "chain").write_text(chain, "utf-8-sig", newline="\r\n")
    (tmp_path / "key").write_text(mark + key, "utf-8-sig", newline="\r\n")
    assert supplied("chain", "key").fingerprint == made.fingerprint
    for files, problem in [
        (["missing"], "Cannot read"),
        (["key"], "no certificate"),
        (["chain"], "--private-key"),
        (["chain", "b.pem"], "is not that of"),
    ]:
        with pytest.raises(HostingError, match=problem):
            supplied(*files)


@pytest.mark.parametrize(
    ("soft", "hard", "raised_to", "connections"),
    [(1024, 10**6, 20_100, 20_000), (256, 4096, 4096, 3996), (10**5, 10**5, 10**5, 20_000)],
)
def test_connections_stay_below_the_limit_on_open_files(
    monkeypatch, soft, hard, raised_to, connections
):
    resource = pytest.importorskip("resource", reason="Windows has no limit on open files")
    limits = {resource.RLIMIT_NOFILE: (soft, hard)}
    monkeypatch.setattr(resource, "getrlimit", limits.get)
    monkeypatch.setattr(resource, "setrlimit", limits.__setitem__)
    assert machine.raise_file_limit(object(), 20_000) == connections
    assert limits[resource.RLIMIT_NOFILE] == (raised_to, hard)
    assert machine.raise_file_limit(SelectReactor.__new__(SelectReactor), 20_000) == 924


@ensureDeferred
async def test_the_server_turns_away_what_does_not_fit(host, monkeypatch):
    monkeypatch.setattr("mesos.hosting.service.raise_file_limit", lambda reactor, wanted: 1)
    service = host()
    await Guest.of(service, nickname="Ada")
    late = await Guest.of(service, "pb")
    assert (await late.hear("ERROR"))["code"] == "SERVER_FULL"


@ensureDeferred
async def test_a_socket_that_select_could_not_watch_is_closed_at_once(host, monkeypatch):
    crowded = SelectReactor.__new__(SelectReactor)
    crowded._reads = set(range(1024))
    service = host()
    monkeypatch.setattr("mesos.hosting.listeners.has_room", lambda _: machine.has_room(crowded))
    client = StockLines()
    await client.open(endpoint_for(service.ports["tcp"]))
    await until(lambda: client.gone)
    assert (client.messages, service.server.status()["connections"]) == ([], 0)
