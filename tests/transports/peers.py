"""Both ends' counterparts: a server that only records, and clients made of stock Twisted."""

from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.protocol import Protocol
from twisted.internet.ssl import CertificateOptions
from twisted.internet.task import deferLater
from twisted.spread import pb
from twisted.web.websocket import WebSocketClientEndpoint
from zope.interface import implementer

from mesos.protocol.codec import encode
from mesos.protocol.interfaces import IConnection, IServer, IVirtualServer
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Error

HELLO = b'{"type":"HELLO"}'


async def until(condition):
    """Turns the reactor until `condition` holds, and returns what it gave."""
    for _ in range(10_000):
        if result := condition():
            return result
        await deferLater(reactor, 0.001)
    raise AssertionError("It never happened.")


@implementer(IConnection)
class RecordedConnection:
    def __init__(self, listener):
        self.listener, self.messages, self.hung_up, self.losses = listener, [], [], []

    def received(self, data):
        self.messages.append(data)

    def input_ended(self):
        self.listener.close()

    def hang_up(self, refusal):
        self.hung_up.append(refusal.code)
        self.listener.notify(encode(Error.of(refusal)))
        self.listener.close()

    def lost(self, cleanly):
        self.losses.append(cleanly)


@implementer(IServer)
class RecordingServer:
    def __init__(self):
        self.connections = []
        self.full = False

    def connect(self, listener):
        connection = RecordedConnection(listener)
        self.connections.append(connection)
        if self.full:
            connection.hang_up(Reason.SERVER_FULL.refusal())
        else:
            listener.notify(HELLO)
        return connection

    @property
    def last(self):
        return self.connections[-1]


@implementer(IVirtualServer)
class Receiver:
    def __init__(self):
        self.messages, self.losses = [], []

    def handle_message(self, data):
        self.messages.append(data)

    def lost(self, reason):
        self.losses.append(reason)


class Raw(Protocol):
    """A bare socket."""

    data, gone = b"", False

    def dataReceived(self, data):
        self.data += data

    def connectionLost(self, reason):
        self.gone = True


class StockLines(Raw):
    async def open(self, endpoint):
        await connectProtocol(endpoint, self)

    @property
    def messages(self):
        return self.data.split(b"\n")[:-1]

    def send(self, data):
        self.transport.write(data + b"\n")


class StockPB(pb.Referenceable):
    gone = False

    async def open(self, endpoint):
        self.messages = []
        factory = pb.PBClientFactory()
        self.broker = await endpoint.connect(factory)
        self.transport = self.broker.transport
        self.broker.notifyOnDisconnect(lambda: setattr(self, "gone", True))
        self.root = await factory.getRootObject()
        self.session = await self.root.callRemote("connect", self)

    def remote_handle_message(self, data):
        assert self.session
        self.messages.append(data)

    def send(self, data):
        self.session.callRemote("handle_message", data).addErrback(
            lambda failure: failure.trap(pb.PBConnectionLost)
        )


class StockWebSocket:
    gone = False

    async def open(self, endpoint):
        self.messages, self._endpoint = [], endpoint
        await WebSocketClientEndpoint(self, "ws://localhost/").connect(self)

    def endpointForURI(self, uri):
        return self._endpoint

    def buildProtocol(self, url):
        return self

    def negotiationStarted(self, frames):
        self.frames, self.transport = frames, frames.transport

    def negotiationFinished(self):
        pass

    def textMessageReceived(self, message):
        self.messages.append(message.encode())

    def connectionLost(self, reason):
        self.gone = True

    def send(self, data):
        self.frames.sendTextMessage(data.decode())


def endpoint_for(port, tls=False):
    endpoint = TCP4ClientEndpoint(reactor, "127.0.0.1", port)
    return wrapClientTLS(CertificateOptions(), endpoint) if tls else endpoint
