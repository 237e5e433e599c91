import threading

import pytest_twisted
from twisted.internet import reactor
from twisted.internet.task import deferLater

from mesos.hosting.settings import HostSettings
from mesos.tap import make_server
from tests.transports.peers import until


@pytest_twisted.async_yield_fixture()
async def host(tmp_path, logged_errors):
    """Starts real servers on free ports, and stops them afterwards."""
    services = []

    def start(**settings):
        usual = {"database": tmp_path / "server.db", "tcp": "0", "pb": "0"}
        services.append(make_server(reactor, HostSettings(**usual | settings)))
        services[-1].startService()
        return services[-1]

    yield start
    for service in services:
        await service.stopService()
    # A start that failed closes its database in the background.
    await until(lambda: not any(thread.name == "mesos-store" for thread in threading.enumerate()))
    await deferLater(reactor, 0)
