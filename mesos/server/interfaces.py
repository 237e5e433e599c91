"""What the server needs from outside, and what its router needs from a controller."""

from collections.abc import Collection

from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from mesos.protocol.updates import GameOver, Matches, Ranking, Ratings
from mesos.protocol.values import Ending, Level, Result
from mesos.rules import Position, Record
from mesos.server.stored import Account, StoredMatch


class IStore(Interface):
    """Durable memory.

    Calls take effect, and their Deferreds fire, in the order in which they were made. A write's
    Deferred fires once it is committed. Any may fail with `StoreError`, having changed nothing.
    A `key` is a `nickname_key`.
    """

    server_id: str = Attribute("A random id that lasts as long as the database.")

    def find_account(key: str) -> Deferred[Account | None]:
        """All that signing in needs to know."""

    def save_token(key: str, nickname: str, token_hash: bytes) -> Deferred[None]:
        """Create an account, or give one a new token and spelling."""

    def release(key: str) -> Deferred[None]:
        """Forget an account, unless it is owned."""

    def free_nickname(key: str) -> Deferred[bool]:
        """Clear an account's token and keep the rest. False if there is no such account."""

    def create_match(match: StoredMatch) -> Deferred[int]:
        """Store a new match, whose own `id` is ignored. Fires with an id never used before."""

    def add_move(match: int, number: int, move: str) -> Deferred[None]:
        """Store a match's next move. The first is number 0."""

    def save_match(match: StoredMatch) -> Deferred[None]:
        """Store who has resigned and who is waiting, and that the match was in use just now."""

    def finish_match(
        match: StoredMatch, ending: Ending, results: tuple[Result, ...]
    ) -> Deferred[GameOver]:
        """In one transaction: store the whole record, any last move included, rank and rate.

        Fires with the results' positions and ratings filled in. That message is also kept as
        `Account.missed` for each player who still had their seat.
        """

    def confirm_result(key: str) -> Deferred[None]:
        """The player has received `Account.missed`."""

    def close_match(match: int) -> Deferred[bool]:
        """Abandon an unfinished match, even a damaged one. False if there is none."""

    def close_stale_matches(unused_since: float, keep: Collection[int]) -> Deferred[int]:
        """Abandon the unfinished matches not used since a time, but for some. Gives how many.

        It works a match at a time, so it alone may fire after later calls.
        """

    def record(match: int, key: str) -> Deferred[Record | None]:
        """A finished match's record, if its table was public or that player sat at it."""

    def ranking(players: int, practice: bool, offset: int, limit: int) -> Deferred[Ranking]:
        """Best first. Equal scores share a position, and the earlier is listed first."""

    def ratings(offset: int, limit: int) -> Deferred[Ratings]:
        """Best first."""

    def past_matches(key: str, offset: int, limit: int) -> Deferred[Matches]:
        """Those in which a player has a result, newest first."""


class IMoveChooser(Interface):
    """Chooses moves for the server's bots, without holding up the reactor."""

    def choose(position: Position, level: Level) -> Deferred[str]:
        """A legal move for the seat to move. It never fails, unless it is cancelled."""
