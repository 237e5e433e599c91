"""The checks that every request passes before the site sees it, and the form of every reply."""

# mypy: allow-untyped-calls

import zlib
from collections.abc import Mapping
from enum import Enum
from typing import Protocol
from urllib.parse import parse_qsl

from attrs import define, field, frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IProtocolFactory, IReactorTime
from twisted.logger import Logger
from twisted.web import http

from mesos.frontends.web.http.limits import AddressCounter
from mesos.frontends.web.http.server import BoundedRequest
from mesos.frontends.web.http.visitors import Visitor, VisitorPolicy, address_of

JSON = "application/json"

_HEADERS = {
    b"server": b"Mesos",
    b"content-security-policy": (
        b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        b"frame-ancestors 'none'"
    ),
    b"x-frame-options": b"DENY",
    b"x-content-type-options": b"nosniff",
    b"cross-origin-resource-policy": b"same-origin",
    # With "no-referrer", browsers would hide the origin of our own forms.
    b"referrer-policy": b"same-origin",
    b"vary": b"Accept-Encoding",
}
_MAX_FIELDS = 40
_TIDY_EVERY = 10
_WORTH_COMPRESSING = 500
_GZIP_FORMAT = 16
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers allow."""

log = Logger()


class Rejection(Enum):
    """Why a request is not served."""

    MALFORMED = http.BAD_REQUEST, "malformed"
    UNKNOWN_HOST = 421, "unknown host"
    CLEAR_HTTP = http.FORBIDDEN, "clear HTTP"
    OTHER_SITE = http.FORBIDDEN, "other site"
    NOT_FOUND = http.NOT_FOUND, "not found"
    WRONG_METHOD = http.NOT_ALLOWED, "wrong method"
    TOO_FREQUENT = 429, "too frequent"
    FULL = http.SERVICE_UNAVAILABLE, "full"
    FAULT = http.INTERNAL_SERVER_ERROR, "fault"

    @property
    def status(self) -> int:
        return self.value[0]


class Rejected(Exception):
    def __init__(self, rejection: Rejection) -> None:
        self.rejection = rejection


@define(kw_only=True)
class Call:
    """A request that has passed the checks."""

    visitor: Visitor
    method: str
    path: str
    """From the site's root, starting with a slash."""
    fields: Mapping[str, str]
    """Those of the query, and of a POST's form."""
    cookies: Mapping[str, str]
    languages: str
    """The Accept-Language header."""
    dropped: Deferred[None] = field(factory=Deferred)
    """Fires if the visitor hangs up before the reply."""


@frozen
class Reply:
    body: bytes = b""
    content_type: str = "text/html; charset=utf-8"
    status: int = http.OK
    headers: Mapping[str, str] = field(factory=dict)
    cookies: Mapping[str, str] = field(factory=dict)
    """An empty value removes its cookie."""
    gzipped: bytes | None = None
    """The body, if it has been compressed already."""


class Application(Protocol):
    async def answer(self, call: Call) -> Reply:
        """May raise `Rejected`."""

    def explain(self, rejection: Rejection, languages: str, root: str) -> Reply:
        """A page that says why a request was not served."""

    def health(self) -> Reply:
        """The answer at /health, which anyone may have, by any name and in clear."""


class Guard:
    """Serves each request. It passes WebSocket handshakes to `websockets`."""

    def __init__(
        self,
        clock: IReactorTime,
        application: Application,
        policy: VisitorPolicy,
        addresses: AddressCounter,
        websockets: IProtocolFactory,
    ) -> None:
        self._clock = clock
        self._tidied_at = clock.seconds()
        self._application = application
        self._policy = policy
        self._addresses = addresses
        self._websockets = websockets

    async def serve(self, request: BoundedRequest) -> None:
        languages = _header(request, b"accept-language") or ""
        dropped: Deferred[None] = Deferred()
        request.notifyFinish().addErrback(lambda _: dropped.callback(None))
        root = ""
        try:
            visitor = self._identify(request)
            root = visitor.root
            call = self._read(request, visitor, dropped)
            if call.path == "/health":
                reply = self._application.health()
            else:
                self._admit(request, call)
                if call.method == "GET" and _wants_websocket(request):
                    request.connection.hand_over(request, self._websockets, visitor.address)
                    return
                reply = await self._application.answer(call)
                _set_cookies(request, visitor, reply.cookies)
        except Rejected as rejected:
            reply = self._application.explain(rejected.rejection, languages, root)
        except Exception:
            log.failure("A browser's request failed")
            reply = self._application.explain(Rejection.FAULT, languages, root)
        if not dropped.called:
            _send(request, reply)

    def _identify(self, request: BoundedRequest) -> Visitor:
        peer = address_of(request.getClientAddress())
        try:
            visitor = self._policy.identify(peer, request.isSecure(), request.requestHeaders)
        except ValueError:
            raise Rejected(Rejection.MALFORMED) from None
        if self._clock.seconds() - self._tidied_at > _TIDY_EVERY:
            self._tidied_at = self._clock.seconds()
            self._addresses.forget_idle()
        use = self._addresses.of(visitor.address)
        # Sending a file costs no more than refusing it, and a first page needs dozens.
        counted = not request.uri.removeprefix(self._policy.root.encode()).startswith(b"/s/")
        if use is not None and counted and not use.requests.take():
            raise Rejected(Rejection.TOO_FREQUENT)
        return visitor

    def _admit(self, request: BoundedRequest, call: Call) -> None:
        visitor, origin = call.visitor, _header(request, b"origin")
        if not (visitor.secure or visitor.on_private_network):
            raise Rejected(Rejection.CLEAR_HTTP)
        if not self._policy.knows_host(visitor):
            raise Rejected(Rejection.UNKNOWN_HOST)
        if call.method == "POST" and not self._policy.is_own_page(visitor, origin):
            raise Rejected(Rejection.OTHER_SITE)

    def _read(self, request: BoundedRequest, visitor: Visitor, dropped: Deferred[None]) -> Call:
        if request.method not in (b"GET", b"HEAD", b"POST"):
            raise Rejected(Rejection.WRONG_METHOD)
        posted = request.method == b"POST"
        assert request.content is not None
        try:
            path, _, query = request.uri.decode("ascii").partition("?")
            fields = parse_fields(query)
            if posted:
                fields |= parse_fields(request.content.read().decode())
        except ValueError:
            raise Rejected(Rejection.MALFORMED) from None
        # Some proxies take the site's own path off the front, and some leave it.
        if f"{path}/".startswith(f"{self._policy.root}/"):
            path = path.removeprefix(self._policy.root) or "/"
        return Call(
            visitor=visitor,
            method="POST" if posted else "GET",
            path=path,
            fields=fields,
            cookies={
                name.decode("latin-1"): value.decode("latin-1")
                for name, value in request.received_cookies.items()
            },
            languages=_header(request, b"accept-language") or "",
            dropped=dropped,
        )


def parse_fields(text: str) -> dict[str, str]:
    """A query or a form. Raises `ValueError`."""
    return dict(
        parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS)
    )


def _header(request: BoundedRequest, name: bytes) -> str | None:
    value = request.getHeader(name)
    return None if value is None else value.decode("latin-1")


def _wants_websocket(request: BoundedRequest) -> bool:
    return (_header(request, b"upgrade") or "").lower() == "websocket"


def _set_cookies(request: BoundedRequest, visitor: Visitor, cookies: Mapping[str, str]) -> None:
    # A proxy may not say that it was reached over HTTPS, but the browser does.
    secure = visitor.secure or (_header(request, b"origin") or "").startswith("https:")
    for name, value in cookies.items():
        request.addCookie(
            name,
            value,
            path=visitor.root or "/",
            max_age=str(_COOKIE_SECONDS if value else 0),
            secure=secure,
            httpOnly=True,
            sameSite="lax",  # "strict" would withhold it from a link tapped in a chat app.
        )


def _gzip(body: bytes) -> bytes:
    """With an 8 KiB window: setting up the usual one takes longer than compressing a patch."""
    compressor = zlib.compressobj(level=1, wbits=_GZIP_FORMAT + 13, memLevel=5)
    return compressor.compress(body) + compressor.flush()


def _send(request: BoundedRequest, reply: Reply) -> None:
    body = reply.body
    request.setResponseCode(reply.status)
    for name, value in _HEADERS.items():
        request.setHeader(name, value)
    request.setHeader(b"date", http.datetimeToString())
    request.setHeader(b"cache-control", b"no-store")
    for header, text in reply.headers.items():
        request.setHeader(header, text)
    if len(body) >= _WORTH_COMPRESSING and "gzip" in (_header(request, b"accept-encoding") or ""):
        body = reply.gzipped or _gzip(body)
        request.setHeader(b"content-encoding", b"gzip")
    if reply.status != http.NO_CONTENT:
        request.setHeader(b"content-type", reply.content_type)
        request.setHeader(b"content-length", b"%d" % len(body))
    request.write(body)
    request.finish()
