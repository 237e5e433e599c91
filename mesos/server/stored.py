"""What the server asks a store to keep."""

from typing import Any

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from mesos.protocol.updates import GameOver
from mesos.protocol.values import Level, TableSettings
from mesos.rules import Record

log = Logger()


class StoreError(Exception):
    """A read or write failed, and changed nothing. The text is for the host, never for a peer."""


def report(failure: Failure) -> None:
    """Log a `StoreError` for the host. Any other failure passes through."""
    failure.trap(StoreError)
    log.warn("{problem}", problem=str(failure.value))


def unawaited(write: Deferred[Any]) -> None:
    """For a write that no client is told of, and whose loss costs nobody their game."""
    write.addErrback(report)


@frozen(kw_only=True)
class StoredSeat:
    key: str | None
    """The key of the player's nickname. None for one of the server's bots."""
    level: Level | None = None
    """Set for one of the server's bots."""
    program: bool = False
    """A player who signed in as a bot."""


@frozen(kw_only=True)
class StoredMatch:
    id: int
    code: str
    """The code of the lobby that it came from."""
    record: Record
    seats: tuple[StoredSeat, ...]
    settings: TableSettings
    practice: bool
    waiting: int | None = None
    """The seat that was left alone, to wait for a forfeit or to play on with stand-ins."""


@frozen
class DamagedMatch:
    id: int
    problem: str


@frozen(kw_only=True)
class Account:
    nickname: str
    token_hash: bytes | None
    """None once the host has freed the nickname: whoever signs in next takes it over."""
    owned: bool
    """Whether it has a seat in an unfinished match, even a resigned one, or a result."""
    match: StoredMatch | DamagedMatch | None
    """The last match in which it sat down, if that is unfinished and it has not resigned."""
    missed: GameOver | None
    """The end of its last match, until `IStore.confirm_result`."""
