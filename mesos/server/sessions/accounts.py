"""A player's devices and notifications, and the invitations that let new players in."""

import secrets
from hashlib import sha256
from hmac import compare_digest

from mesos.protocol import commands, updates
from mesos.protocol.reasons import Reason
from mesos.server.context import ServerContext
from mesos.server.session import Request, Session
from mesos.server.stored import NoticeAddress

MAX_URL = 500
MAX_LANGUAGE = 20

AccountCommand = (
    commands.LinkDevice
    | commands.SignOutDevices
    | commands.GetInvitation
    | commands.SetNotifications
)


def hash_of(token: str) -> bytes:
    # Tokens and codes are random and long, so a slow hash would add nothing.
    return sha256(token.encode()).digest()


def new_secret() -> str:
    """For a link code or an invitation. It fits in a URL."""
    return secrets.token_hex(12)


class Accounts:
    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._store = context.store
        self.invite_only = context.config.invite_only

    async def handle(self, session: Session, command: AccountCommand, request: Request) -> None:
        match command:
            case commands.LinkDevice():
                code = await self.new_link_code(session.key, self._context.config.link_code)
                request.answer(updates.LinkCode(code=code))
            case commands.SignOutDevices():
                await self._store.end_other_tokens(session.key, session.token_hash)
            case commands.GetInvitation():
                reminders = self._context.reminders
                hosts = reminders.notifier.hosts if reminders.notifier else ()
                key = await self._latest_invitation() if self.invite_only else None
                request.answer(updates.Invitation(url=reminders.site, key=key, notify_hosts=hosts))
            case commands.SetNotifications(url=url, language=language):
                address = self._notice_address(url.strip(), language) if url else None
                await self._store.set_notices(session.key, address)

    async def new_link_code(self, key: str, seconds: float) -> str:
        code = new_secret()
        await self._store.save_link_code(key, hash_of(code), seconds)
        return code

    async def is_invited(self, invitation: str | None) -> bool:
        offered = hash_of((invitation or "").strip())
        return any(compare_digest(offered, hash_of(key)) for key in await self._store.invitations())

    async def _latest_invitation(self) -> str:
        if keys := await self._store.invitations():
            return keys[-1]
        key = new_secret()
        await self._store.add_invitation(key)
        return key

    def _notice_address(self, url: str, language: str) -> NoticeAddress:
        notifier = self._context.reminders.notifier
        if notifier is None or not notifier.hosts:
            raise Reason.NO_NOTIFICATIONS.refusal()
        if len(url) > MAX_URL or not notifier.accepts(url):
            raise Reason.BAD_NOTIFICATION_URL.refusal(hosts=", ".join(notifier.hosts))
        return NoticeAddress(url=url, language=language[:MAX_LANGUAGE])
