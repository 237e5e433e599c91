"""The real server process, over real sockets."""

import socket
from random import Random

import orjson
import pytest_twisted

from mesos.protocol.records import decode_record
from mesos.protocol.state import state_of
from mesos.rules import replay, standings
from tests.support.load_players import table_of, together, until_dropped
from tests.support.server_process import ServerProcess


@pytest_twisted.async_yield_fixture()
async def server(tmp_path):
    from twisted.internet import reactor

    server = ServerProcess(reactor, tmp_path)
    try:
        await server.start()
        yield server
    finally:
        server.kill()


def mixed_tables(random):
    return [table_of(f"t{n}", ["tcp", "pb", "tcp", "pb", "pb"][:n], random) for n in (2, 3, 4, 5)]


async def steps_of(table):
    reply = await table.clients[0].ask("GET_RECORD", match=table.match)
    return replay(decode_record(orjson.dumps(reply["record"])))


@pytest_twisted.ensureDeferred
async def test_two_to_five_players_share_tables_over_both_transports(server):
    tables = await together(table.open(server) for table in mixed_tables(Random(0)))
    await together(table.play() for table in tables)
    for table in tables:
        await table.catch_up()
        expected = [(s.prestige, s.place) for s in standings((await steps_of(table))[-1].position)]
        for client in table.clients:
            results = client.latest["GAME_OVER"]["standings"]
            assert [(result["prestige"], result["place"]) for result in results] == expected
        await table.close()
    assert "Traceback" not in server.log.read_text()


@pytest_twisted.ensureDeferred
async def test_lines_piped_in_as_by_netcat_are_all_answered(server):
    host, port = server.addresses["tcp"].split(":")
    with socket.create_connection((host, int(port)), timeout=30) as link:
        link.sendall(
            b'{"type":"AUTHENTICATE","payload":{"nickname":"Ada"}}\n{"type":"GET_RATINGS"}'
        )
        link.shutdown(socket.SHUT_WR)
        with link.makefile("rb") as lines:
            types = [orjson.loads(line)["type"] for line in lines]
    assert types == ["HELLO", "AUTHENTICATION_RESULT", "RATINGS"]


@pytest_twisted.ensureDeferred
async def test_no_move_that_anyone_saw_is_lost_to_kill_9(server):
    random = Random(1)
    tables = await together(table.open(server) for table in mixed_tables(random))
    seen = {table: [] for table in tables}
    kills = 0

    def count_down():
        nonlocal fuse
        fuse -= 1
        if not fuse:
            server.kill()

    while playing := [table for table in tables if not table.over]:
        # The other tables' moves are on their way to the disk or back when the fuse runs out.
        fuse = random.randint(30, 120)
        for table in playing:
            table.on_move = count_down
        clients = [client for table in playing for client in table.clients]
        await until_dropped(server, clients, (table.play() for table in playing))
        for table in playing:
            seen[table].append(table.update)
        server.kill()
        kills += 1
        await together(table.close() for table in tables)
        await server.start()
        for table in tables:
            for client in table.clients:
                client.transport = random.choice(["tcp", "pb"])
                await client.sign_in(server)
            await table.catch_up()
            if resumed := table.clients[0].latest.get("GAME_UPDATE"):
                assert resumed["version"] >= seen[table][-1]["version"]
            else:
                table.update = table.update | {"legal": []}  # Its last move was committed.

    assert kills >= 3
    for table in tables:
        steps = await steps_of(table)
        assert steps[-1].position.phase == "over"
        for update in seen[table]:
            stored = orjson.dumps(state_of(steps[update["version"]].position))
            assert orjson.loads(stored) == update["state"]
        ranking = await table.clients[0].ask("GET_RANKING", players=len(table.clients))
        assert ranking["total"] == len(table.clients)
        await table.close()
