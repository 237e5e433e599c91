"""What stored matches cost. Linux only.

python -m tests.benchmarks.tables
"""

from random import Random
from tempfile import TemporaryDirectory

from twisted.internet.task import Clock, deferLater, react

from mesos.protocol.values import OVER_DAYS, TableSettings
from mesos.rules import Record, shuffle
from mesos.server.sessions.accounts import hash_of
from mesos.server.stored import StoredMatch, StoredSeat
from tests.benchmarks.features import show
from tests.support.load_players import Client
from tests.support.server_process import ServerProcess
from tests.support.stores import manual_store

SEATS_EACH = 10


def store_matches(path, count):
    """Patient matches of two, in which each player has ten seats. A token is its nickname."""
    store, deal = manual_store(path, Clock()), shuffle(2, Random(0))
    for number in range(count):
        keys = f"a{number // SEATS_EACH}", f"b{number // SEATS_EACH}"
        for key in keys if number % SEATS_EACH == 0 else ():
            store.save_token(key, key, hash_of(key), keep=True)
        match = StoredMatch(
            id=0,
            code="CODE",
            record=Record.of(keys, deal),
            seats=tuple(StoredSeat(key=key) for key in keys),
            settings=TableSettings(players=2, patience=OVER_DAYS),
            practice=False,
        )
        store.create_match(match, ())
        store.add_move(number + 1, 0, "B", 1)
        if number % 1000 == 0:
            store.flush()
    store.flush()
    store.crash()


async def stored(reactor):
    starts, memory, lists = {}, {}, {}
    for count in 10, 100_000:
        with TemporaryDirectory() as folder:
            server = ServerProcess(reactor, folder)
            store_matches(server.database, count)
            try:
                cpu = []
                for _ in range(3):
                    server.kill()
                    await server.start()
                    await deferLater(reactor, 1)
                    cpu.append(server.cpu_seconds() * 1000)
                starts[count], memory[count] = min(cpu), server.memory_mib()
                client = Client("a0")
                client.token = "a0"
                await client.sign_in(server)
                assert len((await client.ask("LIST_SEATS"))["results"]) == SEATS_EACH
                before = server.cpu_seconds()
                for _ in range(1000):
                    await client.ask("LIST_SEATS")
                lists[count] = server.cpu_seconds() - before
                await client.close()
            finally:
                server.kill()
    show("Start-up, by unfinished patient matches", "ms of CPU", starts)
    show("Memory", "MiB", memory)
    show("LIST_SEATS of ten seats", "ms of CPU", lists)


if __name__ == "__main__":
    react(stored)
