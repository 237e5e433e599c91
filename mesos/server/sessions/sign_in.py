"""Who owns a nickname, and giving its owner a session."""

import secrets

from attrs import field, frozen
from twisted.internet.defer import Deferred

from mesos.protocol.commands import Authenticate
from mesos.protocol.reasons import Reason
from mesos.protocol.text import check_new_nickname, clean_nickname, nickname_key
from mesos.protocol.updates import Replaced
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done, Mailbox, until
from mesos.server.session import IController, Request, Session
from mesos.server.sessions.accounts import Accounts, hash_of
from mesos.server.stored import Account, LookAlike, StoreError, TableId
from mesos.server.tables.seats import Seats

MIN_OFFERED_TOKEN = 32
KEEP_UNCONFIRMED = 10 * 60
_SIGNING_IN = ""
"""Holds a nickname, as a table would, between one session and the next."""


@frozen
class _Unconfirmed:
    """A first token that may not have reached its client, which sent one of its own making."""

    offered_hash: bytes = field(repr=False)
    token: str = field(repr=False)
    issued: float


class _Renamed(Exception):
    """The token or link code that came with a free nickname is that of another nickname."""

    def __init__(self, nickname: str) -> None:
        self.nickname = nickname


class SignIn:
    def __init__(
        self, context: ServerContext, accounts: Accounts, seats: Seats, pre_lobby: IController
    ) -> None:
        self._context = context
        self._store = context.store
        self._sessions = context.sessions
        self._accounts = accounts
        self._seats = seats
        self._pre_lobby = pre_lobby
        self._claims: dict[str, Mailbox] = {}
        self._unconfirmed: dict[str, _Unconfirmed] = {}

    def handle(self, command: Authenticate, request: Request) -> Done:
        return Deferred.fromCoroutine(self._sign_in(command, request))

    async def _sign_in(self, command: Authenticate, request: Request) -> None:
        try:
            await until(self._queue_claim(clean_nickname(command.nickname), command, request))
        except _Renamed as renamed:
            await until(self._queue_claim(renamed.nickname, command, request))

    def _queue_claim(self, nickname: str, command: Authenticate, request: Request) -> Done:
        """Claims to one nickname are settled one after another."""
        key = nickname_key(nickname)
        if key not in self._claims:
            self._claims[key] = Mailbox(when_idle=lambda: self._claims.pop(key))
        return self._claims[key].run_async(self._claim, key, nickname, command, request)

    def tidy(self) -> None:
        oldest = self._context.clock.seconds() - KEEP_UNCONFIRMED
        self._unconfirmed = {k: u for k, u in self._unconfirmed.items() if u.issued > oldest}

    async def _claim(
        self, key: str, nickname: str, command: Authenticate, request: Request
    ) -> None:
        offered = (command.token or "").strip()
        if request.connection.closed:
            return
        account = await self._find_account(key)
        if request.connection.closed:
            return
        if account and account.banned:
            await self._check_not_renamed(key, offered)  # Only the old name may be banned.
            raise Reason.BANNED.refusal()
        if account and (not account.free or (account.token_hashes and self._sessions.in_use(key))):
            nickname = account.nickname
            token = self._known_token(key, account, offered)
            if token is None:
                token = await self._link_device(key, account, offered, request)
                account = await self._find_account(key)
        else:
            await self._check_not_renamed(key, offered)
            token = await self._register(key, nickname, account, command, request)
            if account and account.owned:
                # One that the host has freed keeps its seats, and play may have moved on meanwhile.
                account = await self._find_account(key)
            elif account and hash_of(offered) not in account.token_hashes:
                account = None  # Only its last holder is told that their match was abandoned.
        if not request.connection.closed:
            await self._admit(key, nickname, token, account, command.bot, request)
        elif not self._seats.stopped:
            self._sessions.release(key)

    async def _find_account(self, key: str) -> Account | None:
        """Read again if its player has gone meanwhile, since that may have freed the nickname."""
        while True:
            was_in_use = self._sessions.in_use(key)
            account = await self._store.find_account(key)
            if self._sessions.in_use(key) or not was_in_use:
                return account

    async def _check_not_renamed(self, key: str, offered: str) -> None:
        if not offered:
            return
        secret = hash_of(offered)
        owner = await self._store.find_token(secret) or await self._store.find_link_code(secret)
        if owner is not None and nickname_key(owner) != key:
            account = await self._store.find_account(nickname_key(owner))
            if account and account.kept:
                raise _Renamed(owner)

    def _known_token(self, key: str, account: Account, offered: str) -> str | None:
        unconfirmed = self._unconfirmed.get(key)
        if unconfirmed and unconfirmed.offered_hash == hash_of(offered):
            offered = unconfirmed.token
        return offered if hash_of(offered) in account.token_hashes else None

    async def _link_device(self, key: str, account: Account, code: str, request: Request) -> str:
        token = secrets.token_hex(20)
        # Read first, so that a wrong guess costs no write.
        known = code and await self._store.find_link_code(hash_of(code))
        if known and await self._store.use_link_code(key, hash_of(code), hash_of(token)):
            return token
        _count_failure(request)
        raise Reason.NICKNAME_TAKEN.refusal(player=account.nickname)

    async def _register(
        self,
        key: str,
        nickname: str,
        account: Account | None,
        command: Authenticate,
        request: Request,
    ) -> str:
        """Give a free nickname a new token."""
        if account is None or not account.owned:
            check_new_nickname(nickname)
        invite_only = self._accounts.invite_only
        if invite_only and not await self._accounts.is_invited(command.invitation):
            _count_failure(request)
            raise Reason.INVITATION_NEEDED.refusal()
        token, offered = secrets.token_hex(20), (command.token or "").strip()
        try:
            await self._store.save_token(key, nickname, hash_of(token), keep=invite_only)
        except LookAlike as alike:
            raise Reason.NICKNAME_LOOKS_ALIKE.refusal(player=alike.nickname) from None
        self._unconfirmed.pop(key, None)
        if len(offered) >= MIN_OFFERED_TOKEN:
            now = self._context.clock.seconds()
            self._unconfirmed[key] = _Unconfirmed(hash_of(offered), token, now)
        return token

    async def _admit(
        self,
        key: str,
        nickname: str,
        token: str,
        account: Account | None,
        program: bool,
        request: Request,
    ) -> None:
        sessions, connection = self._sessions, request.connection
        session = sessions.get(key)
        if session and session.program == program:
            self._take_over(session, token, request)
            return
        last_table = account.last_table if account else None
        older = session
        session = Session(
            key=key,
            nickname=nickname,
            token_hash=hash_of(token),
            program=program,
            connection=connection,
            pre_lobby=self._pre_lobby,
            unconfirmed=account.missed_results if account else (),
        )
        if older:  # A person does not become a program in mid-session, nor the reverse.
            sessions.hold(key, _SIGNING_IN)
            older.connection.close(Replaced())
        sessions.begin(session)
        if older:
            sessions.let_go(key, _SIGNING_IN)
        try:
            await self._seats.restore(
                session, last_table, lambda table: self._greet(session, request, token, table)
            )
        except StoreError:
            if not session.ended:
                sessions.end(session)
            raise

    def _take_over(self, session: Session, token: str, request: Request) -> None:
        older, session.connection = session.connection, request.connection
        older.detach()
        older.close(Replaced())
        request.connection.attach(session)
        session.token_hash, session.looking = hash_of(token), True
        self._greet(session, request, token, session.controller.table)
        session.controller.resume(session)

    def _greet(self, session: Session, request: Request, token: str, table: TableId | None) -> None:
        self._sessions.greet(session, request, token, table)
        if session.key in self._unconfirmed:
            session.when_heard(lambda: self._unconfirmed.pop(session.key, None))


def _count_failure(request: Request) -> None:
    if address := request.connection.limits.address:
        address.failed_sign_ins.spend(Reason.TOO_MANY_SIGN_INS)
