"""Who owns a nickname, and putting a returning player back where they were."""

import secrets
from hashlib import sha256
from hmac import compare_digest

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from mesos.protocol.commands import Authenticate
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import clean_nickname, nickname_key
from mesos.protocol.updates import AuthenticationResult, Error, Replaced
from mesos.rules import BadRecord
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done, Mailbox
from mesos.server.match.controller import Match
from mesos.server.sessions.session import Request, Session
from mesos.server.stored import Account, DamagedMatch, StoredMatch, unawaited

log = Logger()


def _hash(token: str) -> bytes:
    # Tokens are random and long, so a slow hash would add nothing.
    return sha256(token.encode()).digest()


class SignIn:
    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._claims: dict[str, Mailbox] = {}

    def handle(self, command: Authenticate, request: Request) -> Done:
        """Claims to one nickname are settled one after another."""
        nickname = clean_nickname(command.nickname)
        key = nickname_key(nickname)
        if key not in self._claims:
            self._claims[key] = Mailbox(when_idle=lambda: self._claims.pop(key))
        return self._claims[key].run(
            lambda: Deferred.fromCoroutine(self._claim(key, nickname, command, request))
        )

    async def _claim(
        self, key: str, nickname: str, command: Authenticate, request: Request
    ) -> None:
        context, connection = self._context, request.connection
        token = (command.token or "").strip()
        if connection.closed:
            return
        if live := context.sessions.get(key):
            self._check(token, live.token_hash, live.nickname, request)
            self._take_over(live, token, request)
            return

        account = await context.store.find_account(key)
        if connection.closed:
            return
        if account and account.owned and account.token_hash is not None:
            self._check(token, account.token_hash, account.nickname, request)
            nickname = account.nickname
        else:
            returning = account is not None and account.token_hash == _hash(token)
            token = secrets.token_hex(20)
            await context.store.save_token(key, nickname, _hash(token))
            if account and account.owned:
                # One that the host has freed keeps its seat, and play may have moved on meanwhile.
                account = await context.store.find_account(key)
            elif not returning:  # Its last holder is still told that their match was abandoned.
                account = None
            if connection.closed:
                if not context.stopped:
                    unawaited(context.store.release(key))
                return

        session = Session(
            key=key,
            nickname=nickname,
            token_hash=_hash(token),
            program=command.bot,
            connection=connection,
            controller=context.prelobby,
        )
        context.sessions.begin(session)
        await self._restore(session, account, token, request)

    def _check(self, token: str, token_hash: bytes, nickname: str, request: Request) -> None:
        if compare_digest(_hash(token), token_hash):
            return
        if request.connection.address_limits is not None:
            request.connection.address_limits.failed_sign_ins.spend("failed sign-ins")
        raise Refusal(
            Code.NICKNAME_TAKEN,
            f"The nickname {nickname} belongs to another player here. "
            "Choose another or, if it is yours, bring its token over with `mesos identity`.",
        )

    def _take_over(self, session: Session, token: str, request: Request) -> None:
        older, session.connection = session.connection, request.connection
        older.detach()
        older.close(Replaced())
        request.connection.attach(session)
        match = session.controller.id if isinstance(session.controller, Match) else None
        request.answer(AuthenticationResult(nickname=session.nickname, token=token, match=match))
        if session.unconfirmed:
            session.send(session.unconfirmed)
        session.controller.resume(session)

    async def _restore(
        self, session: Session, account: Account | None, token: str, request: Request
    ) -> None:
        def greet(match: int | None) -> None:
            result = AuthenticationResult(nickname=session.nickname, token=token, match=match)
            request.answer(result)
            if account and account.missed:
                session.send_result(account.missed)

        found = account.match if account else None
        match = self._live(found) if isinstance(found, StoredMatch) else found
        if isinstance(match, Match):
            if arrival := match.arrive(session, greet):
                await arrival
            return
        greet(None)
        if match is not None:
            log.error("Match {id} is damaged: {problem}", id=match.id, problem=match.problem)
            problem = f"Your match {match.id} is damaged and cannot go on. The host's log says why."
            session.send(Error(code=Code.DAMAGED_MATCH, message=problem))

    def _live(self, stored: StoredMatch) -> Match | DamagedMatch:
        try:
            return self._context.matches.get(stored.id) or Match.load(self._context, stored)
        except BadRecord as problem:
            return DamagedMatch(stored.id, str(problem))
