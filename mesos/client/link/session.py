"""Staying signed in to one server, through any number of broken links."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import Random
from secrets import token_hex
from typing import Literal

from attrs import frozen
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from mesos.client.faults import ClientError, ClientErrorCode, Fault
from mesos.client.link.connection import Connection
from mesos.client.tokens import Identity, ITokenStore
from mesos.protocol.commands import Authenticate
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.interfaces import IDialer
from mesos.protocol.message import Update
from mesos.protocol.text import clean_nickname
from mesos.protocol.updates import AuthenticationResult, Replaced

FIRST_RETRY = 0.5
LONGEST_RETRY = 8.0
STEADY_LINK = 10.0
"""After a link that lasted this long, the back-off starts afresh."""

_HOPELESS = {
    ClientErrorCode.UNTRUSTED,
    ClientErrorCode.INCOMPATIBLE,
    Code.NICKNAME_TAKEN,
    Code.BAD_NICKNAME,
    Code.NOT_ALLOWED,
}
_UNANSWERED = {ClientErrorCode.DISCONNECTED, ClientErrorCode.NO_ANSWER}
_WHY_REPLACED = {
    None: Fault.REPLACED,
    "freed": Fault.NICKNAME_FREED,
    "deleted": Fault.PLAYER_DELETED,
}


@frozen
class ConnectionState:
    status: Literal["offline", "connecting", "online", "rejoining", "ended"] = "offline"
    """A link that was lost for good is "ended"; before a sign-in or after leaving, "offline"."""
    cause: Refusal | None = None
    attempt: int = 0
    retry_at: float | None = None
    """On the client's clock. None while an attempt is under way."""


class Session:
    """`on_update` hears AUTHENTICATION_RESULT at each sign-in, and all that follows it.

    `give_up_after` is the seconds for which a lost server is tried again. `invitation` is the
    key that an invite-only server wants, and `link_code` signs in as a new device of an account.
    """

    def __init__(
        self,
        clock: IReactorTime,
        dialer: IDialer,
        tokens: ITokenStore,
        nickname: str,
        *,
        on_update: Callable[[Update], object],
        on_link: Callable[[ConnectionState], object] = lambda link: None,
        on_error: Callable[[Refusal], object] = lambda refusal: None,
        bot: bool = False,
        invitation: str | None = None,
        link_code: str | None = None,
        give_up_after: float = inf,
        random: Random | None = None,
    ) -> None:
        self.nickname = clean_nickname(nickname)
        self.link = ConnectionState()
        self.connection = Connection(clock)
        """The one to make requests on. It is another after each rejoin."""
        self._clock = clock
        self._dialer = dialer
        self._tokens = tokens
        self._on_update = on_update
        self._on_link = on_link
        self._on_error = on_error
        self._bot = bot
        self._invitation = invitation
        self._link_code = link_code
        self._claim = token_hex(20)
        """Stands in for a token until the server's own arrives, in case that reply is lost."""
        self._give_up_after = give_up_after
        self._random = random or Random()
        self._unsaved: Identity | None = None
        self._attempts = 0
        self._online_at = 0.0
        self._work: Deferred[None] | None = None
        self._pause: Deferred[None] | None = None

    async def start(self) -> None:
        """Sign in. If that fails it raises `Refusal`, and does not go on trying."""
        self._set(ConnectionState("connecting"))
        self._work = Deferred.fromCoroutine(self._sign_in_first())
        try:
            await self._work
        except CancelledError:
            self._set(ConnectionState())
            raise ClientError(Fault.CANCELLED) from None
        except Refusal as refusal:
            self._set(ConnectionState("offline", refusal))
            raise

    def retry_now(self) -> None:
        """Cut short the wait before the next attempt to rejoin."""
        if self._pause is not None:
            self._pause.cancel()

    def stop(self) -> Deferred[None]:
        self._set(ConnectionState())
        if self._work is not None:
            self._work.cancel()
        return self.connection.close()

    async def _sign_in_first(self) -> None:
        try:
            await self._sign_in()
        except Refusal as refusal:
            greeted = bool(self.connection.server_id)
            if not (greeted and refusal.code in _UNANSWERED and self.link.status == "connecting"):
                raise
            # The server may have let us in, and only this session can prove that it was us.
            await self._sign_in()

    async def _sign_in(self) -> None:
        connection = self.connection = Connection(self._clock, self._received, self._lost)
        await connection.open(self._dialer)
        token = self._tokens.find(self._dialer.host, connection.server_id, self.nickname)
        if self._unsaved and self._unsaved.server == connection.server_id:
            token = self._unsaved.token
        sign_in = Authenticate(
            nickname=self.nickname,
            token=self._link_code or token or self._claim,
            bot=self._bot,
            invitation=self._invitation,
        )
        try:
            await connection.ask(sign_in, AuthenticationResult)
        except Exception:
            connection.close()
            raise

    def _received(self, update: Update) -> None:
        if isinstance(update, AuthenticationResult):
            if self.link.status != "online":
                self._signed_in(update)
        elif isinstance(update, Replaced):
            cause = ClientError(_WHY_REPLACED[update.by_host], player=self.nickname)
            self._set(ConnectionState("ended", cause))
            self.connection.close()
        elif self.link.status == "online":
            self._on_update(update)

    def _signed_in(self, result: AuthenticationResult) -> None:
        self.nickname, self._online_at = result.nickname, self._clock.seconds()
        self._link_code = None
        identity = Identity(
            host=self._dialer.host,
            server=self.connection.server_id,
            nickname=result.nickname,
            token=result.token,
        )
        self._set(ConnectionState("online"))
        self._on_update(result)
        try:
            self._tokens.keep(identity)
            self._unsaved = None
        except Refusal as refusal:
            self._unsaved = identity
            self._on_error(refusal)

    def _lost(self, cause: Refusal) -> None:
        if self.link.status == "online":
            if self._clock.seconds() - self._online_at >= STEADY_LINK:
                self._attempts = 0
            self._work = Deferred.fromCoroutine(self._rejoin(cause))
            self._work.addErrback(lambda failure: failure.trap(CancelledError))

    async def _rejoin(self, cause: Refusal) -> None:
        attempt, give_up_at = 0, self._clock.seconds() + self._give_up_after
        while True:
            attempt += 1
            await self._back_off(cause, attempt)
            if self.link.status != "rejoining":
                return None
            self._set(ConnectionState("rejoining", cause, attempt))
            try:
                return await self._sign_in()
            except Refusal as refusal:
                if self.link.status != "rejoining":
                    return None
                if refusal.code in _HOPELESS:
                    return self._set(ConnectionState("ended", refusal))
                if self._clock.seconds() >= give_up_at:
                    return self._set(ConnectionState("ended", ClientError(Fault.SERVER_GONE)))

    async def _back_off(self, cause: Refusal, attempt: int) -> None:
        # The jitter keeps a restarted server from meeting all its clients at once.
        longest = min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(self._attempts, 10))
        delay = longest * self._random.uniform(0.75, 1)
        self._attempts += 1
        self._pause = deferLater(self._clock, delay)
        self._set(ConnectionState("rejoining", cause, attempt, self._clock.seconds() + delay))
        with suppress(CancelledError):
            await self._pause

    def _set(self, link: ConnectionState) -> None:
        if link != self.link:
            self.link = link
            self._on_link(link)
