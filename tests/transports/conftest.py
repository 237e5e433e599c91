import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.endpoints import connectProtocol
from twisted.internet.task import Clock, deferLater
from twisted.protocols.policies import WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory

from mesos.hosting.certificate import credentials_for
from mesos.hosting.settings import HostSettings
from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory
from mesos.transports.tls import TLSFactory
from mesos.transports.websocket import WebSocketFactory
from tests.support.certificates import twisted_tls
from tests.transports.peers import (
    Raw,
    RecordingServer,
    StockLines,
    StockPB,
    StockWebSocket,
    endpoint_for,
    until,
)

FACTORIES = {"tcp": LineFactory, "pb": PBFactory, "websocket": WebSocketFactory}
CLIENTS = {"tcp": StockLines, "pb": StockPB, "websocket": StockWebSocket}


class _Clock(Clock):
    """Time stands still, but what is due at once is done on the real reactor's next turn."""

    stalled = False

    def callLater(self, delay, *args):
        if not delay and not self.stalled:
            reactor.callLater(0, self.advance, 0)
        return super().callLater(delay, *args)


class Site:
    """A recording server on loopback, whose own timers run on a fake clock."""

    def __init__(self, credentials):
        self.credentials = credentials
        self.clock, self.server = _Clock(), RecordingServer()
        self._ports, self._clients, self._others = [], [], []

    def listen(self, kind, credentials=None, **options):
        """`kind` is a transport, perhaps with "+tls" for our TLS or "+ssl" for Twisted's."""
        name, _, tls = kind.partition("+")
        factory = FACTORIES[name](self.clock, self.server, **options)
        if tls == "tls":
            factory = TLSFactory(factory, (credentials or self.credentials).context)
        elif tls == "ssl":
            factory = TLSMemoryBIOFactory(twisted_tls(), False, factory)
        return self._listen(factory)

    def listen_with(self, factory):
        """For a server that is not ours."""
        self._others.append(WrappingFactory(factory))
        return self._listen(self._others[-1])

    def _listen(self, factory):
        self._ports.append(reactor.listenTCP(0, factory, interface="127.0.0.1"))
        return self._ports[-1].getHost().port

    async def join(self, kind):
        """A stock client that has heard the server's first message, and the server's side of it."""
        name, _, tls = kind.partition("+")
        client = CLIENTS[name]()
        await client.open(endpoint_for(self.listen(kind), bool(tls)))
        self._clients.append(client)
        await until(lambda: client.messages)
        return client, self.server.last

    async def raw(self, kind, **options):
        """A bare socket, and the server's side of it."""
        known = len(self.server.connections)
        client = await connectProtocol(endpoint_for(self.listen(kind, **options)), Raw())
        self._clients.append(client)
        await until(lambda: len(self.server.connections) > known)
        return client, self.server.last

    async def close(self):
        for port in self._ports:
            await port.stopListening()
        for client in self._clients:
            if not client.gone:
                client.transport.abortConnection()
        for other in self._others:
            for protocol in list(other.protocols):
                protocol.transport.abortConnection()
        self.clock.advance(60)
        await until(lambda: all(client.gone for client in self._clients))
        await until(lambda: not any(other.protocols for other in self._others))
        await until(lambda: all(connection.losses for connection in self.server.connections))
        await deferLater(reactor, 0)
        assert all(len(connection.losses) == 1 for connection in self.server.connections)
        assert not self.clock.getDelayedCalls()


@pytest.fixture(scope="session")
def credentials(tmp_path_factory):
    return credentials_for(HostSettings(database=tmp_path_factory.mktemp("tls") / "server.db"))


@pytest_twisted.async_yield_fixture()
async def site(credentials, logged_errors):
    site = Site(credentials)
    yield site
    await site.close()
