"""Telling players through ntfy or a Discord webhook that a table waits for them."""

import re
from collections.abc import Callable, Iterable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import orjson
from attrs import evolve
from twisted.internet.defer import CancelledError, Deferred, DeferredSemaphore
from twisted.internet.task import deferLater
from twisted.logger import Logger
from zope.interface import implementer

from mesos import __version__
from mesos.protocol.link_faults import DialError
from mesos.server.interfaces import INotifier
from mesos.transports.dialing.address import Site, parse_address
from mesos.transports.dialing.site_call import Exchange
from mesos.transports.hosts import ip_version, is_loopback

MAX_AT_ONCE = 8
MAX_WAITING = 1000
RETRY_PAUSES = (30, 120)
"""Seconds before each further attempt, if a site cannot be reached or is too busy."""

# Any other path or parameter could make the service do more, such as send mail or ring a phone.
_NTFY = re.compile(r"/[\w-]{1,64}(\?auth=[\w=-]{1,300})?", re.ASCII)
_DISCORD = re.compile(
    r"/api(/v\d{1,2})?/webhooks/\d{1,25}/[\w-]{1,200}(\?thread_id=\d{1,25})?", re.ASCII
)
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]@:]")
_NO_LINK_PREVIEW = 1 << 2

Wording = Callable[[str, str, str, tuple[str, ...]], str]
"""A notice's text from the language, the player, the table's code and the others at it."""

log = Logger()


def parse_notify_host(typed: str) -> Site:
    """Reads HOST[:PORT], perhaps as a URL. Raises `DialError`.

    It is called over https, unless it is typed with http:// or is on a private network.
    """
    scheme, _, rest = typed.strip().lower().rpartition("://")
    address = parse_address(rest.partition("/")[0])
    host = address.host
    if scheme in ("http", "https"):
        return Site(address, tls=scheme == "https")
    private = is_loopback(host) or (ip_version(host) and ip_address(host).is_private)
    return Site(address, tls=not private)


@implementer(INotifier)
class Notifier:
    """Sends notices. It calls only `sites`, follows no redirect, and makes nobody wait."""

    def __init__(self, reactor: Any, sites: Iterable[Site], wording: Wording) -> None:
        self._reactor = reactor
        self._sites = tuple(sites)
        self._wording = wording
        self._turns = DeferredSemaphore(MAX_AT_ONCE)
        self._pending: list[Deferred[Any]] = []
        self._failing: set[Site] = set()
        self.hosts = tuple(str(site.address) for site in self._sites)

    def accepts(self, url: str) -> bool:
        return self._destination(url) is not None

    def your_turn(
        self,
        url: str,
        *,
        language: str,
        player: str,
        table: str,
        members: tuple[str, ...],
        link: str | None,
    ) -> None:
        # Checked again, since the host may have named other sites since the URL was stored.
        destination = self._destination(url)
        if destination is None or len(self._pending) >= MAX_WAITING:
            return
        site, target = destination
        others = tuple(member for member in members if member != player)
        text = self._wording(language, player, table, others)
        headers, body = (_for_discord if _DISCORD.fullmatch(target) else _for_ntfy)(text, link)
        sending = Deferred.fromCoroutine(self._send(site, _post(site, target, headers, body)))
        self._pending.append(sending)
        sending.addErrback(lambda failure: failure.trap(CancelledError))
        sending.addCallback(lambda _: self._pending.remove(sending))

    def stop(self) -> None:
        for sending in reversed(self._pending.copy()):  # Those that wait first, so none begins.
            sending.cancel()

    def _destination(self, url: str) -> tuple[Site, str] | None:
        try:
            parts = urlsplit(url.strip())
            given = Site(parse_address(parts.netloc), tls=parts.scheme == "https")
        except (ValueError, DialError):
            return None
        target = parts.path.removesuffix("/") + (f"?{parts.query}" if parts.query else "")
        if parts.scheme not in ("http", "https") or not parts.netloc:
            return None
        if not (_NTFY.fullmatch(target) or _DISCORD.fullmatch(target)):
            return None
        for site in self._sites:
            # A player may always choose https.
            allowed = evolve(site, tls=site.tls or given.tls)
            if (given.tls, given.socket_address) == (allowed.tls, allowed.socket_address):
                return given, target
        return None

    async def _send(self, site: Site, request: bytes) -> None:
        pauses = list(RETRY_PAUSES)
        while await self._worth_retrying(site, request) and pauses:
            await deferLater(self._reactor, pauses.pop(0))

    async def _worth_retrying(self, site: Site, request: bytes) -> bool:
        """Make one attempt. True if it failed for a reason that may pass."""
        try:
            response = await self._turns.run(Exchange(self._reactor, site, request).start)
        except DialError as error:
            self._log_failure(site, error.reason)
            return True
        status = re.match(rb"HTTP/\S+ (\d{3})", response)
        code = int(status[1]) if status else None
        if code is not None and 200 <= code < 300:
            self._failing.discard(site)
            return False
        self._log_failure(site, "no HTTP answer" if code is None else f"HTTP status {code}")
        return code is None or code == 429 or code >= 500

    def _log_failure(self, site: Site, problem: str) -> None:
        """One line for a spell of failures. The path is a secret, and is left out."""
        if site not in self._failing:
            self._failing.add(site)
            log.warn("A notice to {site} failed: {problem}", site=str(site), problem=problem)


def _for_ntfy(text: str, link: str | None) -> tuple[dict[str, str], bytes]:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": "Mesos"}
    return headers | ({"Click": link} if link else {}), text.encode()


def _for_discord(text: str, link: str | None) -> tuple[dict[str, str], bytes]:
    plain = _MARKDOWN.sub(r"\\\g<0>", text)
    message = {
        "content": f"{plain}\n{link}" if link else plain,
        "allowed_mentions": {"parse": []},
        "flags": _NO_LINK_PREVIEW,
    }
    # Discord's reference asks for this form, and may block a request with any other.
    agent = f"DiscordBot ({link or 'Mesos'}, {__version__})"
    return {"Content-Type": "application/json", "User-Agent": agent}, orjson.dumps(message)


def _post(site: Site, target: str, headers: dict[str, str], body: bytes) -> bytes:
    headers = {
        "Host": site.address.in_url(),
        "User-Agent": f"Mesos/{__version__}",
        "Connection": "close",
        "Content-Length": str(len(body)),
        **headers,
    }
    lines = [f"POST {target} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body
