"""The server's side of `mesos admin`. See `mesos.hosting.admin_client` for the exchange."""

# mypy: allow-untyped-calls

import json
from collections.abc import Callable
from hmac import compare_digest
from secrets import token_hex
from typing import Any

from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory, connectionDone
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver
from twisted.python.failure import Failure

from mesos.files import write_private
from mesos.hosting.admin_actions import AdminActions
from mesos.hosting.admin_client import LOOPBACK, AdminError, admin_file_path
from mesos.server.server import Server
from mesos.server.stored import StoreError
from mesos.storage import reports
from mesos.storage.store import SqliteStore

MAX_CALLERS = 8
REQUEST_TIME = 5

log = Logger()


class AdminServer(Factory):
    """A loopback port that answers whoever knows the secret in the admin file."""

    noisy = False

    def __init__(
        self, reactor: Any, server: Server, store: SqliteStore, status: Callable[[], dict[str, Any]]
    ) -> None:
        self.reactor = reactor
        self.greeting = token_hex(16)
        self.callers: set[_Caller] = set()
        self._secret = token_hex(32)
        self._server = server
        self._store = store
        self._status = status
        self._actions = AdminActions(server, store)
        self._admin_file = admin_file_path(store.path)
        self._port: Any = None

    def open(self) -> None:
        self._port = self.reactor.listenTCP(0, self, interface=LOOPBACK)
        port = self._port.getHost().port
        admin_file = {"port": port, "greeting": self.greeting, "secret": self._secret}
        try:
            write_private(self._admin_file, json.dumps(admin_file).encode())
        except OSError as error:  # A full disk must not keep players from their matches.
            log.warn(
                "Cannot write {path}: {cause}. `mesos admin` will not work until a restart.",
                path=self._admin_file,
                cause=error.strerror,
            )

    def close(self) -> Deferred[Any]:
        self._admin_file.unlink(missing_ok=True)
        return gatherResults([self._port.stopListening(), *(c.drop() for c in self.callers)])

    def buildProtocol(self, addr: IAddress | None) -> "_Caller | None":
        return _Caller(self) if len(self.callers) < MAX_CALLERS else None

    def logPrefix(self) -> str:
        return "mesos admin"

    async def answer(self, line: bytes) -> dict[str, Any]:
        try:
            request = json.loads(line)
            allowed = compare_digest(request["secret"], self._secret)
        except (ValueError, TypeError, KeyError, RecursionError):
            allowed = False
        if not allowed:
            return {"error": "Only the user who runs the server may ask."}
        try:
            return {
                "result": await self._carry_out(request.get("command"), request.get("arguments"))
            }
        except (AdminError, StoreError) as error:
            return {"error": str(error)}

    async def _carry_out(self, command: object, arguments: object) -> Any:
        if command == "online":
            return [player.nickname for player in self._server.online()]
        if command == "status":
            return await self._whole_status()
        result = await self._actions.carry_out(command, arguments)
        log.info("mesos admin {line}", line=_as_logged(command, arguments))
        return result

    async def _whole_status(self) -> dict[str, Any]:
        stored = await self._store.call(reports.unfinished_counts)
        status = self._status() | stored
        # A match is paused while it waits in the store, with nobody at the table.
        paused = max(0, status["unfinished_matches"] - status["matches"])
        return status | {"paused_matches": paused, "database_failing": self._store.failing}


def _as_logged(command: object, arguments: Any) -> str:
    if command == "invite":
        return "invite --revoke" if arguments[0] else "invite"
    if command in ("rename", "delete-player"):
        return str(command)  # The log is no place for a name that was to be erased.
    return " ".join([str(command), *map(repr, arguments)])


class _Caller(LineOnlyReceiver):
    """One connection, for one request."""

    delimiter = b"\n"
    transport: Any

    def __init__(self, server: AdminServer) -> None:
        self._server = server
        self._gone: Deferred[None] = Deferred()

    def connectionMade(self) -> None:
        self._server.callers.add(self)
        self._deadline = self._server.reactor.callLater(REQUEST_TIME, self.drop)
        self.sendLine(self._server.greeting.encode())

    def lineReceived(self, line: bytes) -> None:
        if self._deadline.active():
            self._deadline.cancel()
            Deferred.fromCoroutine(self._reply(line))

    async def _reply(self, line: bytes) -> None:
        answer = {"error": "That failed. The server's log has the reason."}
        with log.failuresHandled("A request from mesos admin failed"):
            answer = await self._server.answer(line)
        self.sendLine(json.dumps(answer).encode())
        self.transport.loseConnection()

    def drop(self) -> Deferred[None]:
        self.transport.abortConnection()
        return self._gone

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        self._server.callers.discard(self)
        self._gone.callback(None)
