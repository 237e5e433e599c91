"""What the server needs from outside."""

from collections.abc import Collection

from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from mesos.protocol.updates import Chat, GameOver, Matches, Ranking, Ratings, Standings
from mesos.protocol.values import Ending, Level, MadeBy, Result
from mesos.rules import Position, Record
from mesos.server.stored import (
    Account,
    DamagedMatch,
    HeldSeat,
    NoticeAddress,
    StoredLobby,
    StoredMatch,
    TableId,
    TurnNotice,
)


class IStore(Interface):
    """Durable memory.

    Calls take effect, and their Deferreds fire, in the order in which they were made. A write's
    Deferred fires once it is committed. Any may fail with `StoreError`, having changed nothing.
    Pages of results are read aside: they hold all earlier calls, but may fire after later ones.
    A `key` is a `nickname_key`.
    """

    server_id: str = Attribute("A random id that lasts as long as the database.")

    # Time

    def served() -> float:
        """For how many seconds this database has been served, over all its starts.

        No date changes it, and it stands still while the server is down or the disk fails.
        """

    def keep_time() -> None:
        """Call this every few seconds. It stores `served` now and then, and tests a failed disk."""

    # Accounts

    def find_account(key: str) -> Deferred[Account | None]:
        """All that signing in needs to know."""

    def save_token(
        key: str, nickname: str, token_hash: bytes, keep: bool = False
    ) -> Deferred[None]:
        """Create an account, or give one a new spelling and make this its only token.

        A new one fails with `LookAlike` if it could be mistaken for another account.
        With `keep` it stays owned for good.
        """

    def find_token(token_hash: bytes) -> Deferred[str | None]:
        """The nickname that a token signs in. It is how a renamed player's devices learn it."""

    def release(key: str) -> Deferred[None]:
        """Forget an account, unless it is owned."""

    def free_nickname(key: str) -> Deferred[bool]:
        """End an account's tokens and link code, and keep the rest. False if there is none."""

    def save_link_code(key: str, code_hash: bytes, seconds: float) -> Deferred[None]:
        """Give an account a code that signs one more device in. It replaces any earlier one."""

    def find_link_code(code_hash: bytes) -> Deferred[str | None]:
        """The nickname that a code would sign in, if it is still good. It is not used up."""

    def use_link_code(key: str, code_hash: bytes, token_hash: bytes) -> Deferred[bool]:
        """Exchange the account's code for one more token. False if the code is not good."""

    def end_other_tokens(key: str, token_hash: bytes) -> Deferred[None]:
        """Sign out every device but one, and end any link code."""

    def set_notices(key: str, address: NoticeAddress | None) -> Deferred[None]:
        """Store or forget `Account.notices`."""

    def invitations() -> Deferred[tuple[str, ...]]:
        """The keys that admit a new nickname, oldest first."""

    def add_invitation(invitation: str, revoke: bool = False) -> Deferred[None]:
        """Store a key. With `revoke`, the earlier ones end."""

    def set_last_table(key: str, table: TableId | None) -> Deferred[None]:
        """The player has opened a table, or has left the one where they were."""

    def seats(key: str) -> Deferred[tuple[HeldSeat, ...]]:
        """A player's seats: those that wait for them first, and then the longest waiting."""

    def confirm_result(key: str, match: int | None = None) -> Deferred[None]:
        """The player has received one of `Account.missed_results`, or by default all of them."""

    # Lobbies and chat

    def save_lobby(lobby: StoredLobby) -> Deferred[None]:
        """Store a lobby, or replace all that is stored under its code, chat included."""

    def delete_lobby(code: str) -> Deferred[None]:
        """Forget a lobby, if it is stored."""

    def lobbies(code: str | None = None) -> Deferred[tuple[StoredLobby, ...]]:
        """All the stored lobbies, the least recently saved first, or just the one with a code."""

    def add_chat(table: TableId, line: Chat) -> Deferred[None]:
        """Add to the chat of a stored lobby or an unfinished match. It ends with them."""

    # Matches

    def create_match(
        match: StoredMatch, at_table: Collection[str] | None = None, replaces: int | None = None
    ) -> Deferred[int]:
        """Store a new match, whose own `id` is ignored. Fires with an id never used before.

        It replaces any stored lobby with its code. It becomes the last table of those who were
        last in that lobby, and of the keys `at_table`, which are all its players by default.
        The match that it `replaces` is abandoned, with no missed result.
        """

    def load_match(match: int) -> Deferred[StoredMatch | DamagedMatch | None]:
        """An unfinished match. Whether its moves are legal is for the caller to find."""

    def add_move(
        match: int,
        number: int,
        move: str,
        turn: int | None = None,
        made_by: MadeBy = None,
        server_to_move: bool | None = None,
    ) -> Deferred[None]:
        """Store a match's next move, and whose `turn` it is after it. The first is number 0.

        `server_to_move` costs a second write, so give it only when it changes.
        """

    def save_match(match: StoredMatch) -> Deferred[None]:
        """Store who has resigned, `waiting`, `server_to_move` and the seats' states.

        The match counts as used just now. Nothing happens if it has ended.
        """

    def finish_match(
        match: StoredMatch, ending: Ending, results: tuple[Result, ...]
    ) -> Deferred[GameOver]:
        """In one transaction: store the whole record, any last move included, rank and rate.

        The rules for what is ranked and rated are applied here, from the record and the settings.
        Fires with the results' positions and ratings filled in, where they earned any. That
        message is also kept in `Account.missed_results` for each player who had not resigned.
        """

    def close_match(match: int) -> Deferred[bool]:
        """Abandon an unfinished match, even a damaged one. False if there is none."""

    def close_stale_matches(unused_since: float, keep: Collection[int]) -> Deferred[int]:
        """Abandon the live matches not used since a served time, but for some. Gives how many.

        It works a match at a time, so it may fire after later calls.
        """

    def matches_to_resume() -> Deferred[tuple[int, ...]]:
        """The unfinished matches with `server_to_move`, which nobody need open for it to move."""

    def turn_notice(match: int) -> Deferred[TurnNotice | None]:
        """None unless the match is patient, and waits for a player who has given an address."""

    def turns_to_notify(since: float) -> Deferred[dict[int, float]]:
        """The matches with a `turn_notice` whose turn began after a served time, and when it did.

        It is read aside, so it may fire after later calls.
        """

    # Results

    def record(match: int, key: str) -> Deferred[Record | None]:
        """A finished match's record, if its table was public or that player sat at it."""

    def finished_match(match: int, key: str) -> Deferred[StoredMatch | None]:
        """The record, seats and settings of a finished match in which a player had a seat."""

    def ranking(players: int, practice: bool, offset: int, limit: int) -> Deferred[Ranking]:
        """Best first. Equal scores share a position, and the earlier is listed first."""

    def daily_ranking(date: str, offset: int, limit: int) -> Deferred[Ranking]:
        """The scores of each player's first try at a day's deal, where it was played to its end."""

    def ratings(offset: int, limit: int) -> Deferred[Ratings]:
        """Best first."""

    def standings(
        since: str | None, until: str | None, offset: int, limit: int
    ) -> Deferred[Standings]:
        """For a period of dates, by wins."""

    def past_matches(key: str, offset: int, limit: int) -> Deferred[Matches]:
        """Those in which a player has a result, newest first."""


class IMoveChooser(Interface):
    """Chooses moves for the server's bots, without holding up the reactor."""

    def choose(position: Position, level: Level, owner: str = "") -> Deferred[str]:
        """A legal move for the seat to move. It never fails, unless it is cancelled.

        Thinking time is shared fairly among owners: the addresses of those who opened tables.
        """


class INotifier(Interface):
    """Calls the web addresses at which players want to be told that a table waits for them."""

    hosts: tuple[str, ...] = Attribute("The only hosts that it calls.")

    def accepts(url: str) -> bool:
        """Whether it would call an address."""

    def your_turn(
        url: str,
        *,
        language: str,
        player: str,
        table: str,
        members: tuple[str, ...],
        link: str | None,
    ) -> None:
        """Send one notice about the table with that code. Never blocks or raises.

        It calls only an address that it still `accepts`.
        """
